"""E-mail and zip files. Such a parcel gives its documents, and an account of its other parts."""
