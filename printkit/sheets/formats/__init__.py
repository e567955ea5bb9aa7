"""One reader for each file format. Each raises `Refusal` for a cause that it can name."""
