"""Word documents, read as amended and numbered as Word shows them."""
