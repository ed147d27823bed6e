"""Word's styles, through which a paragraph can be numbered or a run hidden."""

from functools import cache

from paraph.reviews.documents.docx.package import Element, W, is_on, value

_RUN_SETTINGS = {W + name: name for name in ("vanish", "strike", "dstrike", "color", "sz")}


class WordStyles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in part.iter(f"{W}style")}
        self._of_style = cache(self._style_settings)
        self.default = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(f"{W}type") == "paragraph" and is_on(style.get(f"{W}default"))
            ),
            None,
        )

    def chain(self, name: str | None) -> dict[str, Element]:
        """A style and those that it is based on, nearest first."""
        chain: dict[str, Element] = {}
        while name is not None and name in self._styles and name not in chain:
            chain[name] = self._styles[name]
            name = value(chain[name], "basedOn")
        return chain

    def run_settings(
        self, properties: Element | None, paragraph_style: str | None
    ) -> dict[str, str]:
        """What decides whether a run shows: its own settings, over those of its styles."""
        styled = self._of_style(paragraph_style) | self._of_style(value(properties, "rStyle"))
        return styled | _settings(properties)

    def _style_settings(self, name: str | None) -> dict[str, str]:
        settings: dict[str, str] = {}
        for style in self.chain(name).values():
            settings = _settings(style.find(f"{W}rPr")) | settings
            if any(map(is_shading, style.iter(f"{W}shd"))):
                settings["shaded"] = "1"
        return settings


def is_shading(element: Element) -> bool:
    if element.tag == f"{W}highlight":
        return element.get(f"{W}val") not in ("none", "white")
    fill = element.get(f"{W}fill", "auto").lower()
    return element.tag == f"{W}shd" and fill not in ("auto", "ffffff")


def _settings(properties: Element | None) -> dict[str, str]:
    settings = {}
    for child in () if properties is None else properties:
        if child.tag in _RUN_SETTINGS:
            settings[_RUN_SETTINGS[child.tag]] = child.get(f"{W}val", "1")
        elif is_shading(child):
            settings["shaded"] = "1"
    return settings
