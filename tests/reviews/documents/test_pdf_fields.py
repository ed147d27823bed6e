"""A PDF form's fields read as a person sees them, and are in doubt where viewers may differ."""

import pytest

from tests.reviews.documents.pdf_forms import Stream, doubted, form, look, paragraphs, widget
from tests.reviews.documents.samples import lines, pdf, read

FIRST, SECOND = "The Supplier may keep copies", "The Supplier must destroy all copies"
OPTIONS = lines(FIRST, x=90) + lines(SECOND, x=90, y=620)
FRAME = "0.5 0.5 11 11 re S"
TICK = f"{FRAME} BT /Z 10 Tf 2 2 Td (4) Tj ET"
RADIO = 1 << 15
SENTENCE = lines("The Supplier") + lines("sell the data.", x=215)


def looks(on="Yes"):
    return {"N": {on: look(TICK), "Off": look(FRAME)}}


def two_boxes(second, **entries):
    first = widget(72, 638, FT="/Btn", V="/Off", AS="/Off", AP=looks())
    return read(form(OPTIONS, first, widget(72, 618, FT="/Btn", **second), **entries))


def shows(text, width=70):
    return {"N": look(f"BT /F 11 Tf 2 4 Td ({text}) Tj ET", width, 16)}


def in_sentence(form_entries=None, **entries):
    return read(form(SENTENCE, widget(140, 636, 70, 16, **entries), **(form_entries or {})))


@pytest.mark.parametrize(
    "entries",
    [
        {"V": "/Yes", "AS": "/Yes", "AP": looks()},
        {"V": "/No", "AS": "/No", "AP": looks("No")},
        {"V": "/0", "AS": "/0", "AP": looks("0")},
        {"V": "Yes", "AS": "/Yes", "AP": looks()},
        {"AS": "/Yes", "AP": looks()},
        {"V": "/Yes", "AP": looks()},
        {"V": "/On"},
    ],
    ids=["plain", "named No", "named 0", "a string", "no value", "no state", "no appearance"],
)
@pytest.mark.parametrize("redrawn", [False, True])
def test_a_check_box_is_ticked_however_it_was_saved(entries, redrawn):
    document = two_boxes(entries, NeedAppearances=redrawn)
    assert paragraphs(document) == [f"☐ {FIRST}", f"☒ {SECOND}"]
    assert not doubted(document)


@pytest.mark.parametrize(
    "entries",
    [
        {"V": "/Yes", "AS": "/Off", "AP": looks()},
        {"V": "/Off", "AS": "/Yes", "AP": looks()},
        {"V": "/Yes", "AS": "/Yes", "AP": looks("On")},
        {"V": "/Yes", "AS": "/Yes", "AP": {"N": {"Yes": look("")}}},
    ],
    ids=["only the value", "only the state", "an unknown state", "a blank tick"],
)
def test_a_box_whose_value_and_appearance_disagree_is_in_doubt(entries):
    assert doubted(two_boxes(entries)) == [SECOND]


def radios(value, states, **entries):
    kids = [
        widget(72, y, AS=state, AP=looks(name))
        for y, name, state in zip((638, 618), "01", states, strict=True)
    ]
    group = {"FT": "/Btn", "Ff": RADIO, "V": value, "Kids": kids, **entries}
    return read(form(OPTIONS, group))


@pytest.mark.parametrize("value", ["/1", "destroy"])
def test_a_radio_group_ticks_one_button(value):
    document = radios(value, ["/Off", "/1"], Opt=["keep", "destroy"])
    assert paragraphs(document) == [f"☐ {FIRST}", f"☒ {SECOND}"]
    assert not doubted(document)


def test_a_radio_group_whose_value_does_not_show_is_in_doubt():
    assert doubted(radios("/1", ["/Off", "/Off"])) == [SECOND]
    assert doubted(radios("/Other", ["/Off", "/Off"])) == [FIRST, SECOND]


def test_a_field_that_is_ticked_with_a_pen_is_ticked():
    boxes = [widget(72, y, FT="/Btn", AS="/Off", AP=looks()) for y in (638, 618)]
    ink = {"Subtype": "/Ink", "Rect": [70, 616, 88, 634], "C": [0, 0, 1]}
    document = read(form(OPTIONS, *boxes, {**ink, "InkList": [[74, 624, 77, 620, 85, 632]]}))
    assert paragraphs(document) == [f"☐ {FIRST}", f"☒ {SECOND}"]


def test_a_field_on_a_printed_box_is_one_box():
    printed = OPTIONS + "72 638 12 12 re 72 618 12 12 re S"
    boxes = [widget(72, 638, FT="/Btn"), widget(72, 618, FT="/Btn", V="/Yes")]
    assert paragraphs(read(form(printed, *boxes))) == [f"☐ {FIRST}", f"☒ {SECOND}"]


def test_a_static_xfa_form_is_read_from_its_fields():
    document = two_boxes({"V": "/Yes"}, XFA=Stream("<xdp/>"))
    assert paragraphs(document) == [f"☐ {FIRST}", f"☒ {SECOND}"]


CHOICES = {"FT": "/Ch", "V": "n", "Opt": [["y", "may"], ["n", "must not"]]}
DROP_DOWN = {**CHOICES, "Ff": 1 << 17}


@pytest.mark.parametrize(
    "entries",
    [
        DROP_DOWN,
        {**DROP_DOWN, "AP": shows("must not")},
        {**DROP_DOWN, "AP": shows("n")},
        {**CHOICES, "AP": shows("may must not")},
        {"FT": "/Ch", "Opt": ["may", "must not"], "I": [1]},
        {"FT": "/Tx", "V": "must not"},
        {"FT": "/Tx", "V": "must not", "AP": shows("must not")},
        {"FT": "/Tx", "AP": shows("must not")},
    ],
)
def test_a_choice_or_a_value_stands_in_its_sentence(entries):
    document = in_sentence(**entries)
    assert document.text == "The Supplier must not sell the data."
    assert not doubted(document)


def test_a_value_with_a_stale_appearance_is_in_doubt():
    document = in_sentence(FT="/Tx", V="must not", AP=shows("may"))
    assert document.text == "The Supplier may sell the data."
    assert doubted(document) == [document.text[:-1]]


def test_a_value_is_drawn_afresh_where_the_file_asks_for_that():
    document = in_sentence({"NeedAppearances": True}, FT="/Tx", V="must not", AP=shows("may"))
    assert document.text == "The Supplier must not sell the data."


def test_a_formatted_value_reads_as_it_shows():
    script = {"F": {"S": "/JavaScript", "JS": "AFNumber_Format(2)"}}
    fee = widget(125, 636, 70, 16, FT="/Tx", V="5000", AP=shows("$5,000.00"), AA=script)
    document = read(form(lines("The cap is ______________ a year."), fee))
    assert (document.text, doubted(document)) == ("The cap is $5,000.00 a year.", [])


def test_each_value_stays_with_its_label():
    values = {"Term": "Two years", "Notice": "30 days", "Law": "Ohio"}
    labels = "".join(lines(f"{label}:", y=640 - 20 * at) for at, label in enumerate(values))
    fields = [
        widget(250, 636 - 20 * at, 70, 16, FT="/Tx", V=value, AP=shows(value))
        for at, value in enumerate(values.values())
    ]
    assert paragraphs(read(form(labels, *fields))) == [f"{k}: {v}" for k, v in values.items()]


def test_a_button_gives_nothing():
    assert in_sentence(FT="/Btn", Ff=1 << 16, AP=shows("Print")).text == (
        "The Supplier sell the data."
    )


@pytest.mark.parametrize("flags", [2, 32], ids=["hidden", "not viewed"])
def test_a_hidden_field_is_left_out_with_a_warning(flags):
    document = in_sentence(FT="/Tx", V="may", AP=shows("may"), F=flags)
    assert "may" not in document.text
    assert "“may”" in document.warnings[0]


def test_damaged_fields_put_their_page_in_doubt():
    box = "<</Subtype/Widget/FT/Btn/Ff(many)/Rect[72 638 84 650]>>"
    document = read(pdf(OPTIONS, page_entries=f"/Annots[{box}]"))
    assert doubted(document) == [document.text]


@pytest.mark.parametrize(
    ("printed", "value", "text"),
    [
        (lines("Pay within ________ days."), lines("45", x=135, y=643), "Pay within 45 days."),
        (lines("The fee is $________."), lines("900", x=135, y=642), "The fee is $900."),
        (SENTENCE, lines("must not", x=150, y=647, size=8), "The Supplier must not sell the data."),
        (
            lines("Term:", "Notice:"),
            lines("Two years", "30 days", x=250),
            "Term: Two years\n\nNotice: 30 days",
        ),
    ],
    ids=["on a blank", "after a sign", "above a gap", "beside labels"],
)
def test_a_flattened_value_stands_in_its_place(printed, value, text):
    assert read(pdf(printed + lines("Signed.", y=400) + value)).text == f"{text}\n\nSigned."
