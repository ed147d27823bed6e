"""The workflows that ship with Paraph, with the fingerprint of each version.

They are named, and not imported, so that a process loads only those that it comes to use.
"""

from collections.abc import Mapping
from functools import partial
from pkgutil import resolve_name

from paraph.accounts.types import ADMIN
from paraph.engine.catalog import BuiltIn


def _single(fingerprints: Mapping[int, str], workflow: str) -> BuiltIn:
    return BuiltIn(fingerprints, lambda: [resolve_name(workflow)])


def _after_a_review(fingerprints: Mapping[int, str], folder: str, workflow: str) -> BuiltIn:
    package = f"paraph.reviews.{folder}"
    hooks = partial(resolve_name, f"{package}.hooks:HOOKS")
    single = _single(fingerprints, f"{package}.workflow:{workflow}")
    return single._replace(hooks=hooks, child_only=True)


BUILT_IN = {
    "review": BuiltIn(
        {1: "a4bd67356170f8e2bd890576927e06b8", 2: "827dd2070aa12ca587fbb1c7ed15c665"},
        partial(resolve_name, "paraph.reviews.workflow.graph:VERSIONS"),
        partial(resolve_name, "paraph.reviews.hooks:HOOKS"),
    ),
    # A case is closed by its owner, with an outcome. Cancelling it would get round them.
    "paraph.case": _after_a_review(
        {1: "d2f426d4753c5b07f933a104296157cc"}, "cases", "CASES"
    )._replace(cancelled_by=(ADMIN,)),
    "paraph.agreement": _after_a_review(
        {1: "9e43b7c76fd7bf7372086ac670fa05cd"}, "register", "AGREEMENTS"
    ),
    "paraph.deviation": _after_a_review(
        {1: "0b4ac685244fe342e29900c991dad2da"}, "deviations", "DEVIATIONS"
    ),
    "paraph.redline": _after_a_review(
        {1: "e9c3310636398e1b3a7b8942b202229a"}, "redlines", "REDLINING"
    ),
    "paraph.escalation": _single(
        {1: "21bfb1033324bb19984b29e330cc83e1"}, "paraph.workflows.escalation:ESCALATION"
    ),
    "paraph.reminder": _single(
        {1: "b77be6a4d88d427c954305d31f5ad06f"}, "paraph.workflows.reminder:REMINDING"
    ),
}
