"""What is published, printed as JSON, summed up and explained."""
