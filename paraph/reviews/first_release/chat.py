"""The first release's chat reviewer. Do not change it: its reviews must replay as they ran."""

from functools import cache
from importlib import resources

from paraph.models import Model
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.chat.prompts import clipped
from paraph.reviews.reviewers.chat.single import RetrievalReviewer
from paraph.reviews.reviewers.weights import Weights


class FirstChatReviewer(RetrievalReviewer):
    """It asks one question at a time however short the text is, and shows the examples."""

    def __init__(self, generator: Model, critic: Model, identity: str, *, dossier: bool) -> None:
        super().__init__(generator, critic, _weights(), dossier=dossier)
        self.identity = identity

    def _question(self, requirement: Requirement) -> str:
        examples = (clipped(example, 80) for example in requirement.examples[:3])
        lines = (f"Wording that would state it: {example}" for example in examples)
        return "\n".join([super()._question(requirement), *lines])


@cache
def _weights() -> list[Weights]:
    """Load the two files that the first release shipped. Others would choose other passages."""
    shipped = resources.files("paraph.reviews.reviewers") / "shipped"
    return [Weights((shipped / f"{name}.weights").read_bytes()) for name in ("commercial", "nda")]
