"""When two playbooks ask the same question, so that a reading under one holds under the other."""

import re

from paraph.reviews.playbooks import Requirement
from paraph.state.codec import canonical, digest


def same_meaning(earlier: Requirement, later: Requirement) -> bool:
    """Whether everything that tells a person what to look for is as it was.

    Position, severity and conditions are left out. They say what follows from a reading, and not
    what the reading is.
    """
    return _meaning(earlier) == _meaning(later)


def check_digest(requirement: Requirement) -> str:
    """Return a digest of the requirement's exact check, or "" if it has none."""
    if requirement.check is None:
        return ""
    terms = requirement.check.model_dump(exclude_defaults=True)
    # The order in which phrases or places are listed does not change what the check accepts.
    unordered = {name: sorted(v) if isinstance(v, tuple) else v for name, v in terms.items()}
    return digest(canonical(unordered))[:12]


def _meaning(requirement: Requirement) -> tuple[object, ...]:
    # A title is only a label, except where it gives a limit, as in "Notice within 48 hours".
    figures = re.findall(r"\d+", requirement.title)
    explained = requirement.guidance, set(requirement.examples), figures
    return requirement.statement, check_digest(requirement), *explained
