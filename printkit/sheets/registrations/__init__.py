"""Reading the export of a ticket shop or a form: which columns to take, and which rows."""
