"""Documents that were uploaded together."""
