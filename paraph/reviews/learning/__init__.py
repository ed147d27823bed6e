"""A tenant's own weights, fitted on its signed reviews."""
