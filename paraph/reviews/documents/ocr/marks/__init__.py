"""Read what OCR cannot: tick boxes, ticks in tables, strikes and pen marks on a scanned page."""
