"""What Ludium prints."""
