"""The review's part in erasure, export, forks, visibility and display.

Commands that only list or decide load these, so they must import nothing slow.
"""

from paraph.reviews.hooks.display import ReviewDisplay
from paraph.reviews.hooks.erasure import ReviewErasure
from paraph.reviews.hooks.export import ReviewExport
from paraph.reviews.hooks.forks import ReviewForks
from paraph.reviews.hooks.visibility import ReviewVisibility

HOOKS: tuple[object, ...] = (
    ReviewDisplay(),
    ReviewErasure(),
    ReviewExport(),
    ReviewForks(),
    ReviewVisibility(),
)
