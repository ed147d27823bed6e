import pytest

from paraph.reviews.documents.superscripts import raised
from paraph.reviews.documents.symbols import symbol
from tests.reviews.documents.samples import read


@pytest.mark.parametrize(
    ("font", "codes", "signs"),
    [
        ("Symbol", b"\xa3\xb3\xb1\xb4m\xb7 5", "≤≥±×μ• 5"),
        ("BCDEEE+SymbolMT", b"\xa3", "≤"),
        ("Symbol,Bold", b"\xb9", "≠"),
        ("Wingdings-Regular", b"o\xa8qx\xfd\xfe\xfb\xfc\xa7\xe0", "☐☐☐☒☒☒✗✓•→"),
        ("Wingdings 2", b"\xa3RTOP", "☐☒☒✗✓"),
        ("AAAAAA+Wingdings#202", b"\xa3", "☐"),
        ("Wingdings-2", b"R", "☒"),
        ("wingdings3", b'"}', "→•"),
        ("Webdings", b"acr", "✓☐✗"),
        ("ZapfDingbats", b"48ol", "✓✗☐●"),
        ("ZaDb", b"4", "✓"),
    ],
)
def test_a_symbol_font_gives_its_real_signs(font, codes, signs):
    assert "".join(symbol(font, code) for code in codes) == signs
    assert "".join(symbol(font, 0xF000 + code) for code in codes) == signs


@pytest.mark.parametrize(
    ("font", "code"),
    [("Arial", 0xA3), ("Segoe UI Symbol", 0xA3), ("OpenSymbol", 0x61), ("Symbol", 0x2264)],
)
def test_other_characters_are_themselves(font, code):
    assert symbol(font, code) is None


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("within 72^1^ hours", "within 72 hours"),
        ("within 72^1 ^hours", "within 72 hours"),
        ("within 72^12^hours", "within 72 hours"),
        ("within 10^1^ days", "within 10 days"),
        ("within 2^3^ days", "within 2 days"),
        ("30^(a)^ days", "30 days"),
        ("30 days^1, 2^.", "30 days."),
        ("30 days^4.^ Then", "30 days. Then"),
        ("5%^†^ a year", "5% a year"),
        ("^2^30 days", "30 days"),
        ("a cap of $5m^2^", "a cap of $5m"),
        ("the term^2^", "the term"),
        ("the 1^st^ day", "the 1st day"),
        ("40 m^2^ of floor", "40 m² of floor"),
        ("10^6^ calls", "10⁶ calls"),
        ("10^-3^ errors", "10⁻³ errors"),
        ("Acme^TM^ tools", "Acme™ tools"),
        ("Acme^®^ tools", "Acme® tools"),
        ("$19^99^ a month", "$19⁹⁹ a month"),
        ("1^1^/2 percent", "1¹/2 percent"),
        ("M^c^Donald", "McDonald"),
        ("is ^not^ liable", "is not liable"),
        ("72^2026 only^", "72 2026 only"),
        ("^30^", "30"),
        ("within ^30^ days", "within 30 days"),
    ],
)
def test_raised_text_never_joins_a_figure(marked, shown):
    before, text, after = marked.split("^")
    assert before + raised(before, text, after) + after == shown


@pytest.mark.parametrize(
    ("wrapped", "suffix"), [("{}", ".txt"), ("{}", ".md"), ("<p>{}</p>", ".html")]
)
def test_a_typed_footnote_mark_is_dropped_in_any_format(wrapped, suffix):
    document = read(wrapped.format("Report in 72¹ hours ² on all 40 m².⁽³⁾"), suffix)
    assert (document.text, document.unsure) == ("Report in 72 hours on all 40 m².", ())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Pay in 10² days.", "Pay in 10² days."),
        ("Uptime is \uf0b3 99%.", "Uptime is \ufffd 99%."),
        ("\uf0b3 99% is the uptime.", "\ufffd 99% is the uptime."),
        ("\uf06f Staff may copy.", "\ufffd Staff may copy."),
    ],
)
def test_an_unclear_sign_puts_its_paragraph_in_doubt(typed, shown):
    document = read(f"Plans are secret.\n\n{typed}")
    assert document.text == f"Plans are secret.\n\n{shown}"
    [unsure] = document.unsure
    assert unsure.start >= len("Plans are secret.")
    assert "original" in unsure.reason


def test_a_bullet_from_an_unknown_font_is_still_a_bullet():
    document = read("\uf0b7 30 days.\n\n\uf0e8 Plans are secret.")
    assert (document.text, document.unsure) == ("• 30 days.\n\n• Plans are secret.", ())
