import pytest
from langgraph.graph import END

from paraph import Conflict, InvalidInput
from paraph.nodes import approval, current
from tests.audit.cases import NDA
from tests.support.cases import case, sound

NORTH = {"customer": "C-1", "desk": "north"}


@pytest.fixture
def app(open_app):
    look = lambda state: {"notes": [*current().labels.values()]}  # noqa: E731
    return open_app(case("START a", "a sign", a=look, sign=approval(show="name", approve=END)))


def test_labels_find_runs_and_gates(app):
    for thread, labels in {"t": NORTH, "u": {"customer": "C-1"}, "v": {"desk": "C-1"}}.items():
        app.start("flow", {}, thread_id=thread, labels=labels)
    app.for_tenant("other").start("flow", {}, labels=NORTH)
    assert [run.thread_id for run in app.runs(labels={"customer": "C-1"})] == ["u", "t"]
    assert [run.labels for run in app.runs(labels=NORTH)] == [NORTH]
    assert [gate.labels for gate in app.queue(labels=NORTH)] == [NORTH]
    assert app.gates.count(labels={"customer": "C-1"}) == 2
    assert app.runs(labels={"customer": "C-%"}) == app.queue(labels={"x'": "1"}) == []
    assert len(app.gates.find(search="C-1")) == 3
    assert app.get("t").state.notes == ["C-1", "north"]
    assert app.fork("t", actor="mo").labels == NORTH
    sound(app)


def test_an_accent_matches_however_it_was_typed(app):
    app.start("flow", {}, thread_id="t", labels={"customer": "Zoe\u0308"})
    assert [run.thread_id for run in app.runs(labels={"customer": "Zo\u00eb"})] == ["t"]


def test_labels_are_set_once(app):
    list(app.stream("flow", {}, thread_id="t", labels=NORTH))
    assert app.start("flow", {}, thread_id="t").labels == NORTH
    assert app.submit("flow", {}, thread_id="t", labels=NORTH).labels == NORTH
    with pytest.raises(Conflict, match="other labels"):
        app.start("flow", {}, thread_id="t", labels={"customer": "C-2"})


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (["C-1"], "a dict"),
        ({"customer": 104}, "not text"),
        ({"customer": ""}, "empty"),
        ({"customer": "C\x00"}, "printable"),
        ({"customer": "x" * 201}, "200"),
        ({"a=b": "c"}, "'='"),
        ({1: "c"}, "label's name"),
        ({f"n{n}": "v" for n in range(33)}, "32 labels"),
    ],
)
def test_bad_labels_are_refused(app, labels, cause):
    for call in (lambda **given: app.start("flow", {}, **given), app.runs, app.queue):
        with pytest.raises(InvalidInput, match=cause):
            call(labels=labels)
    assert app.runs() == []


def test_a_review_takes_labels_too(open_app, command):
    command("review", NDA, "--label", "vendor=Acme")
    app = open_app()
    (run,) = app.runs(labels={"vendor": "Acme"})
    assert app.reviews.start(NDA, labels={"vendor": "Acme"}).thread_id == run.thread_id
    with pytest.raises(Conflict, match="other labels"):
        app.reviews.start(NDA, labels={"vendor": "Other"})
