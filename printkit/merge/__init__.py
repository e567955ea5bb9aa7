"""A row's fields in a person's own text, and the handouts made from them."""
