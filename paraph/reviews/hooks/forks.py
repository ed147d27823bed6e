"""A review's what-if may have another playbook, other facts or another reviewer."""

from paraph.hooks.forks import ForkHooks, ForkInput, ForkRequest


class ReviewForks(ForkHooks):
    def vary(self, request: ForkRequest) -> ForkInput:
        from paraph.reviews.what_if import varied  # It loads the reviewers, which is slow.

        return varied(request)
