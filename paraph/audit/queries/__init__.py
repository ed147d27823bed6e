"""Queries that read the record as it is stored, and those on seals."""
