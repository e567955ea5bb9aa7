"""The Markdown files in handouts/, and the papers that they make from a table's rows."""
