"""Read the state of an ActiveX form control, which [MS-OFORMS] specifies. Nothing is run."""

from paraph.reviews.documents.activex import read_control
from paraph.reviews.documents.docx.package import Element, Package, local_name
from paraph.reviews.documents.extraction import TICKED, UNTICKED

# Each kind of control has a class id, of which this is the start.
_BOXES = ("8BD21D40", "8BD21D50", "8BD21D60")  # Check box, option button, toggle button.
_TEXT_BOX = "8BD21D10"
_TEXTS = (_TEXT_BOX, "8BD21D20", "8BD21D30")  # The others are a list box and a combo box.
_NO_TERMS = ("D7053240", "5512D110", "5512D114", "5512D11C")  # Buttons and hidden fields.


def control_text(control: Element, package: Package) -> str | None:
    """What a w:control shows, or None if that cannot be read."""
    if (name := package.target(control)) is None:
        return None
    part = package.xml(name)
    kind = _attributes(part).get("classid", "").upper().lstrip("{")[:8]
    if kind in _NO_TERMS:
        return ""
    if kind not in _BOXES + _TEXTS or (state := _state(part, package)) is None:
        return None
    value, caption = state
    if kind in _TEXTS:
        return value if value or kind == _TEXT_BOX else None  # A list may store no choice.
    mark = {"1": TICKED, "-1": TICKED, "true": TICKED, "0": UNTICKED, "false": UNTICKED}
    return f" {mark[value.lower()]} {caption} " if value.lower() in mark else None


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: text for name, text in element.items()}


def _state(part: Element, package: Package) -> tuple[str, str] | None:
    """A control's value and caption."""
    if listed := [_attributes(child) for child in part if local_name(child) == "ocxPr"]:
        properties = {each.get("name"): each.get("value", "") for each in listed}
        return properties.get("Value", ""), properties.get("Caption", "")
    if (name := package.target(part)) is None:
        return None
    control = read_control(package.data(name))
    return None if control is None else (control.value, control.caption)
