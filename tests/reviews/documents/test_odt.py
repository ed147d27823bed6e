"""OpenDocument text, zipped or flat, is read as a person sees it."""

import pytest

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.office_samples import doubted, fodt, odt, printed, texts
from tests.reviews.documents.samples import archive, read


def style(name, properties, family="text", kind="text", parent=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" '
        f'style:parent-style-name="{parent}"><style:{kind}-properties {properties}/></style:style>'
    )


STYLES = "".join(
    [
        style("struck", 'style:text-line-through-style="solid"'),
        style("unstruck", 'style:text-line-through-style="none"'),
        style("hidden", 'text:display="none"'),
        style("white", 'fo:color="#ffffff"'),
        style("raised", 'style:text-position="33% 58%"'),
        style("symbol", 'fo:font-family="Symbol"'),
        style("old", 'style:text-line-through-style="solid"', "paragraph"),
        style("older", 'fo:font-weight="bold"', "paragraph", parent="old"),
        style("dark", 'fo:background-color="#000080"', "table-cell", "table-cell"),
        style("over", 'style:wrap="run-through"', "graphic", "graphic"),
        style("beside", 'style:wrap="parallel"', "graphic", "graphic"),
        '<text:list-style style:name="L">'
        '<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>'
        '<text:list-level-style-number text:level="2" style:num-format="a" '
        'text:display-levels="2"/>'
        '<text:list-level-style-bullet text:level="3" text:bullet-char="☐"/></text:list-style>'
        '<text:outline-style><text:outline-level-style text:level="1" style:num-format="I" '
        'style:num-prefix="Article "/></text:outline-style>',
    ]
)


def p(text, name=""):
    return f'<text:p text:style-name="{name}">{text}</text:p>'


def span(name, text):
    return f'<text:span text:style-name="{name}">{text}</text:span>'


def listed(*items, settings=""):
    inner = "".join(f"<text:list-item>{item}</text:list-item>" for item in items)
    return f'<text:list text:style-name="L" {settings}>{inner}</text:list>'


def mark(kind, *parameters):
    inner = "".join(f'<field:param field:name="{k}" field:value="{v}"/>' for k, v in parameters)
    kind = f"vnd.oasis.opendocument.field.{kind}"
    return (
        f'<field:fieldmark text:name="{parameters}" field:type="{kind}">{inner}</field:fieldmark>'
    )


def control(kind, settings, inner="", before="", after=""):
    forms = f'<form:{kind} form:id="c" {settings}>{inner}</form:{kind}>'
    shape = '<draw:control text:anchor-type="as-char" draw:control="c"/>'
    return f"<office:forms><form:form>{forms}</form:form></office:forms>" + p(
        before + shape + after
    )


def table(*rows):
    cells = ("".join(c if c.startswith("<table:") else cell(c) for c in row) for row in rows)
    inner = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    columns = '<table:table-column table:number-columns-repeated="3"/>'
    return f"<table:table>{columns}{inner}</table:table>"


def cell(text, settings=""):
    return f"<table:table-cell {settings}>{p(text)}</table:table-cell>"


def frame(inner):
    size = 'svg:width="15cm" svg:height="1.2cm"'
    return f'<draw:frame text:anchor-type="as-char" {size}>{inner}</draw:frame>'


ENTRIES = [("Dropdown_ListEntry", "may"), ("Dropdown_ListEntry", "must not")]
NOTE = (
    "<text:note><text:note-citation>1</text:note-citation>"
    f"<text:note-body>{p('Working hours.')}</text:note-body></text:note>"
)
DELETION = (
    '<text:tracked-changes><text:changed-region text:id="d">'
    f"<text:deletion>{p('ten')}</text:deletion></text:changed-region></text:tracked-changes>"
)
READINGS = {
    p(
        mark("FORMCHECKBOX", ("Checkbox_Checked", "true"))
        + f"Audits<text:line-break/>{mark('FORMCHECKBOX')}Visits"
    ): "☒ Audits|☐ Visits",
    p(f"It {mark('FORMDROPDOWN', *ENTRIES, ('Dropdown_Selected', 1))} sell."): "It must not sell.",
    control("checkbox", 'form:label="Audits" form:current-state="checked"'): "☒ Audits",
    control("radio", "", after="Visits"): "☐ Visits",
    control("text", 'form:current-value="45 days"', before="Pay in", after="."): "Pay in 45 days.",
    control(
        "listbox",
        "",
        '<form:option form:label="Texas"/>'
        '<form:option form:label="Ohio" form:current-selected="true"/>',
    ): "Ohio",
    p(f"Uptime<text:s/>{span('symbol', chr(0xF0B3))}<text:tab/>99%"): "Uptime ≥ 99%",
    p(f"In 72{span('raised', 1)} hours, 40 m{span('raised', 2)}"): "In 72 hours, 40 m²",
    p(f"In 72{NOTE} hours."): "In 72 hours.|Working hours.",
    p(
        f"Six{span('struck', ' old' + NOTE)}{span('hidden', ' odd')}{span('white', ' pale')}."
    ): "Six.",
    p(f"Gone {span('unstruck', 'Restored')}", "older"): "Restored",
    DELETION + p('In <text:change text:change-id="d"/>six days'): "In six days",
    DELETION
    + p('In <text:change-start text:change-id="d"/>ten<text:change-end text:change-id="d"/>six'): (
        "In six"
    ),
    p(f"Kept.<office:annotation>{p('Why?')}</office:annotation>"): "Kept.",
    p("Kept.") + f'<text:section text:display="none">{p("Gone.")}</text:section>': "Kept.",
    p("Kept.") + p('Gone.<text:hidden-paragraph text:is-hidden="true"/>'): "Kept.",
    listed(p("One") + p("More") + listed(p("Sub"), p("Sub") + listed(p("Box"))))
    + listed(listed(p("Sub")), p("Two"), settings='text:continue-numbering="true"')
    + listed(p("Anew")): "1. One|More|1.a Sub|1.b Sub|☐ Box|1.c Sub|2. Two|1. Anew",
    '<text:h text:outline-level="1">Fees</text:h>' * 2: "Article I Fees|Article II Fees",
    p("Clause." + frame(f"<draw:text-box>{p('A rider.')}</draw:text-box>")): "Clause.|A rider.",
}


@pytest.mark.parametrize("make", [odt, fodt])
@pytest.mark.parametrize("body", READINGS, ids=READINGS.values())
def test_reading(make, body):
    document = read(make(body, STYLES))
    assert (document.format, texts(document)) == ("odt", READINGS[body].split("|"))
    assert not document.unsure and not document.partly_unread


def test_a_mark_keeps_its_column_after_empty_and_merged_cells():
    covered = "<table:covered-table-cell/>"
    body = table(
        [cell(span("white", "Question"), 'table:style-name="dark"'), "Yes", "No"],
        ["Is it encrypted?", "", cell("X", 'table:number-rows-spanned="2"')],
        [cell("Is it tested?", 'table:number-columns-spanned="2"'), covered, covered],
    )
    assert texts(read(odt(body, STYLES))) == [
        "Question | Yes | No",
        "Is it encrypted? | No: X",
        "Is it tested? | No: X",
    ]


def test_only_the_headers_that_a_page_has_are_read():
    masters = "".join(
        f'<style:master-page style:name="{name}"><style:header>{p(name)}</style:header>'
        f"<style:footer>{p('Page 1')}</style:footer></style:master-page>"
        for name in ("Unused", "Standard")
    )
    assert texts(read(fodt(p("Body"), masters=masters))) == ["Body", "Standard"]


SIZE = 'svg:width="5cm" svg:height="0.3cm"'
LINE = '<draw:line svg:x1="0cm" svg:x2="5cm" svg:y1="0.2cm" svg:y2="0.2cm"/>'


@pytest.mark.parametrize(
    ("clause", "in_doubt"),
    [
        (p(f'<draw:rect draw:style-name="over" {SIZE}/>Second clause.'), True),
        (p(f"{LINE}Second clause."), True),
        (table(["Second clause.", "", LINE]), True),
        (control("checkbox", 'form:state="checked"', after="Second clause."), True),
        (f'<text:section text:display="condition">{p("Second clause.")}</text:section>', True),
        (p(f'<draw:rect draw:style-name="beside" {SIZE}/>Second clause.'), False),
    ],
)
def test_what_may_cover_strike_or_tick_a_clause_puts_it_in_doubt(clause, in_doubt):
    document = read(odt(p("First clause.") + clause + p("Third clause."), STYLES))
    assert doubted(document) == ["Second clause"] * in_doubt


@pytest.mark.parametrize(
    "part",
    [
        p(frame('<draw:object xlink:href="./Object 1"/><draw:image xlink:href="copy.png"/>')),
        p(frame('<draw:image xlink:href="https://example.invalid/clause.png"/>')),
        '<text:section><text:section-source xlink:href="../terms.odt"/></text:section>',
    ],
)
def test_what_cannot_be_read_blocks_absence(part):
    assert read(odt(p("Clause.") + part)).unread_objects == 1


def test_a_shape_on_a_later_page_reaches_that_page():
    cover = f'<draw:rect text:anchor-type="page" text:anchor-page-number="3" {SIZE}/>'
    clauses = "".join(p(f"Clause {number}.") for number in range(400))
    in_doubt = doubted(read(odt(cover + clauses)))
    assert "Clause 120" in in_doubt and "Clause 399" not in in_doubt


def test_a_clause_pasted_as_a_picture_is_read():
    clause = "The Vendor shall keep records for seven years."
    body = p("Terms." + frame('<draw:image xlink:href="Pictures/a.png"/>'))
    assert texts(read(odt(body, files={"Pictures/a.png": printed(clause)}))) == ["Terms.", clause]


def test_a_part_that_packs_tightly_is_no_reason_to_refuse():
    assert read(odt(p("Clause."), files={"blank.bmp": bytes(limits.MEGABYTE)})).text == "Clause."


def test_a_flat_file_in_another_encoding_reads_the_same():
    source = fodt(p("Zoë’s fee")).decode()
    for encoding in ("UTF-16", "windows-1252"):
        assert read(source.replace("UTF-8", encoding).encode(encoding)).text == "Zoë’s fee"


REFUSED = {
    "locked with": odt("", files={"META-INF/manifest.xml": "<m><encryption-data/></m>"}),
    "with a password": archive({"mimetype": "", "encrypted-package": "?"}),
    "damaged ODT": fodt(p("Clause."))[:-20],
    "is a damaged": archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": '<!DOCTYPE a [<!ENTITY x "not">]><a><body><text>&x;</text></body></a>',
        }
    ),
    "ODS.*XLSX": archive({"mimetype": "opendocument.spreadsheet", "content.xml": ""}),
    "not a text": fodt("").replace(b"office:text", b"office:spreadsheet"),
    "too many cells": odt(table(*[[cell("a", 'table:number-columns-repeated="999999"')]] * 9)),
    "MB unpacked": odt(p("Clause."), files={"padding": bytes(2 * limits.MEGABYTE)}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(monkeypatch, message):
    monkeypatch.setattr(limits, "CELLS", 1000)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(Unreadable, match=message):
        read(REFUSED[message])
