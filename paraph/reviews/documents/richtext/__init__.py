"""What the readers of RTF, ODT and XLSX share: formatted runs, shapes, and their account."""
