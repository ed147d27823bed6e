"""Plain text, with its tables, line numbers and page turns."""
