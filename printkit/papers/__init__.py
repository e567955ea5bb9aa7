"""What a paper is, and how templates and layouts turn one into a file."""
