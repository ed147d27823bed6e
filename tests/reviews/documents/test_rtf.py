"""RTF is read as a person sees it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.office_samples import doubted, printed, rtf, texts
from tests.reviews.documents.samples import read
from tests.reviews.documents.test_fuzz import check, fuzz


def field(instruction, result=""):
    return rf"{{\field{{\*\fldinst {{\fs20 {instruction} }}}}{{\fldrslt {result}}}}}"


def box(settings):
    return field(rf"FORMCHECKBOX {{\*\formfield{{\fftype1{settings}{{\*\ffname Check1}}}}}}")


def choice(settings):
    return field(rf"FORMDROPDOWN {{\*\formfield{{{settings}{{\*\ffl may}}{{\*\ffl must not}}}}}}")


def row(*cells, edges=(3000, 4000, 5000)):
    """Each edge may come with the settings of its cell, as a pair."""
    pairs = [each if isinstance(each, tuple) else ("", each) for each in edges]
    layout = "".join(rf"{settings}\cellx{edge}" for settings, edge in pairs)
    return (
        rf"\trowd{layout}" + "".join(rf"\pard\intbl {cell}\cell" for cell in cells) + r"\row\pard "
    )


def shape(place, inside="", **properties):
    listed = "".join(rf"{{\sp{{\sn {name}}}{{\sv {value}}}}}" for name, value in properties.items())
    return rf"{{\shp{{\*\shpinst{place}{listed}{inside}}}{{\shprslt Repeated}}}}"


READINGS = {
    box(r"\ffres1") + r"Audits\line" + box(r"\ffres0\ffdefres1") + "Visits": "☒ Audits|☐ Visits",
    box(r"\ffres25\ffdefres1") + " Yes " + box(r"\ffres25") + " No": "☒ Yes ☐ No",
    "It " + choice(r"\ffres1\ffdefres0") + " sell.": "It must not sell.",
    "It " + choice(r"\ffres25\ffdefres0") + " sell.": "It may sell.",
    "Pay in " + field("FORMTEXT", "45") + " days.": "Pay in 45 days.",
    r"Uptime {\f1\'b3} 99%, {\f1\u-3933\'3f} 2 faults": "Uptime ≥ 99%, ≤ 2 faults",
    "Uptime " + field(r'SYMBOL 179 \\f "Symbol" \\s 10') + " 99%": "Uptime ≥ 99%",
    r"{\f2\'fe}Audits {\f2 o}Visits": "☒ Audits ☐ Visits",
    field(r"MACROBUTTON Toggle {\f2\'a8}") + " Visits": "☐ Visits",
    r"In 72{\super 1} hours, 40 m{\super 2}, the 1\super st\nosupersub  day": (
        "In 72 hours, 40 m², the 1st day"
    ),
    r"In 72{\super\chftn{\footnote{\super\chftn} Working hours.}} hours.": (
        "In 72 hours.|Working hours."
    ),
    r"In {\deleted ten}{\revised six} days{\deleted\par}  at most.": "In six days at most.",
    r"In \strike ten \strike0 six{\striked1  long}{\v  odd}{\fs2  wee} days": "In six days",
    r"Six{\cf2  white}{\highlight1  blacked} {\cf2\chcbpat3 blue} days": "Six blue days",
    r"{\cf1\chshdng0\chcfpat1\chcbpat1 Not shaded}": "Not shaded",
    r"{\v " + box(r"\ffres1") + r"{\footnote Gone.}}Kept.": "Kept.",
    r"Kept.{\*\unknown Gone}{\*\atnauthor A}{\*\annotation Gone}{\info{\title Gone}}": "Kept.",
    r"{\listtext 7.1\tab}Term\par{\listtext\tab}Title\par{\pntext\f1\'b7\tab}Item": (
        "7.1 Term|Title|• Item"
    ),
    r"Zo\'eb \u321?\uc2\u243\'3f\'3fd {\f3\'e4\'e0} {\f4\'83A} \uc0\u-10179\u-8704 \{a\}": (
        "Zoë Łód да ア 😀{a}"
    ),
    r"{\upr{Lodz}{\*\ud{\u321?odz}}} \ldblquote non\_stop\rdblquote": "Łodz “non-stop”",
    "Caf\xe9 \x93ter\r\nms\x94\\\nNext": "Café “terms”|Next",
    r"Kept.{\*\blob\bin3 }}{} Too.": "Kept. Too.",
    r"Body{\header Draft\par}{\headerf Off\par}{\footer Page \chpgn\par}": "Body|Draft",
    r"\titlepg Body{\headerf First\par}": "Body|First",
}


@pytest.mark.parametrize("body", READINGS)
def test_reading(body):
    document = read(rtf(body))
    assert (document.format, texts(document)) == ("rtf", READINGS[body].split("|"))
    assert not document.unsure and not document.partly_unread


def test_what_is_left_out_is_warned_of():
    body = r"Kept{\strike  old}{\v  secret}{\deleted  cut}{\*\annotation Why?}"
    tracked, comments, struck, hidden = read(rtf(body)).warnings
    assert "tracked changes" in tracked and "1 comment" in comments
    assert struck.endswith("“old”") and hidden.endswith("“secret”")


def test_a_style_strikes_or_hides_its_text():
    styles = r"{\stylesheet{\s1\strike Old;}{\s2\sbasedon1 Older;}{\*\cs3\v Secret;}}"
    body = r"\s2 Gone {\strike0 Restored}\par\pard Kept{\cs3  hidden}"
    assert texts(read(rtf(body, styles))) == ["Restored", "Kept"]


def test_list_numbers_are_counted_where_the_file_does_not_spell_them():
    lists = (
        r"{\*\listtable{\list{\listlevel\levelnfc0\levelstartat3{\leveltext\'02\'00.;}}"
        r"{\listlevel\levelnfc4{\leveltext\'03(\'01);}}"
        r"{\listlevel\levelnfc23{\leveltext\'01\u-3928 ?;}\f2}\listid9}}"
        r"{\*\listoverridetable{\listoverride\listid9\ls1}}"
    )
    body = "".join(rf"\ls1\ilvl{depth} Item\par" for depth in (0, 1, 1, 2, 0, 1))
    labels = [text.split()[0] for text in texts(read(rtf(body, lists)))]
    assert labels == ["3.", "(a)", "(b)", "☐", "4.", "(a)"]


def test_a_mark_keeps_its_column_after_empty_and_merged_cells():
    dark = ((r"\clcbpat3", 3000), 4000, 5000)
    table = row(r"{\cf2 Question}", "Yes", "No", edges=dark) + row("Is it encrypted?", "", "X")
    table += row("Is it tested?", "X", edges=(4000, 5000))
    assert texts(read(rtf(table + "After."))) == [
        "Question | Yes | No",
        "Is it encrypted? | No: X",
        "Is it tested? | No: X",
        "After.",
    ]


def test_an_answer_that_is_merged_downward_is_given_to_each_row():
    table = row("Is it encrypted?", "No", edges=(3000, (r"\clvmgf", 4000)))
    table += row("Is it tested?", "", edges=(3000, (r"\clvmrg", 4000)))
    assert texts(read(rtf(table))) == ["Is it encrypted? | No", "Is it tested? | No"]


OVER = r"\shpleft0\shpright3000\shptop20\shpbottom200"


@pytest.mark.parametrize(
    ("drawing", "in_doubt"),
    [
        (shape(OVER + r"\shpwr3", shapeType=1), True),
        (shape(OVER + r"\shpwr3\shpfblwtxt1", shapeType=20), True),
        (r"{\*\do\dobypara\dpline\dpy100\dpxsize3000}", True),
        (r"{\pict\pngblip\picwgoal200\pichgoal200 89504e47}", True),
        (field("FORMCHECKBOX"), True),
        (r"{\f5 x}", True),
        (shape(OVER + r"\shpwr3\shpfblwtxt1", shapeType=1), False),
        (shape(OVER + r"\shpwr2", shapeType=1), False),
    ],
)
def test_what_may_cover_strike_or_tick_a_clause_puts_it_in_doubt(drawing, in_doubt):
    document = read(rtf(rf"First clause.\par {drawing} Second clause.\par Third clause."))
    assert doubted(document) == ["Second clause"] * in_doubt


def test_a_text_box_is_read_once():
    rider = shape(OVER + r"\shpwr2", r"{\shptxt\cf2 A rider.\par}", fillColor=0)
    assert texts(read(rtf(rider + "Clause."))) == ["Clause.", "A rider."]


@pytest.mark.parametrize(
    "part",
    [
        r"{\object\objemb{\*\objclass Excel.Sheet.12}{\*\objdata 00}{\result{\pict 00}}}",
        r"{\pict\wmetafile8\picwgoal9000\pichgoal2000 0100}",
        field('INCLUDETEXT "terms.docx"'),
    ],
)
def test_what_cannot_be_read_blocks_absence(part):
    assert read(rtf("Clause." + part)).unread_objects == 1


def test_a_clause_pasted_as_a_picture_is_read():
    clause = "The Vendor shall keep records for seven years."
    picture = rf"{{\pict\pngblip\picwgoal9000\pichgoal720 {printed(clause).hex()}}}"
    document = read(rtf(rf"Terms.{{\*\shppict{picture}}}{{\nonshppict{picture}}}"))
    assert texts(document) == ["Terms.", clause]
    assert document.recognised


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_that_an_editor_saved_again_reads_the_same(encoding, line_end):
    source = "{\\rtf1\\ansi\nZoë’s fee\\par\nis \\'805.}\n".replace("\n", line_end)
    assert texts(read(source.encode(encoding))) == ["Zoë’s fee", "is €5."]


def test_the_declared_code_page_is_used():
    assert read(b"{\\rtf1\\ansi\\ansicpg1250 \\'a3\xf3d\\'9f}").text == "Łódź"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(rtf("Pay in 300 days.")[:-8], "cut off"), (rtf("Pay.}More terms."), "after its end")],
)
def test_a_damaged_file_is_wholly_in_doubt(data, cause):
    document = read(data)
    assert cause in document.warnings[0]
    assert document.partly_unread and doubted(document) == [""]


def test_endless_nesting_is_refused():
    with pytest.raises(Unreadable, match="nested too deeply"):
        read(rtf("{" * 100_000))


WORDS = "par cell row nestcell nestrow trowd cellx intbl itap u uc bin f cf fs ls ilvl clvmrg super"
GROUPS = "field fldinst fldrslt footnote header shp shpinst shptxt pict object listtext fonttbl do"
PIECES = st.one_of(
    st.builds(r"\{}{} ".format, st.sampled_from(WORDS.split()), st.sampled_from(["", 0, 2, -9999])),
    st.sampled_from(GROUPS.split()).map(lambda name: rf"{{\{name} "),
    st.sampled_from(["{", "}", "}", "Terms. ", r"\'", r"\'9d", "\\", r"\u55357?", "SYMBOL 1"]),
)


@fuzz
@given(st.lists(PIECES, max_size=40))
def test_any_file_gives_a_sound_document_or_a_refusal(pieces):
    check(rtf("".join(pieces)))
