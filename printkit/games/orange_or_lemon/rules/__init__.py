"""The rules: integers in, integers out, and no file or clock."""
