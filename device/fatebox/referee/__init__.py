"""The owner of the table, and the view of it that everyone else is given."""
