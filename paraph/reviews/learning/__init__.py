"""A tenant's own weights, fitted on its signed reviews."""

from paraph.reviews.learning.reports import Lesson, Standing, Version

__all__ = ["Lesson", "Standing", "Version"]
