import pytest

from tests.reviews.documents.test_markup import html
from tests.reviews.documents.test_plain_text import ANSWERS, doubted, paragraphs

OPTIONS = ["☐ Records are kept.", "☒ Records are deleted."]
FRAME = "display:inline-block;width:12px;height:12px;border:1px solid #000"


@pytest.mark.parametrize(
    ("option", "off", "on", "style"),
    [
        ("<p><input type=checkbox {}>{}</p>", "", "checked", ""),
        ("<INPUT TYPE=Radio NAME=a {}> {}<br>", "checked", "CHECKED", ""),
        ("<p><label>{1} <input type=checkbox {0}></label></p>", "", "checked", ""),
        ("<p><label for='{1}'>{1}</label> <input id='{1}' type=radio {0}></p>", "", "checked", ""),
        ("<div><input type=checkbox {}><div>{}</div></div>", "", "checked", ""),
        ("<ul><li><input type=checkbox disabled {}> {}</ul>", "", "checked", ""),
        ("<table><tr><td><input type=checkbox {}><td>{}</table>", "", "checked", ""),
        (
            "<label><input type=checkbox {}><span class=mark></span>{}</label>",
            "",
            "checked",
            f"label {{display:block}} input {{opacity:0}} .mark {{{FRAME};position:absolute;"
            "top:0;background:#eee} :checked ~ .mark::after {content:''}",
        ),
        ("<p><span role=checkbox aria-checked={}><b>✓</b></span> {}</p>", "false", "true", ""),
        ("<p><button role=switch aria-checked={}></button>{}</p>", "false", "true", ""),
        (
            "<p><span role=radio aria-checked={}>☐</span>"
            "<input type=radio aria-hidden=true hidden><b></b>{}",
            "false",
            "true",
            "",
        ),
        (
            "<p><label>{1}<input type=radio hidden {0}><i class=m></i></label>",
            "",
            "checked",
            f".m{{{FRAME}}}",
        ),
        ("<p><input size=1 value='{}'> {}</p>", "", "X", ""),
        ("<div role=radio aria-checked={}>{}</div>", "false", "true", ""),
        ("<p class={}>{}</p>", "a", "b", r".a:before{content:'\2610'} .b::before{content:'☒ '}"),
        ("<p class={}>{}</p>", "a", "b", r".a:before{content:'\f096'} .b:before{content:'\f046'}"),
        ("<p><i class='fa fa-{}'></i> {}</p>", "square-o", "check-square-o", ""),
        ("<p><i class='bi bi-{}'></i> {}</p>", "square", "check2-square", ""),
        ("<p><i class=material-icons>{}</i> {}</p>", "check_box_outline_blank", "check_box", ""),
        (f"<p><span style='{FRAME}'>{{}}</span> {{}}</p>", "", "X", ""),
        ("<p><span style='border:1px solid'>{}</span> {}</p>", "&nbsp;&nbsp;", "x", ""),
        ("<p><span class='b {}'></span>{}</p>", "", "f", f".b{{{FRAME}}} .f{{background:#000}}"),
        (
            "<p><span class='b {}'></span>{}</p>",
            "",
            "f",
            f".b{{{FRAME}}} .f::after{{content:'✓'}}",
        ),
        (
            "<ul><li class={}>{}</ul>",
            "a",
            "checked",
            f"li::before{{content:'';{FRAME}}} .checked::before{{background:teal}}",
        ),
        ("<ul><li style=\"list-style-type:'{} '\">{}</ul>", "☐", "☒", ""),
        ("<ul><li style='list-style-image:url({}.png)'>{}</ul>", "unchecked", "checked", ""),
        ("<ul class=inline-task-list><li class='{}'>{}</ul>", "", "checked", ""),
        ("<p><img src=a.gif width=13 height=13 alt={}> {}</p>", "Unchecked", "Checked", ""),
        ("<p><img src=img/checkbox_{}.png> {}</p>", "off", "on", ""),
        (
            "<p><svg width=16 height=16 class='lucide lucide-{}'></svg>{}",
            "square",
            "square-check",
            "",
        ),
        ("<p><font face=Wingdings>{}</font> {}</p>", "¨", "þ", ""),
        ("<p><span style='font-family:\"Wingdings 2\"'>{}</span> {}</p>", "£", "T", ""),
    ],
)
def test_a_box_shows_its_state(option, off, on, style):
    body = option.format(off, "Records are kept.") + option.format(on, "Records are deleted.")
    document = html(body, style)
    assert (paragraphs(document), document.unsure) == (OPTIONS, ())


@pytest.mark.parametrize(
    "drawing",
    [
        "<img src=image003.png width=14 height=14>",
        "<svg width=14 height=14><rect width=12 height=12 /></svg>",
        "<span role=checkbox aria-checked=mixed></span>",
        f"<span style='{FRAME};background:silver'></span>",
        "<span class=checkbox></span>",
    ],
)
@pytest.mark.parametrize("place", ["<p>{} {}</p>", "<table><tr><td>{1}<td>{0}</table>"])
def test_a_box_whose_state_is_unclear_puts_its_words_in_doubt(drawing, place):
    document = html("<p>Terms.</p>" + place.format(drawing, "Records are kept.") + "<p>End.")
    assert doubted(document) == ["Records are kept"]


@pytest.mark.parametrize(
    ("body", "style"),
    [
        ("<p><img src=bullet.gif width=10 height=10> Records are kept.", ""),
        ("<p><i class='fa fa-envelope'></i> Records are kept.", ""),
        ("<p>Records are kept.", "p::before{content:'';width:6px;height:6px;background:#000}"),
        ("<p style='border:1px solid'>&nbsp;</p><p>Records are kept.", ""),
        ("<p><input type=checkbox> <s>Records are sold.</s><p>Records are kept.", ""),
        ("<p>Records are kept.<input type=hidden value=a><input type=submit value=Send>", ""),
        ("<p>Records are kept.<input placeholder='For ever'><button>Send</button>", ""),
    ],
)
def test_ornaments_and_buttons_give_nothing(body, style):
    document = html(body, style)
    assert (document.text, document.unsure) == ("Records are kept.", ())


@pytest.mark.parametrize(
    ("control", "shown"),
    [
        ("<select><option>10<option selected>30</select>", "30"),
        ("<select><optgroup label=A><option>30<option>10</select>", "30"),
        ("<select><option disabled>10<option>30</select>", "30"),
        ("<select multiple><option selected>5<option>9<option selected>30</select>", "5, 30"),
        ("<input type=number value=30>", "30"),
        ("<input value=30 list=a><datalist id=a><option>10</datalist>", "30"),
        ("<input type=date value=2026-03-01>", "2026-03-01"),
        ("<textarea>thirty</textarea>", "thirty"),
        ("<button role=combobox>30</button>", "30"),
    ],
)
def test_a_control_gives_what_it_shows(control, shown):
    document = html(f"<p>The days to pay are{control}.</p>")
    assert (document.text, document.unsure) == (f"The days to pay are {shown}.", ())


@pytest.mark.parametrize("prompt", ["<option>Choose an item.", "<option value=''>", "<option>--"])
def test_a_list_with_nothing_chosen_is_a_blank_in_doubt(prompt):
    document = html(f"<p>Staff <select>{prompt}<option>may</select> copy.</p>")
    assert doubted(document) == ["Staff ____ copy"]


@pytest.mark.parametrize(
    "table",
    [
        "<table><tr><th>Question<th>Yes<th>No<tr><td>{}<td>X<td><tr><td>{}<td>&nbsp;<td>X</table>",
        "<table><tr><th colspan=2>Question<th>Yes<th>No<tr><td rowspan=2><td>{}<td>X<td>"
        "<tr><td>{}<td><td>X</table>",
        "<table><tr><th>Question<th colspan=2>Yes<th colspan=2>No<tr><td>{}<td><td>X<td><td>"
        "<tr><td>{}<td><td><td><td>X</table>",
        "<table><tr><td><table><tr><th>Question<th>Yes<th>No<tr><td>{}<td>X<td>"
        "<tr><td>{}<td style='display:none'>9<td><td>X</table></table>",
        "<div><div><b>Question</b><b>Yes</b><!-- a --><b>No</b></div>"
        "<div><p>{}</p><p>X</p><p></p></div>"
        "<div><p>{}</p><p></p><p>X</p></div></div>",
        "<div style='display:grid;grid-template-columns:4fr repeat(2, 1fr)'>"
        "<p>Question<p>Yes<p>No<p>{}<p>X<p><p>{}<p><p>X</div>",
    ],
    ids=["plain", "spans", "spacers", "nested", "flex", "grid"],
)
def test_a_mark_in_a_table_keeps_its_heading(table):
    document = html(table.format("Are the records encrypted?", "Are the records sold to others?"))
    assert (paragraphs(document), document.unsure) == (ANSWERS, ())


def test_a_caption_and_text_after_a_table_stay_in_their_places():
    document = html("<table><caption>Fees</caption><tr><td>Term<td>Two years</table>Agreed.")
    assert paragraphs(document) == ["Fees", "Term | Two years", "Agreed."]


def test_a_box_in_a_block_after_its_words_does_not_pass_to_the_next_words():
    row = "<div><div>Records are {}.</div><div><input type=checkbox {}></div></div>"
    document = html(row.format("kept", "") + row.format("deleted", "checked") + "<p>End.")
    assert paragraphs(document) == ["Records are kept. ☐", "Records are deleted. ☒", "End."]


def test_a_cross_on_an_underlined_blank_is_a_tick():
    document = html("<p><u>&nbsp;&nbsp;&nbsp;</u> Records are kept.<p><u> X </u> They are not.")
    assert paragraphs(document) == ["___ Records are kept.", "_X_ They are not."]


def test_a_mark_that_is_in_no_table_puts_its_question_in_doubt():
    document = html("<div>Are the records sold to others?</div><div class=c3>X</div>")
    assert doubted(document) == ["Are the records sold to others"]
