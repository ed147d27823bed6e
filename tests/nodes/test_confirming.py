"""A confirmation stands in for an effect's result, and for nothing more."""

from typing import TypedDict

import pytest

from paraph import InvalidInput
from paraph.nodes import approval, effect
from paraph.nodes.written_fields import fields_returnable
from paraph.state import SignOff
from paraph.web.pages.briefs import brief_of
from tests.support.graphs import Filing, decide, finished, flow, start


class Signed(Filing):
    signed: SignOff | None = None
    spare: str = ""


def opaque(state, key):
    raise OSError("reset")


def gives_a_receipt(state, key):
    if key:
        raise OSError("reset")
    return {"receipt": key}


def in_doubt(open_app, send):
    app = open_app(
        flow(
            "START first",
            state=Signed,
            first=approval(show="amount", approve="sign"),
            sign=approval(show=["report", "notes"], approve="send", into="signed"),
            send=effect(send, after="sign"),
        )
    )
    start(app, amount=5)
    decide(app)
    assert decide(app).gates[0].kind == "unknown_outcome"
    return app


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"report": "Q4"}, "signed at the gate 'sign'"),
        ({"notes": ["more"]}, "signed at the gate 'sign'"),
        ({"amount": 900}, "signed at the gate 'first'"),
        ({"signed": None}, "records an earlier decision"),
    ],
)
def test_it_cannot_change_what_was_signed(open_app, answer, reason):
    app = in_doubt(open_app, opaque)
    with pytest.raises(InvalidInput, match=reason):
        decide(app, "confirm", answer=answer | {"receipt": "r"})
    state = finished(decide(app, "confirm", answer={"receipt": "r", "report": "Q3"}))
    assert (state.receipt, state.report, state.amount, state.notes) == ("r", "Q3", 5, [])


def test_it_cannot_set_a_field_that_the_effect_never_returns(open_app):
    app = in_doubt(open_app, gives_a_receipt)
    assert list(brief_of(app, app.queue()[0]).schemas) == ["receipt"]
    with pytest.raises(InvalidInput, match="'spare': the effect 'send' does not return it"):
        decide(app, "confirm", answer={"spare": "x"})
    assert finished(decide(app, "confirm", answer={"receipt": "r"})).receipt == "r"


class Receipt(TypedDict):
    receipt: str


def declared(state, key) -> Receipt:
    return state.post()


def either(state, key):
    if state:
        return {"a": 1}
    return {"b": 1} if key else None


def spread(state, key):
    return {"a": 1, **state}


def silent(state, key):
    state.post()


@pytest.mark.parametrize(
    ("function", "fields"),
    [
        (declared, {"receipt"}),
        (gives_a_receipt, {"receipt"}),
        (either, {"a", "b"}),
        (silent, set()),
        (spread, None),
        (opaque, None),
        (print, None),
    ],
)
def test_what_an_effect_returns_is_known_where_its_code_leaves_no_doubt(function, fields):
    assert fields_returnable(function) == fields
