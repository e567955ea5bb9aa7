"""Reading filled-in forms from scans and photographs. Only this package needs OpenCV."""
