"""PDFs, read in the order that a person reads them."""
