"""Pictures of a document's original pages, with a quote highlighted."""
