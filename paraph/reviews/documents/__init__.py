"""Read contracts as they arrive: PDF, DOCX, HTML, Markdown and text."""
