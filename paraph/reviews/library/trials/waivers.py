"""Whether a waiver that was given under one playbook covers a failure under another."""

from paraph.reviews.library.trials.rereading import Rereading
from paraph.reviews.library.trials.types import TriedFinding
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.positions import approver_of
from paraph.reviews.register.types import EntryWaiver, RegisterEntry


def with_its_waiver(
    finding: TriedFinding, entry: RegisterEntry, rereading: Rereading
) -> TriedFinding:
    if not finding.fails:
        return finding
    name = rereading.part.id_of(finding.requirement)
    waiver = next((each for each in entry.waivers if each.requirement == name), None)
    if waiver is None:
        return finding.model_copy(update={"covered": False, "waiver": "No waiver covers it."})
    its = f"The waiver by {waiver.by}"
    if waiver.status != "open":
        return finding.model_copy(update={"covered": False, "waiver": f"{its} is {waiver.status}."})
    (requirement,) = (r for r in rereading.playbook.requirements if r.id == finding.requirement)
    same_meaning = rereading.asks_the_same(requirement)
    if reason := _why_not_covered(waiver, requirement, finding.fallback, same_meaning):
        # The outcome may be as it was, but the contract was in order and no longer is.
        lost = {"covered": False, "changed": True, "newly_fails": True}
        return finding.model_copy(update=lost | {"waiver": f"{its} does not cover it: {reason}."})
    term = f"until {waiver.until}" if waiver.until else "with no end"
    return finding.model_copy(update={"covered": True, "waiver": f"{its} covers it, {term}."})


def _why_not_covered(
    waiver: EntryWaiver, requirement: Requirement, fallback: int | None, same_meaning: bool
) -> str | None:
    if not same_meaning:
        return "it was given for the requirement's earlier wording"
    if fallback is None and not requirement.waivable:
        return "the playbook now allows no waiver"
    if waiver.fallback and fallback is None:
        return "it accepted a fallback that is no longer on offer"
    role = approver_of(requirement, fallback)
    # Whoever may waive the whole requirement has accepted any fallback short of that.
    may_waive = requirement.waivable and waiver.role == approver_of(requirement, None)
    if role in (None, waiver.role) or may_waive:
        return None
    return f"that now takes the role {role}"
