"""A small entailment model, which tells whether a passage says a statement or its opposite."""
