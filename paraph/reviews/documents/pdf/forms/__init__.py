"""Forms in PDFs: fields, drawn boxes, and tables of marks and answers."""
