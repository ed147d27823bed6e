"""The people that a tenant has registered, and their roles."""

import unicodedata
from collections.abc import Sequence

from pydantic import BaseModel

__stored_as__ = "paraph.state.users"

SUBMITTER, REVIEWER, AUDITOR, ADMIN = "submitter", "reviewer", "auditor", "admin"
BUILT_IN_ROLES = (SUBMITTER, REVIEWER, AUDITOR, ADMIN)
PERSONAL = "user:"
"""Begins the role that each user has by being themselves, with which a gate names one person."""


class User(BaseModel, frozen=True):
    name: str
    roles: frozenset[str]
    """Built-in roles, and any that a workflow's gates name."""
    disabled: bool = False

    @property
    def all_roles(self) -> frozenset[str]:
        return self.roles | {personal_role(self.name)}

    def has(self, *roles: str | None) -> bool:
        """Whether the user is active and has any of these roles."""
        return not self.disabled and not self.all_roles.isdisjoint(roles)


def folded(name: str) -> str:
    """Return the form in which names are compared, so that a change of case is no second vote."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def personal_role(name: str) -> str:
    """Return the role of a gate that is for this one user."""
    return PERSONAL + folded(name)


def holders_of(roles: Sequence[str]) -> str:
    """Return words such as "the user priya, or someone with the role reviewer"."""
    people = [f"the user {it.removeprefix(PERSONAL)}" for it in roles if it.startswith(PERSONAL)]
    if granted := " or ".join(it for it in roles if not it.startswith(PERSONAL)):
        people.append(f"someone with the role {granted}")
    return ", or ".join(people)


def same_person(first: str | None, second: str | None) -> bool:
    return first is not None and second is not None and folded(first) == folded(second)
