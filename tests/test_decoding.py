import codecs

import pytest

from paraph.decoding import decode

# The short ones, and those full of signs, look better to the library in some other encoding.
TEXTS = [
    "",
    "×",
    "\n# café\n",
    "Café",
    "£5 — ½",
    "§§ 1–3",
    "ÉTÉ À ZÜRICH",
    "t ±0.02.\n\n| | ",
    'home = "/srv/Müller"',
]


@pytest.mark.parametrize("text", [*TEXTS, "Łódź", "本协议受中华人民共和国法律管辖。", "☐ Yes ☒ No"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_never_taken_for_something_else(text, encoding):
    assert decode(text.encode(encoding)) == (text, None)


@pytest.mark.parametrize("text", TEXTS[1:])
def test_windows_1252_is_read_and_named(text):
    assert decode(text.encode("cp1252")) == (text, "cp1252")


@pytest.mark.parametrize("text", ["Terms", "`name`, `version`, `title`", "Le Café “Müller” paie."])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(text, encoding):
    assert decode(text.encode(encoding)) == (text, None)


def test_every_line_end_becomes_a_line_feed():
    assert decode(codecs.BOM_UTF8 + b"one\r\ntwo\r\rthree\r\r\nfour\n").text == (
        "one\ntwo\n\nthree\nfour\n"
    )


def test_binary_data_is_refused():
    with pytest.raises(UnicodeError):
        decode(bytes([*range(0x80, 0xA0), 0xD8, 0xD8]) * 30)
