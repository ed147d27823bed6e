"""Old binary Word files, which LibreOffice converts to DOCX."""
