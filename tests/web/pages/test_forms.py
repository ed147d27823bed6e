"""What the pages make of text, schemas and forms that no browser of ours would send."""

import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, TypeAdapter

from paraph import InvalidInput
from paraph.reviews.documents.types import Document
from paraph.reviews.pages.marking import Mark, marked
from paraph.web.pages.fields import changed, field_of
from tests.reviews.cases import review


@given(st.text('a <&>"\n\r\t\x00😀\u2028\u0301', max_size=40), st.data())
def test_each_line_holds_the_code_points_at_its_offset(text, data):
    offsets = st.integers(0, len(text))
    spans = [sorted(pair) for pair in data.draw(st.lists(st.tuples(offsets, offsets), max_size=4))]
    marks = [Mark(start, end, f"k{n}", "met") for n, (start, end) in enumerate(spans)]
    html = marked(Document(name="", sha256="", format="text", text=text, passages=()), marks)
    shown, keys = {}, {}
    for start, line in re.findall(r'<p data-start="(\d+)"[^>]*>(.*?)</p>', html, re.DOTALL):
        at = int(start)
        for listed, inside, outside in re.findall(
            r'<mark [^>]*keys="(.*?)">([^<]*)</mark>|([^<]+)', line
        ):
            for character in unescape(inside or outside):
                shown[at], keys[at], at = character, set(listed.split()), at + 1
    for at, character in enumerate(re.sub("[\r\x00]", "\ufffd", text)):
        if at in shown or not character.isspace():
            assert shown[at] == character
            assert keys[at] == {mark.key for mark in marks if mark.start <= at < mark.end}


class Tree(BaseModel):
    name: str
    weight: float | None = None
    tags: dict[str, int] = {}
    children: list["Tree"] = []


TREE = field_of("t", TypeAdapter(Tree).json_schema(), Tree(name="a", weight=1.5).model_dump())


def test_only_what_was_changed_is_rewritten():
    form = {"field:t/name": "a", "was:field:t/name": "a", "field:t/children/0/name": "b"}
    form |= {"field:t/weight": "", "was:field:t/weight": "1.5", "field:t/tags": '{"x": 1}'}
    assert "field:t/name" not in changed(form)
    assert TREE.read(changed(form)) == {
        "name": "a",
        "weight": None,
        "tags": {"x": 1},
        "children": [{"name": "b"}],
    }


@pytest.mark.parametrize("text", ["1,5", "NaN", "1e999", "true", '"1"', "[" * 5000, "9" * 5000])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InvalidInput, match="Weight is not a number"):
        TREE.read({"field:t/weight": text})


def test_a_large_value_is_edited_as_json():
    assert field_of("n", TypeAdapter(list[int]).json_schema(), list(range(500))).kind == "json"


def test_a_faulty_form_is_refused_and_records_nothing(serve):
    served = serve(worker=False)
    gate = review(served.app, actor="sam").gates[0]
    rita, sam = served.api("rita"), served.api("sam")
    sound = {"action": "reject", "revision": "1", "reading:depot": "stated", "reason:depot": "\x00"}
    for fault in (
        {"action": "shred"},
        {"action": "revise"},
        {"action": "ask"},
        {"action": "reassign", "to": "\x00"},
        {"revision": "²"},
        {"reading:depot": "unknown"},
        {"span:depot": "0 5 99999"},
        {"span:depot": "1 0 5"},
        {"span:depot": "0 -1 5"},
    ):
        assert rita.post(f"/gates/{gate.id}", data=sound | fault).status_code == 422, fault
    assert served.app.gates.get(gate.id) == gate
    for path in ("/?order=x", "/?after=%00", "/?done=x", "/run?thread_id=%00", "/batches/%00"):
        assert rita.get(path).status_code in (404, 422), path
    for fault in ({"playbook": "paraph/reviews/playbooks/nda.yaml"}, {"batch": "../x"}):
        data = {"batch": "b", "playbook": "nda"} | fault
        assert sam.post("/upload", data=data, files={"files": ("a.txt", b"A.")}).status_code == 422
    assert len(served.app.runs()) == 1


def test_a_blank_input_names_the_default_that_it_stands_for():
    schema = {"type": "object", "properties": {"to": {"type": "string", "default": "Acme"}}}
    hints = [field_of("call", schema, given).parts[0].help for given in ({}, {"to": "Bo"})]
    assert hints == ['If blank: "Acme"', ""]
