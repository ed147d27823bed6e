"""Erasure takes from other threads what they had from the erased one, and leaves the rest."""

import pytest

from paraph import memory
from paraph.nodes import effect, recorded
from paraph.retention.texts import Borrowing, Phrases, phrases_of, wording
from paraph.testing.models import ScriptedModel, tool_call
from tests.reviews.cases import DEPOT, playbook, reads, review, sign
from tests.support.graphs import finished, flow

SECRET = "Quetzalcoatlings"
BOILERPLATE = "The robots shall stay at the depot unless the Lender agrees otherwise in writing"
PASSAGE = f"The tenant {SECRET} may keep a cat on the ground floor."
QUESTION = "may the tenant keep a cat on the ground floor"


def erase(app, thread_id):
    return app.retention.erase(thread_id, reason="Request 17", actor="dpo")


def run(app, thread_id, report):
    return finished(app.start("flow", {"report": report}, thread_id=thread_id))


def remembered(app, thread_id):
    return [entry.text for entry in app.memory.entries(thread_id=thread_id)]


def writing(write, query=QUESTION, **memo):
    """Looks at earlier cases, and shares what `write(report, their entries)` makes of its own."""

    async def look(state):
        found = [match.entry for match in await memory.search(query, limit=10)]
        return {"receipt": write(state.report, found)}

    async def share(state, key):
        await memory.share([memory.Memo(text=state.receipt, kind="case", **memo)])

    return flow(
        "START look", "look share", look=look, share=effect(share, after=None, idempotent=True)
    )


def copying(report, found):
    """The first thread shares its report. The others pass on the newest entry too."""
    newest = sorted(found, key=lambda entry: -entry.id)[:1]
    return " As in: ".join([report, *(entry.text for entry in newest)])


def test_boilerplate_stays_in_the_precedent_of_other_contracts(open_app, find):
    app = open_app()
    parties = [SECRET, "Xylophagouses", "Borborygmuses", "Zugzwangerers"]
    texts = [f"1. {BOILERPLATE} with the {party}.\n" for party in parties]
    texts.append("1. The robots shall stay at the depot unless the Lender objects.\n")
    for number, text in enumerate(texts):
        sign(app, review(app, text, playbook=playbook(DEPOT), thread_id=f"c{number}"), "approve")
    before = app.get("c4").state
    assert len(before.precedent["depot"]) == 3

    erase(app, "c0")

    assert (find(SECRET), app.retention.search("erased")[0].places) == (set(), ("log",))
    assert app.get("c4").state == before
    assert len(app.memory.entries()) == 4
    for number in (1, 2, 3):
        erase(app, f"c{number}")
        assert find(parties[number]) == set()
    assert find("agrees otherwise in writing") == set()
    assert app.get("c4").state.findings == before.findings
    assert app.audit.verify().problems == []


def test_a_chat_reviewer_keeps_its_own_passages_and_those_of_other_contracts(open_app, find):
    def looks_up(messages):
        if "The reading to attack" in messages[1].content or len(messages) > 2:
            return reads(messages)
        return tool_call("search_precedent", query="robots stay at the depot unless the Lender")

    app = open_app()
    texts = {
        "source": f"1. {BOILERPLATE} with the {SECRET}.\n",
        "other": f"1. {BOILERPLATE} with the Walruses.\n",
        "t": "1. The robots shall stay at the depot unless it floods.\n",
    }
    for thread, text in texts.items():
        options = {"playbook": playbook(DEPOT), "model": ScriptedModel(looks_up)}
        sign(app, review(app, text, thread_id=thread, **options), "approve")
    assert SECRET in repr(app.transcripts.calls("t"))
    erase(app, "source")
    left = repr(app.transcripts.calls("t"))
    assert (find(SECRET), left.count("[erased]")) == (set(), 1)
    assert texts["other"].strip() in left and texts["t"][3:].strip() in left


def test_a_form_that_every_thread_fills_in_stays_theirs(open_app, find):
    def checked(name):
        return f"We asked whether the tenant {name} may keep a cat on the ground floor, and agreed."

    data = {"verdict": "allowed with conditions"}
    app = open_app(writing(lambda name, found: checked(name), data=data))
    for thread, name in {"source": SECRET, "b": "Walrus", "c": "Narwhal"}.items():
        run(app, thread, name)
    erase(app, "source")
    assert find(SECRET) == set()
    for thread, name in {"b": "Walrus", "c": "Narwhal"}.items():
        (entry,) = app.memory.entries(thread_id=thread)
        assert (app.get(thread).state.receipt, entry.text) == (checked(name), checked(name))
        assert entry.data == data


@pytest.mark.parametrize("when", ["before the search", "by a recorded read"])
def test_wording_that_a_thread_got_by_itself_stays(open_app, when):
    lease = "Any tenant may keep a cat on the ground floor."
    fetch = recorded(lambda name: lease)

    def draft(state):
        return {"notes": [lease if when == "before the search" else fetch(state.report)]}

    async def look(state):
        assert await memory.search(QUESTION)

    edges = ["START draft", "draft look"]
    if when == "by a recorded read":
        edges = ["START look", "look draft"]
    app = open_app(flow(*edges, draft=draft, look=look))
    app.submit("flow", {}, thread_id="source")
    app.memory.add([memory.Memo(text=PASSAGE, kind="case")], thread_id="source")
    run(app, "t", "Walrus")
    assert erase(app, "source").redacted == ("t",)
    assert app.get("t").state.notes == [lease]


def test_a_copy_that_was_passed_on_goes_and_the_memos_around_it_stay(open_app, find):
    app = open_app(writing(copying))
    run(app, "source", PASSAGE)
    run(app, "b", "Walrus pays on time.")
    app.memory.forget_thread("source")  # so that the next thread sees only the copy
    assert SECRET in run(app, "c", "Narwhal is new.").receipt
    assert erase(app, "source").redacted == ("b", "c")
    assert find(SECRET) == set()
    assert remembered(app, "c") == ["Narwhal is new. As in: Walrus pays on time. As in: [erased]."]
    assert [m.entry.text for m in app.memory.search("Narwhal is new")] == remembered(app, "c")
    assert app.audit.verify().problems == []


def test_threads_that_copy_each_other_do_not_vouch_for_the_copy(open_app, find):
    app = open_app(writing(lambda report, found: found[0].text if found else report))
    for thread, report in {"source": PASSAGE, "b": "Walrus", "c": "Narwhal"}.items():
        assert run(app, thread, report).receipt == PASSAGE
    erase(app, "source")
    assert (find(SECRET), app.memory.entries()) == (set(), [])


def test_a_passage_of_two_threads_goes_with_the_second(open_app, find):
    app = open_app(writing(lambda report, found: report if SECRET in report else found[0].text))
    for thread, report in {"a": PASSAGE, "b": PASSAGE, "t": "Walrus"}.items():
        run(app, thread, report)
    erase(app, "a")
    assert app.get("t").state.receipt == app.get("b").state.receipt == PASSAGE
    erase(app, "b")
    assert find(SECRET) == set()


def test_a_name_of_one_word_and_a_passage_used_as_a_key_go_too(open_app, find):
    async def look(state):
        found = [match.entry for match in await memory.search(QUESTION)]
        await recorded(read_back)({entry.text: entry.data["tenant"] for entry in found})
        return {"notes": [f"Ask {entry.data['tenant']}." for entry in found]}

    async def read_back(value):
        return value

    app = open_app(flow("START look", look=look))
    app.submit("flow", {"report": SECRET}, thread_id="source")
    memo = memory.Memo(text=PASSAGE, kind="case", data={"tenant": SECRET})
    app.memory.add([memo], thread_id="source")
    run(app, "t", "Walrus")
    erase(app, "source")
    assert (find(SECRET), app.get("t").state.notes) == (set(), ["Ask [erased]."])


@pytest.mark.parametrize("held", ["b", "fork"])
def test_a_held_thread_loses_the_same_once_its_hold_is_lifted(open_app, find, held):
    app = open_app(writing(copying))
    run(app, "source", PASSAGE)
    whole = run(app, "b", "Walrus pays on time.").receipt
    app.fork("b", step=app.history.steps("b")[-1].seq, thread_id="fork", actor="ann")
    app.retention.hold(held, reason="A v. B", actor="counsel")
    assert erase(app, "source").held == (held,)
    assert app.get(held).state.receipt == whole
    run(app, "later", "Narwhal has a cat on the ground floor.")
    app.retention.lift(held, reason="Settled.", actor="counsel")
    assert (find(SECRET), app.audit.verify().problems) == (set(), [])
    assert app.get(held).state.receipt == "Walrus pays on time. As in: [erased]."


def test_expiry_leaves_the_same_as_erasure(open_app, find, paraph_database):
    app = open_app(writing(copying))
    run(app, "source", PASSAGE)
    paraph_database.advance(days=20)
    run(app, "b", "Walrus may keep a cat on the ground floor.")
    app.retention.set_policy(max_days=10, actor="dpo")
    assert [due.thread_id for due in app.retention.apply(actor="dpo")] == ["source"]
    assert find(SECRET) == set()
    assert remembered(app, "b") == ["Walrus may keep a cat on the ground floor. As in: [erased]."]


def test_a_passage_number_in_a_prompt_does_not_make_a_copy_of_its_own_clause():
    theirs = wording(f"2. {BOILERPLATE} for 45 days at most.")
    own = f"{BOILERPLATE} for 30 days at most."
    lent = Phrases(phrases_of(theirs))
    borrowing = Borrowing(lent, lent.all - lent.within(own))
    assert borrowing.blanked(f"[2] {own}") == f"[2] {own}"
    assert borrowing.blanked(own.replace("30", "45")) == "[erased]."
