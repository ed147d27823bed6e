"""The state of an OpenDocument file's form controls, and of the form fields it took from Word."""

from paraph.reviews.documents.activex import Control
from paraph.reviews.documents.elements import Element, attributes, local_name
from paraph.reviews.documents.extraction import integer

_STATES = {"checked": "1", "true": "1", "unchecked": "0", "false": "0"}
_WITHOUT_TERMS = ("button", "image", "hidden", "password", "file")


def controls(body: Element) -> dict[str, Element]:
    """The controls by their ids. The text holds only shapes that point to them."""
    found = (each for forms in body.iter("{*}forms") for each in forms.iter())
    return {attributes(each)["id"]: each for each in found if "id" in attributes(each)}


def control_state(control: Element | None) -> Control | None:
    """Return None if the control is of a kind that is not read."""
    if control is None:
        return None
    kind, given = local_name(control), attributes(control)
    if kind in ("checkbox", "radio"):
        name = "state" if kind == "checkbox" else "selected"
        # With only a default, the box may have been cleared since, or may never have been shown.
        unset = "unknown" if _STATES.get(given.get(name, "")) == "1" else "false"
        state = _STATES.get(given.get(f"current-{name}", unset), "")
        return Control(True, state, given.get("label", ""))
    if kind == "listbox":
        options = [attributes(each) for each in control.iterfind("{*}option")]
        chosen = [e.get("label", "") for e in options if e.get("current-selected") == "true"]
        only_default = not chosen and any(each.get("selected") == "true" for each in options)
        return None if only_default else Control(False, ", ".join(chosen), "")
    if kind in ("fixed-text", "frame"):
        return Control(False, given.get("label", ""), "")
    if kind in _WITHOUT_TERMS:
        return Control(False, "", "")
    if kind in ("grid", "generic-control", "image-frame", "value-range"):
        return None
    typed = "\n".join("".join(each.itertext()) for each in control.iterfind("{*}p"))
    typed = typed or given.get("current-value", "")
    return None if given.get("value") and not typed else Control(False, typed, "")


def field_state(mark: Element) -> Control | None:
    """A tick box or a drop-down of Word's. Return None for any other field."""
    kind = attributes(mark).get("type", "")
    parameters = [(e.get("name"), e.get("value", "")) for e in map(attributes, mark)]
    given = dict(parameters)
    if kind.endswith("FORMCHECKBOX"):
        return Control(True, _STATES.get(given.get("Checkbox_Checked", "false"), ""), "")
    if not kind.endswith("FORMDROPDOWN"):
        return None
    entries = [value for name, value in parameters if name == "Dropdown_ListEntry"]
    chosen = integer(given.get("Dropdown_Selected"), -1)
    return Control(False, entries[chosen] if 0 <= chosen < len(entries) else "", "")
