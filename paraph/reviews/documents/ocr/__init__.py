"""Read print from pictures with Tesseract: scanned pages, photos and pasted clauses."""
