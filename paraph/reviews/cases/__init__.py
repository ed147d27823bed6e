"""Cases: matters that sleep until their date, and then wait for a person."""
