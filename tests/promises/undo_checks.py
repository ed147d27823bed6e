"""The promises about undoing, judged by what the world received and what people said of it."""

from collections import defaultdict
from dataclasses import dataclass, field

from tests.promises.blocks import Effect
from tests.promises.checks import check

EVER = float("inf")


@dataclass
class Deed:
    """One execution of an effect that has an undo. Each list is oldest first."""

    calls: list = field(default_factory=list)
    undos: list = field(default_factory=list)
    said: list = field(default_factory=list)
    """The tick of each word on whether it took effect, and that word as True or False."""
    said_of_undo: list = field(default_factory=list)
    """The ballots about its undo."""

    def is_known(self, tick=EVER):
        """Return whether the last word before this tick was that it had taken effect."""
        return max((each for each in self.said if each[0] < tick), default=(0, False))[1]

    def stands(self, tick=EVER):
        """Return whether it was known to have happened by this tick, and had not been undone."""
        worked = [undo for undo in self.undos if not undo.details["trouble"]]
        worked += [ballot for ballot in self.said_of_undo if ballot.action == "confirm"]
        return self.is_known(tick) and not any(each.tick < tick for each in worked)


def deeds_of(look):
    deeds = defaultdict(Deed)
    for fact in look.facts("call", "found", "undo"):
        if isinstance(block := look.block(fact), Effect) and block.undoable:
            deed = deeds[fact.details["position"]]
            if fact.kind != "found":
                (deed.calls if fact.kind == "call" else deed.undos).append(fact)
            if fact.kind != "undo" and not fact.details.get("trouble"):
                deed.said.append((fact.tick, True))
    for gate in look.run.gates.values():
        if isinstance(gate.block, Effect) and gate.block.undoable:
            deed = deeds[gate.position]
            if gate.undoes:
                deed.said_of_undo += gate.recorded
            else:
                deed.said += [(each.tick, each.action == "confirm") for each in gate.recorded]
    return deeds


def _new_undos(look, deeds):
    return [(undo, deeds[undo.details["position"]]) for undo in look.new_facts("undo")]


@check
def only_what_happened_is_undone_and_only_on_request(look):
    for undo, deed in _new_undos(look, deeds_of(look)):
        assert deed.is_known(undo.tick), f"{undo.visit} was undone, and is not known to have acted"
        assert not deed.calls or deed.calls[-1].tick < undo.tick, f"{undo.visit} acted afterwards"
        assert not deed.calls or deed.calls[-1].visit == undo.visit, "an undo got another state"
        routes = [fact for fact in look.facts("unwinding") if fact.tick < undo.tick]
        in_reach = any(undo.details["position"].within(_scope(route)) for route in routes)
        assert in_reach or look.run.undo_asked, f"nobody asked for {undo.visit} to be undone"


@check
def no_undo_is_repeated(look):
    """Even an undo that was surely not sent is tried again only when a person says so."""
    for undo, deed in _new_undos(look, deeds_of(look)):
        keys = {each.details["key"] for each in deed.undos}
        others = {fact.details["key"] for fact in look.facts("call")}
        others |= {fact.details["key"] for fact in look.facts("undo") if fact not in deed.undos}
        assert len(keys) == 1 and not keys & others, (
            f"the undo of {undo.visit} has no key of its own"
        )
        said = [ballot.action for ballot in deed.said_of_undo if ballot.tick < undo.tick]
        assert "confirm" not in said, f"{undo.visit} was undone after a person confirmed that"
        assert deed.undos.index(undo) <= said.count("retry"), f"{undo.visit} was undone again"


@check
def undos_run_newest_first(look):
    """Effects in parallel branches have no order."""
    deeds = deeds_of(look)
    for undo, _ in _new_undos(look, deeds):
        for position, other in deeds.items():
            if undo.details["position"].precedes(position):
                assert not other.stands(undo.tick), f"{undo.visit} was undone before {position}"


@check
def all_that_can_be_undone_is(look):
    deeds = deeds_of(look)
    for fact in look.new_facts("unwound"):
        left = [at for at, it in deeds.items() if at.within(_scope(fact)) and it.stands(fact.tick)]
        assert not left, f"the run passed the undo of {fact.node}, and {left[0]} stands"
    if look.run.status == "cancelled" and look.run.owes_undo:
        left = [position for position, deed in deeds.items() if deed.stands()]
        assert not left, f"the run was cancelled with undo, and {left[0]} stands"
        for position, deed in deeds.items():
            if calls := [call for call in deed.calls if call.details["trouble"] != "not sent"]:
                assert any(tick >= calls[-1].tick for tick, _ in deed.said), (
                    f"the run was cancelled with undo, and nobody was asked about {position}"
                )


def _scope(fact):
    """An `undo()` covers the instance of the graph that it is in."""
    return fact.details["position"].scope
