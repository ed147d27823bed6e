from datetime import UTC, datetime

import pytest

from paraph.errors import InvalidInput
from paraph.reviews.redlines.writing import (
    CannotPlace,
    CannotTrack,
    TextChange,
    why_not_tracked,
    with_tracked_changes,
    writer,
)
from paraph.reviews.redlines.writing.types import checked_changes
from tests.reviews.documents.samples import archive, docx, para, read, run
from tests.reviews.documents.word_samples import drawing, field, flat_opc, shape, table, word
from tests.reviews.redlines.writing.reviewing import (
    W,
    comments,
    in_full,
    marked_up,
    parts,
    resolved,
    stories,
)

AT = datetime(2030, 1, 2, 3, 4, tzinfo=UTC)
THEM = 'w:author="Them" w:date="2029-01-01T00:00:00Z"'
BOLD, RAISED = "<w:b/>", '<w:vertAlign w:val="superscript"/>'
PROSE = "The Vendor shall keep all of the Customer's data in confidence."
NUMBERING = (
    '<w:abstractNum w:abstractNumId="1">'
    '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/>'
    '<w:lvlText w:val="(%2)"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
)


def clause(text, depth=0):
    return para(
        text, properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>'
    )


def control(text, settings=""):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


def change(original, old, new, comment=""):
    """A change to the last place that has these words. A leading ¶ adds a paragraph after them."""
    start = read(original).text.rindex(old.removeprefix("¶"))
    return TextChange(start, start if old[0] == "¶" else start + len(old), new, comment)


def written(original, *changes):
    """Write without the child process, and check that rejecting ours leaves no trace."""
    text = read(original).text
    changes = [change(original, *c) if isinstance(c, tuple) else c for c in changes]
    result = writer.write(original, text, checked_changes(text, changes), "Us", AT)
    assert in_full(resolved(result, "Us", accept=False)) == in_full(original)
    ids = [
        each.get(f"{W}id")
        for root in stories(result).values()
        for each in root.iterfind(f".//*[@{W}author]")
    ]
    assert len(ids) == len(set(ids))
    return result


def accepted(result):
    return read(resolved(result, "Us", accept=True)).text


MARKINGS = {
    "only the words that differ": (
        para("Pay $1,000.50 within 60 days of the invoice."),
        (
            "Pay $1,000.50 within 60 days of the invoice.",
            "Pay $1,500.50 within 60 days of receipt.",
        ),
        ["Pay $[-1,000.50-]{+1,500.50+} within 60 days of [-the invoice-]{+receipt+}."],
    ),
    "words that agree by chance": (
        para("Fees rise at the whim of Vendor."),
        ("Fees rise at the whim of Vendor.", "Nothing herein lets the price go up."),
        ["[-Fees rise at the whim of Vendor-]{+Nothing herein lets the price go up+}."],
    ),
    "the same sentence twice": (
        para("Fees are due.") + para("Fees are due. Fees are due."),
        ("Fees are due.", "Fees are not due."),
        ["Fees are due.", "Fees are due. Fees are {+not +}due."],
    ),
    "across runs": (
        para("It lasts fi", run("ve ye", BOLD), "ars in all."),
        ("five years", "one month"),
        ["It lasts [-five years-]{+one month+} in all."],
    ),
    "normalised characters": (
        para("The\xa0 ﬁrst con\xadtract", "<w:r><w:tab/></w:r>", "of cafe\u0301s ends."),
        ("first contract of cafés", "lease"),
        ["The\xa0 [-ﬁrst con\xadtract→of cafe\u0301s-]{+lease+} ends."],
    ),
    "a footnote's mark and hidden text": (
        para("Notify in 72", run("2", RAISED), run(" secret", "<w:vanish/>"), " hours."),
        ("72 hours", "24 hours"),
        ["Notify in [-72-]{+24+}2 secret hours."],
    ),
    "a sentence takes one space with it": (
        para("One stays. Two goes. Three stays."),
        ("Two goes.", ""),
        ["One stays. [-Two goes. -]Three stays."],
    ),
    "an automatic number": (
        clause("Fees are due.") + clause("Tax is due."),
        ("2. Tax is due.", "2. No tax is due."),
        ["Fees are due.", "[-Tax-]{+No tax+} is due."],
    ),
    "a whole clause": (
        clause("Fees are due.") + clause("Tax is due."),
        ("1. Fees are due.", ""),
        ["[-Fees are due.-][-¶-]", "Tax is due."],
    ),
    "a list that becomes one sentence": (
        clause("Vendor may:")
        + clause("sell the data; and", 1)
        + clause("keep it.", 1)
        + para("End"),
        ("Vendor may:\n\n(a) sell the data; and\n\n(b) keep it.", "Vendor may not."),
        ["Vendor may[-:-]{+ not.+}", "[-sell the data; and-][-¶-]", "[-keep it.-][-¶-]", "End"],
    ),
    "a list with a new item": (
        clause("sell;", 1) + clause("keep.", 1) + para("End"),
        ("(a) sell;\n\n(b) keep.", "(a) sell;\n\n(b) lend;\n\n(c) keep."),
        ["sell;", "{+lend;+}{+¶+}", "keep.", "End"],
    ),
    "half of a paragraph that they joined": (
        para("One. ", properties=f'<w:rPr><w:del w:id="1" {THEM}/></w:rPr>')
        + para("Two.")
        + para("End"),
        ("Two.", ""),
        ["One.[- -][-¶-]", "[-Two.-]", "End"],
    ),
    "across cells": (
        table(["Term", "Five years"], ["Notice", "Five years"]),
        ("Notice | Five years", "Notice period | Two years"),
        ["Term", "Five years", "Notice{+ period+}", "[-Five-]{+Two+} years"],
    ),
    "a sentence for a row goes in the value's cell": (
        table(["Governing Law", "The laws of Delaware"]),
        ("Governing Law | The laws of Delaware", "English law applies."),
        ["[-Governing Law-]", "[-The laws of Delaware-]{+English law applies.+}"],
    ),
    "the bar between cells is never typed": (
        table(["Term", "Five years"]),
        ("Term | Five years", "Term |"),
        ["Term", "[-Five years-]"],
    ),
    "inside their insertion": (
        para("Pay ", f'<w:ins w:id="1" {THEM}>{run("in ninety long days")}</w:ins>', "."),
        ("ninety", "ten"),
        ["Pay {+in [-ninety-]+}{+ten+}{+ long days+}."],
    ),
    "around their deletion": (
        para(
            "Pay in ",
            f'<w:del w:id="2" {THEM}><w:r><w:delText>ten </w:delText></w:r></w:del>',
            "days.",
        ),
        ("in days", "now"),
        ["Pay [-in -][-ten -][-days-]{+now+}."],
    ),
    "in their change of formatting": (
        para(run("Pay in ten days.", f'<w:b/><w:rPrChange w:id="1" {THEM}><w:rPr/></w:rPrChange>')),
        ("ten", "two"),
        ["Pay in [-ten-]{+two+} days."],
    ),
    "a cross-reference is replaced whole": (
        para("See ", field("REF a", "Section 4 above"), " now."),
        ("4", "5"),
        ["See [-Section 4 above-]{+Section +}{+5+}{+ above+} now."],
    ),
    "a link and a control": (
        para("See ", f"<w:hyperlink>{run('our old terms')}</w:hyperlink>", " of ", control("May")),
        ("old terms of May", "new terms of June"),
        ["See our [-old-]{+new+} terms of [-May-]{+June+}"],
    ),
    "a text box": (
        para("Host words.", drawing(shape(text="Host words."), 200, 90, at=(0, 300))),
        ("Host words.", "Boxed words."),
        ["Host words.[-Host-]{+Boxed+} words.", "[-Host-]{+Boxed+} words."],
    ),
    "markup and control characters": (
        para("Pay now."),
        ("now", "</w:t>&amp;\x00\x1b\ud800\r\nsoon\tor ]]>"),
        ["Pay [-now-]{+</w:t>&amp;↵soon→or ]]>+}."],
    ),
    "a blank line starts a paragraph": (
        para("One. Two. Three."),
        ("Two.", "Two.\n\nMore."),
        ["One. Two.{+¶+}", "{+More.+} Three."],
    ),
    "a new paragraph": (
        para("One. Two.") + para("Three."),
        ("¶One.", "New.\n\nNewer.", "Why"),
        ["One. Two.", "«{+New.+}{+¶+}", "{+Newer.+}»{+¶+}", "Three."],
    ),
    "clauses that line breaks part": (
        para("1. Pay.", "<w:r><w:br/><w:br/></w:r>", "2. Stay."),
        ("¶Pay", "Be prompt.", "Why"),
        ["1. Pay.«{+↵↵Be prompt.+}»↵↵2. Stay."],
    ),
    "a new paragraph that ends a cell": (
        table(["Term", "Five years"]),
        ("¶Term", "It does not renew."),
        ["Term", "Five years{+¶+}", "{+It does not renew.+}"],
    ),
    "a comment alone": (para("One. Two. Three."), ("Two.", None, "Why?"), ["One. «Two.» Three."]),
}


@pytest.mark.parametrize(("body", "wanted", "shown"), MARKINGS.values(), ids=MARKINGS)
def test_a_change_is_marked_where_it_belongs(body, wanted, shown):
    assert marked_up(written(word(body, numbering=NUMBERING), wanted)) == shown


def test_the_end_of_a_long_paragraph_is_found_past_many_dropped_marks():
    original = docx(para(*[run(f"{PROSE} Pay 12") + run("1", RAISED) + run(" fees. ")] * 200))
    [shown] = marked_up(written(original, ("12 fees", "13 fees")))
    assert shown.endswith("Pay [-12-]{+13+}1 fees. ")


def test_changes_that_touch_keep_their_order_and_their_comments():
    result = written(
        docx(para("One. Two. Three.")),
        ("Three.", "", "c"),
        ("Two.", "", "b"),
        ("One.", "Only!", "a"),
    )
    assert accepted(result) == "Only!"
    assert comments(result) == [("Us", "a"), ("Us", "b"), ("Us", "c")]


@pytest.mark.parametrize(
    "reference", [field("REF a", "4"), f'<w:fldSimple w:instr="REF a">{run("4")}</w:fldSimple>']
)
def test_a_deleted_field_cannot_come_back_when_fields_are_updated(reference):
    original = docx(para("Pay under Section ", reference, " now."))
    changes = [change(original, " under Section 4", "")]
    result = writer.write(original, read(original).text, changes, "Us", AT)
    assert b"REF" not in parts(resolved(result, "Us", accept=True))["word/document.xml"]
    assert b"REF" in parts(resolved(result, "Us", accept=False))["word/document.xml"]
    assert accepted(result) == "Pay now."


def test_new_words_look_like_their_neighbours():
    original = docx(para(run("Term. ", BOLD), run("It binds the ", "<w:i/>"), run("Buyer", BOLD)))
    result = written(original, ("Buyer", "Seller"), ("Term.", "Term. It lasts a year."))
    looks = [
        each.find(f".//{W}rPr")[0].tag
        for each in stories(result)["word/document.xml"].iter(f"{W}ins")
    ]
    assert looks == [f"{W}i", f"{W}b"]


@pytest.mark.parametrize(
    ("after", "wording", "expected"),
    [
        ("¶Tax", "New.", "2. Tax is due.\n\n3. New.\n\n4. Vendor may:"),
        ("¶Tax", "2A) New.", "2. Tax is due.\n\n3. 2A) New."),
        ("¶Tax", "(z) New.", "2. Tax is due.\n\n(z) New.\n\n3. Vendor may:"),
        ("¶Vendor may", "new;", "3. Vendor may:\n\n(a) new;\n\n(b) sell."),
        ("¶Signed", "New.", "Signed\n\nNew."),
    ],
)
def test_a_new_paragraph_is_numbered_as_fits_its_place(after, wording, expected):
    body = clause(PROSE) + clause("Tax is due.") + clause("Vendor may:") + clause("sell.", 1)
    original = docx(body + para("Signed"), numbering=NUMBERING)
    assert expected in accepted(written(original, (after, wording)))


def test_a_paragraph_after_a_heading_is_no_heading():
    heading = para(run("Data Protection", BOLD), properties='<w:pStyle w:val="Heading1"/>')
    original = docx(heading + para(PROSE, properties='<w:pStyle w:val="Body"/>'))
    _, new, body = in_full(resolved(written(original, ("¶Data", PROSE)), "Us", accept=True))[
        "word/document.xml"
    ]
    assert new == body


def with_margins():
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    ending = '<w:sectPr><w:footerReference r:id="footer"/></w:sectPr>'
    return docx(
        para("First.") + para(PROSE, note) + table(["Name", "Date"]) + para() + ending,
        footnotes=f'<w:footnote w:id="2">{para("Fees may rise.")}</w:footnote>',
        footer=para("Draft terms"),
    )


def test_notes_and_footers_are_changed_and_their_comments_stand_in_the_body():
    original = with_margins()
    end = len(read(original).text)
    result = written(
        original,
        ("may", "never", "No."),
        ("Draft", "Final", "Done."),
        TextChange(end, end, "Last."),
    )
    assert accepted(result).endswith("Name | Date\n\nLast.\n\nFees never rise.\n\nFinal terms")
    assert marked_up(result)[:2] == ["First.«»", f"{PROSE}«»"]
    assert comments(result) == [
        ("Us", "On the note “Fees may rise.”: No."),
        ("Us", "On the header or footer “Draft terms”: Done."),
    ]


def test_the_same_arguments_give_the_same_bytes_and_nothing_else_changes(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    anchors = '<w:commentRangeStart w:id="1"/>', '<w:commentRangeEnd w:id="1"/>'
    reference = '<w:r><w:commentReference w:id="1"/></w:r>'
    original = docx(
        para("Pay ", anchors[0], "in ninety", anchors[1], reference, " days."),
        comments=f'<w:comment w:id="1" {THEM}>{para("Our usual term.")}</w:comment>',
        styles="<!-- as they wrote it -->",
    )
    arguments = original, read(original), [change(original, "in ninety days", "now", "A <b>\nB")]
    result = with_tracked_changes(*arguments, author='R&D "Legal"', at=AT)
    assert result == with_tracked_changes(*arguments, author='R&D "Legal"', at=AT)
    assert comments(result) == [("Them", "Our usual term."), ('R&D "Legal"', "A <b>\nB")]
    assert b'w:date="2030-01-02T03:04:00Z"' in parts(result)["word/document.xml"]
    differing = {name for name, _ in parts(original).items() ^ parts(result).items()}
    assert differing == {"word/document.xml", "word/comments.xml"}
    assert not list(tmp_path.iterdir())

    with pytest.raises(CannotPlace, match="already says") as refused:
        same = change(original, "Pay", "Pay")
        with_tracked_changes(original, read(original), [*arguments[2], same], author="Us", at=AT)
    assert refused.value.index == 1


def test_a_strict_file_stays_strict():
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    files = {
        n: xml.replace(W[1:-1].encode(), strict) for n, xml in parts(docx(para(PROSE))).items()
    }
    original = archive(files)
    result = writer.write(original, PROSE, [change(original, "all", "none", "Why")], "Us", AT)
    assert read(result).text == PROSE.replace(" all", " none")
    assert not any(W[1:-1].encode() in xml for xml in parts(result).values())
    assert b"purl.oclc.org" in parts(result)["word/_rels/document.xml.rels"]


MERGED = '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>', "<w:tcPr><w:vMerge/></w:tcPr>"
CHOICE = '<w:ffData><w:ddList><w:listEntry w:val="never"/></w:ddList></w:ffData>'
REFUSALS = {
    "overlaps": (para("One two three."), ("two three", "x"), ("One two", "y")),
    "overlaps another": (para("One.") + para("Two."), ("One.\n\nTwo.", "x"), ("¶One", "y")),
    "outside": (para("One."), TextChange(2, 99, "x")),
    "no wording": (para("One."), TextChange(1, 1, " \x00")),
    "numbers this paragraph 1.": (clause("Fees are due."), ("1. Fees are due.", "7. Fees wait.")),
    "only an automatic number": (clause("Fees are due."), ("1.", "2.")),
    "not ordinary text": (para("We ", field("FORMDROPDOWN", "", CHOICE), " pay."), ("never", "do")),
    "one at a time": (table(["Fee", "A | B"]), ("Fee | A | B", "Fee | A | C")),
    "locked": (para("Pay ", control("late", '<w:lock w:val="contentLocked"/>')), ("late", "now")),
    "would not read as intended": (
        table(["Notice", MERGED[0] + para("30 days")], ["Cure", MERGED[1] + para()]),
        ("Notice | 30 days", "Notice | 60 days"),
    ),
}


@pytest.mark.parametrize(("reason", "case"), REFUSALS.items(), ids=REFUSALS)
def test_a_change_that_cannot_be_written_safely_is_refused_by_its_index(reason, case):
    body, *changes = case
    original = docx(para("Sound words.") + body, numbering=NUMBERING)
    with pytest.raises(CannotPlace, match=reason) as refused:
        written(original, ("Sound", "Good"), *changes)
    assert refused.value.index == len(changes)


def test_a_paragraph_is_not_added_to_a_note():
    with pytest.raises(CannotPlace, match="in the body"):
        written(with_margins(), ("¶Fees may", "New."))


def test_a_fault_in_the_writer_is_caught_by_reading_back(monkeypatch):
    original = docx(para("One two."))
    monkeypatch.setattr("paraph.reviews.redlines.writing.marking.Marker._cut", lambda *_: None)
    with pytest.raises(CannotPlace, match="would not read as intended"):
        written(original, ("two", "three"))


def test_a_file_with_macros_stays_one():
    types = '<Types><Override PartName="/word/document.xml" ContentType="macroEnabled"/></Types>'
    original = word(para(PROSE), {"[Content_Types].xml": types, "word/vbaProject.bin": b"\0\1"})
    result = parts(written(original, ("all", "none", "Why")))
    assert result["word/vbaProject.bin"] == b"\0\1"
    assert (
        b'"macroEnabled"/><Override PartName="/word/comments.xml"' in result["[Content_Types].xml"]
    )


def protected(edit, enforcement=1):
    setting = f'<w:documentProtection w:edit="{edit}" w:enforcement="{enforcement}"/>'
    return word(para(PROSE), settings=setting)


@pytest.mark.parametrize(
    ("original", "reason"),
    [
        (word(para(PROSE), {"_xmlsignatures/sig1.xml": "<s/>"}), "digitally signed"),
        (protected("readOnly"), "protected"),
        (word(para(PROSE), settings='<w:writeProtection w:hashValue="x"/>'), "protected"),
        (word(para("Other words.")), "does not read as"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_must_not_be_edited_is_refused_whole(original, reason):
    with pytest.raises(CannotTrack, match=f"{reason}.*list of changes"):
        writer.write(original, PROSE, [TextChange(0, 3, "A")], "Us", AT)


def test_a_caller_can_ask_whether_a_file_takes_tracked_changes():
    flat = flat_opc({"word/document.xml": parts(docx(para(PROSE)))["word/document.xml"].decode()})
    assert "not a DOCX" in why_not_tracked(flat.encode(), read(flat))
    assert "sample is protected" in why_not_tracked(protected("forms"), read(protected("forms")))
    assert why_not_tracked(protected("trackedChanges"), read(protected("forms"))) is None
    assert written(protected("readOnly", enforcement=0), ("all", "none"))
    with pytest.raises(InvalidInput, match="damaged"):
        why_not_tracked(protected("forms")[:200], read(protected("forms")))
