import pytest
from langgraph.graph import END, START
from langgraph.types import Send

from paraph import Forbidden, InvalidWorkflow
from paraph.nodes import approval, ask
from paraph.testing import crash_at
from tests.support import outside
from tests.support.cases import DAY, acting, case, part, sound
from tests.support.graphs import decide, finished, open_at, start


def four_eyes(version=1, maker=None, **checker):
    checker = {"show": "name", "approve": "act", "distinct_from": "maker"} | checker
    return case(
        "START maker",
        version=version,
        maker=maker or approval(show="name", approve="checker"),
        checker=approval(**checker),
        act=acting("open", after="checker" if maker else ["maker", "checker"]),
    )


def refused(app, actor, action="approve", **options):
    with pytest.raises(Forbidden, match="needs a different person"):
        decide(app, action, actor=actor, **options)


def test_a_maker_cannot_take_their_own_case_in_any_way(open_app):
    app = open_app(four_eyes())
    start(app)
    (gate,) = decide(app, actor="Ann").gates
    for name in ("ann", "ANN", "Ａnn"):
        refused(open_app(), name)  # This process does not have the workflow's code.
    refused(app, "ann", "reject")
    for take in (app.gates.claim, lambda id, actor: app.gates.reassign(id, actor, actor="bob")):
        with pytest.raises(Forbidden, match="different person"):
            take(gate.id, actor="ann")
    for view in ("all", "roles"):
        assert app.gates.find(actor="ann", view=view) == []
        assert app.gates.count(actor="ann", view=view) == 0
        assert app.gates.find(actor="bob", view=view) == [gate]
    finished(decide(app, actor="bob"))
    sound(app)


def test_whoever_edited_or_answered_is_a_maker_too(open_app):
    app = open_app(four_eyes(maker=approval(show="name", approve="checker", quorum=2)))
    start(app)
    decide(app, actor="ann")
    decide(app, actor="bob", edits={"name": "Eve"})
    assert decide(app, actor="cy").gates[0].barred == ("ann", "bob", "cy")
    app = open_app(four_eyes(maker=ask("Name?", into="name", then="checker")), tenant="other")
    start(app)
    decide(app, "answer", answer="Eve")
    refused(app, "ann")


def test_a_checker_who_edits_cannot_then_stand_in_for_the_maker(open_app):
    app = open_app(four_eyes())
    start(app)
    decide(app, actor="ann")
    assert open_at(decide(app, actor="bob", edits={"name": "Eve"})) == ["maker"]
    refused(app, "bob")
    finished(decide(app, actor="ann"))
    sound(app)


@pytest.mark.parametrize("first", ["maker", "checker"])
def test_parallel_gates_are_kept_apart_in_either_order(open_app, first):
    maker = approval(show="name", approve=END)
    checker = approval(show="name", approve=END, distinct_from=["maker"])
    app = open_app(case("START maker", "START checker", maker=maker, checker=checker))
    for gate in start(app).gates:
        app.gates.claim(gate.id, actor="ann")
    (other,) = decide(app, at=first).gates
    assert other.claimed_by is None
    refused(app, "ann")
    finished(decide(app, actor="bob"))


def test_a_send_back_keeps_earlier_makers_out_and_a_new_round_does_not(open_app):
    maker = approval(show="name", approve="checker")
    checker = approval(show="name", approve="maker", revise="maker", distinct_from="maker")
    app = open_app(case("START maker", maker=maker, checker=checker))
    start(app)
    decide(app, actor="ann")
    decide(app, "revise", actor="bob")
    assert decide(app, actor="cy").gates[0].barred == ("ann", "cy")
    decide(app, actor="bob")
    assert decide(app, actor="bob").gates[0].barred == ("bob",)


def test_each_item_is_a_case_of_its_own_until_a_gate_checks_them_all(open_app):
    maker = approval(show="name", approve="checker")
    checker = approval(show="name", approve=END, distinct_from="maker")
    item = part("START maker", maker=maker, checker=checker)
    items = START, lambda _: [Send("item", {"name": name}) for name in ("ann", "bob")], ["item"]
    last = approval(show="days", approve=END, distinct_from="item/maker")
    app = open_app(case(items, "item last", item=item, last=last))
    for gate in start(app).gates:
        app.decide(gate.id, "approve", actor=gate.shows["name"])
    for gate in app.resume("t").gates:
        assert gate.barred == (gate.shows["name"],)
        app.decide(gate.id, "approve", actor={"ann": "bob", "bob": "ann"}[gate.shows["name"]])
    assert app.resume("t").gates[0].barred == ("ann", "bob")


def test_an_effect_asks_again_if_a_new_version_forbids_who_signed(open_app, paraph_database):
    old = open_app(four_eyes(distinct_from=()))
    start(old)
    (gate,) = decide(old).gates
    old.decide(gate.id, "approve", actor="ann")
    with crash_at("node.before", node="act"):
        old.resume("t")
    paraph_database.advance(minutes=5)
    app = open_app(four_eyes(version=2))
    app.deploys.move("t", actor="root")
    assert "both maker and checker" in app.resume("t").gates[0].title
    refused(app, "ann")
    assert outside.seen("world") == []


def test_doctor_names_a_gate_that_nobody_is_left_to_decide(open_app):
    app = open_app(four_eyes(role="lead"))
    app.accounts.add("ann", roles=["reviewer", "lead"], actor="setup")
    start(app)
    decide(app)
    (found,) = app.deploys.doctor()
    assert (found.kind, "lead" in found.message) == ("no_decider", True)
    app.accounts.add("bob", roles=["lead"], actor="setup")
    assert app.deploys.doctor() == []


@pytest.mark.parametrize("name", ["checker", "act", "makr"])
def test_it_must_name_another_gate(name):
    with pytest.raises(InvalidWorkflow, match="not another gate"):
        four_eyes(distinct_from=name)


def test_a_send_back_by_a_later_gate_keeps_the_earlier_maker_out(open_app):
    maker = approval(show="name", approve="checker")
    checker = approval(show="name", approve="head", distinct_from="maker")
    head = approval(show="name", approve=END, revise="maker")
    app = open_app(case("START maker", maker=maker, checker=checker, head=head))
    start(app)
    decide(app, actor="ann", edits={"name": "Eve"})
    decide(app, actor="bob")
    decide(app, "revise", actor="hal")
    assert decide(app, actor="cy").gates[0].barred == ("ann", "cy")


def test_a_gate_that_names_a_later_one_is_kept_apart_in_every_round(open_app):
    first = approval(show="name", approve="second", distinct_from="second")
    second = approval(show="name", approve=END, revise="first")
    app = open_app(case("START first", first=first, second=second))
    start(app)
    for approver, sender in [("ann", "bob"), ("cy", "dee")]:
        decide(app, actor=approver)
        refused(app, approver)
        decide(app, "revise", actor=sender)


def test_a_move_that_renames_the_maker_does_not_free_them(open_app):
    old = open_app(four_eyes())
    start(old)
    decide(old)
    checker = approval(show="name", approve=END, distinct_from="preparer")
    preparer = approval(show="name", approve="checker")
    app = open_app(case("START preparer", version=2, preparer=preparer, checker=checker))
    app.deploys.move("t", actor="root")
    app.resume("t")
    refused(app, "ann")


@pytest.mark.parametrize("other", ["aml", "legal"])
@pytest.mark.parametrize("how", ["revise", "expire"])
def test_a_gate_beside_the_checker_keeps_the_maker_out(open_app, paraph_database, other, how):
    nodes = {
        "maker": approval(show="name", approve=["checker", other]),
        "checker": approval(show="name", approve=END, distinct_from="maker"),
        other: approval(show="name", approve=END, revise="maker", due=DAY, on_due="maker"),
    }
    app = open_app(case("START maker", **nodes))
    start(app)
    decide(app, actor="ann", edits={"name": "Eve"})
    decide(app, at="checker", actor="bob")
    if how == "revise":
        decide(app, "revise", actor="hal")
    paraph_database.advance(hours=25 * (how == "expire"))
    app.resume("t")
    barred = {gate.node: gate.barred for gate in decide(app, actor="cy").gates}
    assert barred == {"checker": ("ann", "cy"), other: ()}
