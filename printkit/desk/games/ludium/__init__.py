"""The screens of Ludium."""
