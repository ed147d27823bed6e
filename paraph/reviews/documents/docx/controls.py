"""Put in each content control what Word shows there, so that it reads as ordinary runs."""

import re
from functools import cached_property

from lxml import etree

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.fields import BLANK, NOT_FILLED_IN, PROMPT
from paraph.reviews.documents.docx.package import Package, W, children, is_on, value
from paraph.reviews.documents.elements import Element, local_name
from paraph.reviews.documents.extraction import TICKED, UNTICKED, Omissions, OverLimit, Unreadable

SHOWN = "{urn:paraph}shown"
"""A child of a run whose text is final, whatever the run's font is."""
DOUBT = "{urn:paraph}doubt"
"""A child of a run whose text is a reason to doubt the paragraph."""

_PLACEHOLDER = "Placeholder text"
_TWO_VALUES = (
    "A form control here holds one value and displays another, so programs may differ in which "
    "they show. Check it in Word."
)
_CONTENT = (f"{W}t", f"{W}sym")
_BOXES = {"☒": True, "☑": True, "☐": False, "□": False}
_PREFIX = re.compile(r"""xmlns:(\w{1,40})=['"]([^'"]{1,300})['"]""")
# Word writes only such paths. Any other could be made to run for a long time.
_PLAIN_PATH = re.compile(r"(?:/@?[\w.:-]+(?:\[\d+\])?)+")


class Controls:
    def __init__(self, package: Package, omissions: Omissions) -> None:
        self._package, self._omissions = package, omissions

    def settle(self, part: Element) -> None:
        for control in list(part.iter(f"{W}sdt")):
            properties, content = control.find(f"{W}sdtPr"), control.find(f"{W}sdtContent")
            if properties is not None:
                if content is None:
                    content = etree.SubElement(control, f"{W}sdtContent")
                self._settle({local_name(child): child for child in properties}, content)

    def _settle(self, settings: dict[str, Element], content: Element) -> None:
        listing = settings.get("dropDownList", settings.get("comboBox"))
        if listing is None and not settings.keys() & {"checkbox", "dataBinding", "showingPlcHdr"}:
            return
        stored = self._stored(settings)
        if "checkbox" in settings:
            _settle_box(settings["checkbox"], stored, content)
            return
        if content.find(f".//{W}sdt") is not None or content.find(f".//{W}drawing") is not None:
            return  # A group of controls, or a picture.
        shown, entries = _text(content), _entries(listing)
        prompting = "showingPlcHdr" in settings and is_on(_setting(settings["showingPlcHdr"]))
        if stored is not None and "date" in settings and not prompting:
            date = settings["date"].get(f"{W}fullDate", "")
            if date and stored[:4].isdigit() and stored[:10] != date[:10]:
                _doubt(content, _TWO_VALUES)
        elif stored:
            # On opening a file, Word replaces a bound control's text with its stored value.
            chosen = entries.get(stored, stored)
            if prompting or clean(chosen).replace(" ", "") != shown.replace(" ", ""):
                _show(content, chosen)
                if shown:
                    _doubt(content, _TWO_VALUES)
        elif prompting:
            self._settle_prompt(shown, entries, content)
        elif listing is not None and not shown:
            last = listing.get(f"{W}lastValue", "")
            _show(content, entries.get(last, last) or BLANK)
            _doubt(content, _TWO_VALUES if last else NOT_FILLED_IN)

    def _settle_prompt(self, shown: str, entries: dict[str, str], content: Element) -> None:
        """Programs that fill in a control often leave it marked as showing its prompt."""
        if shown in entries.values() and not PROMPT.match(shown):
            return
        styles = {value(run.find(f"{W}rPr"), "rStyle") for run in content.iter(f"{W}r")}
        if "PlaceholderText" in styles or PROMPT.match(shown) or shown.startswith("["):
            self._omissions.add(_PLACEHOLDER, shown)
            _show(content, BLANK)
        _doubt(content, NOT_FILLED_IN)

    def _stored(self, settings: dict[str, Element]) -> str | None:
        """The value that a control is bound to, unless it is rich text or cannot be found."""
        binding = settings.get("dataBinding")
        if binding is None or binding.tag != f"{W}dataBinding" or "picture" in settings:
            return None
        path = binding.get(f"{W}xpath", "")[:1000]
        if not _PLAIN_PATH.fullmatch(path):
            return None
        prefixes = dict(_PREFIX.findall(binding.get(f"{W}prefixMappings", "")[:3000]))
        wanted = binding.get(f"{W}storeItemID", "").upper()
        named = [store for id_, store in self._stores if wanted and wanted in id_]
        for store in named or [store for _, store in self._stores]:
            try:
                if store.xpath(f"count({path})", namespaces=prefixes):
                    text = str(store.xpath(f"string({path})", namespaces=prefixes)).strip()
                    return None if text.startswith("<") else text
            except etree.XPathError:
                return None
        return None

    @cached_property
    def _stores(self) -> list[tuple[str, Element]]:
        try:
            return list(self._package.data_stores())
        except OverLimit:
            raise
        except Unreadable:  # Without its data, a control shows the text that it was saved with.
            return []


def _settle_box(box: Element, stored: str | None, content: Element) -> None:
    """A box may be drawn with any two glyphs, so it is the state that says what they mean."""
    states = {local_name(child): _setting(child) for child in box}
    glyphs = dict(_BOXES)
    for name, ticked in (("checkedState", True), ("uncheckedState", False)):
        if re.fullmatch("[0-9A-Fa-f]{1,5}", code := states.get(name, "")):
            glyphs[chr(int(code, 16))] = ticked
            if int(code, 16) & 0xFF00 in (0, 0xF000):
                glyphs[chr(int(code, 16) ^ 0xF000)] = ticked
    checked = is_on(stored.lower() if stored else states.get("checked"))
    shown = _text(content)
    has_glyph = len(shown) == 1 or (shown[:1] in glyphs and not shown[0].isalnum())
    drawn = glyphs.get(shown[:1], checked) if has_glyph else checked
    mark = TICKED if (checked if stored else drawn) else UNTICKED
    _show(content, mark + shown[has_glyph:])
    if drawn != checked:
        _doubt(content, _TWO_VALUES)


def _setting(element: Element) -> str:
    return next((text for name, text in element.items() if name.endswith("}val")), "1")


def _entries(listing: Element | None) -> dict[str, str]:
    """The text that each value of a list shows. The list's own prompt has no value."""
    items = () if listing is None else listing.findall(f"{W}listItem")
    return {
        stored: item.get(f"{W}displayText") or stored
        for item in items
        if (stored := item.get(f"{W}value"))
    }


def _text(content: Element) -> str:
    pieces = []
    for each in children(content, _CONTENT):
        code = each.get(f"{W}char", "")
        pieces.append(chr(int(code, 16)) if re.fullmatch("(?i)[0-9a-f]{1,4}", code) else each.text)
    return " ".join("".join(filter(None, pieces)).split())


def _show(content: Element, text: str) -> None:
    old = list(children(content, _CONTENT))
    shown = old[0] if old else etree.SubElement(_run(content), SHOWN)
    shown.tag, shown.text = SHOWN, text
    for each in old[1:]:
        each.tag, each.text = SHOWN, ""


def _doubt(content: Element, reason: str) -> None:
    etree.SubElement(_run(content), DOUBT).text = reason


def _run(content: Element) -> Element:
    """A control's first run. One is made if it has none."""
    for run in children(content, (f"{W}r",)):
        return run
    holder = next(children(content, (f"{W}p",)), content)
    inside = next(content.iterancestors(f"{W}p", f"{W}txbxContent"), None)
    if holder is content and (inside is None or inside.tag != f"{W}p"):
        holder = etree.SubElement(content, f"{W}p")
    return etree.SubElement(holder, f"{W}r")
