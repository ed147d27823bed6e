"""The released import path of `paraph.reviews.learning`."""

from paraph.reviews.learning.reports import Lesson, Standing, Version

__all__ = ["Lesson", "Standing", "Version"]
