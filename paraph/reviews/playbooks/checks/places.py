"""The places whose law a sentence names, and whether two names are of one place."""

import re
from collections.abc import Iterator

_LAW = re.compile(r"\blaws?\b", re.IGNORECASE)
# "A company organised under the laws of Delaware" chooses nothing.
_NOT_A_CHOICE = re.compile(
    r"\b(organi[sz]ed|incorporated|existing|registered|established|formed|conflicts?|choice"
    r"|compl(y|ies|iance)|licensed|patent|inventorship|copyright|standing|required|permitted"
    r"|violat\w+|tax|trademark|export)\b[^,;()]{0,25}$",
    re.IGNORECASE,
)
_TITLE = (
    r"(?:(?:federal |people['’]?s )?(?:state|commonwealth|province|republic|kingdom|canton)s? of )"
)
_OF_PLACE = re.compile(
    r"(?: ?\([^()]{0,200}\)|, (?:other than|excluding)[^,]{0,60}(?=,))?(?: and \w+)?,? "
    r"(?:of|(?:in force|in effect|applicable|prevailing) in|in(?= the state of)) "
    rf"(?:the )?(?P<title>{_TITLE})?(?:the )?(?P<place>.*)",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-ZÀ-Þ][\w’']+(?: [A-ZÀ-Þ][\w’']+){0,2}")
_THEREOF = re.compile(r" thereof\b")
_TITLED = re.compile(rf"\bmade in the (?i:{_TITLE})({_NAME.pattern})")
_BY = re.compile(r"(\b(by|with|under|to) (the )?|^)(\w+ ){1,2}$", re.IGNORECASE)
_NAME_BEFORE = re.compile(rf"(?:{_NAME.pattern}) $")
# These words are never a place, even when a heading or a defined term gives them capitals.
_COMMON = re.compile(
    r"(?i)\b(the|a|an|any|all|such|that|this|said|other|by|with|under|to|of|in|on|and|or|as|is|are"
    r"|shall|will|which|without|applicable|governing|governed|chosen|state|country|jurisdiction"
    r"|territory|federal|internal|substantive|domestic|local|common|excluding|except|regardless"
    r"|arbitration|venue|forum|disputes?|courts?|notices?|export|securities|tax|environmental|those"
    r"|another|general|obligations|no|each|its|mandatory|relevant|consumer|employment|labou?r|case"
    r"|union|member|data|protection|privacy|contract|patent|party|company|customer|agreement)\b"
)
_FEDERATIONS = ("united states", "canada", "australia")
_ADJECTIVES = {
    "american": "united states",
    "australian": "australia",
    "austrian": "austria",
    "belgian": "belgium",
    "brazilian": "brazil",
    "canadian": "canada",
    "chinese": "china",
    "danish": "denmark",
    "dutch": "netherlands",
    "english": "england",
    "finnish": "finland",
    "french": "france",
    "greek": "greece",
    "korean": "korea",
    "mexican": "mexico",
    "singaporean": "singapore",
    "texan": "texas",
    "californian": "california",
    "german": "germany",
    "indian": "india",
    "irish": "ireland",
    "israeli": "israel",
    "italian": "italy",
    "japanese": "japan",
    "norwegian": "norway",
    "polish": "poland",
    "portuguese": "portugal",
    "scots": "scotland",
    "scottish": "scotland",
    "spanish": "spain",
    "swedish": "sweden",
    "swiss": "switzerland",
    "england and wales": "england",
    "england & wales": "england",
    "united states of america": "united states",
    "prc": "china",
    "usa": "united states",
}


_ALSO = re.compile(
    rf",? (?:and|or|and/or) (?:(?:of|by) )?(?:the )?(?i:{_TITLE})?(?P<name>{_NAME.pattern})"
    r"(?= ?[,.;(]| as | at | respectively|$)"
)


def laws_named(text: str) -> list[str]:
    """Return the places whose law a text names. Those of courts and addresses do not count."""
    places = [place for law in _LAW.finditer(text) for place in _places_at(text, law)]
    places = [place for place in dict.fromkeys(places) if place]
    # A state's law is often chosen together with the federal law that applies there.
    return [place for place in places if canonical_place(place) not in _FEDERATIONS] or places


def place_named(text: str) -> str:
    """Return the place that a text consists of, as a form's answer does, or ""."""
    name = re.sub(
        rf"(?i)^(?:the )?{_TITLE}?|(?:,? \(?(?:USA?|U\.S\.A|United States)\)?)?\.?$", "", text
    )
    name = re.sub(r"(?i) (?:and|&) Wales$", "", name)
    return name if _NAME.fullmatch(name) and not _COMMON.search(name) else ""


def _places_at(text: str, law: re.Match[str]) -> Iterator[str]:
    before = text[max(0, law.start() - 80) : law.start()]
    if _NOT_A_CHOICE.search(before):
        return
    if of := _OF_PLACE.match(text[law.end() : law.end() + 320]):
        if name := _NAME.match(of["place"]):
            yield _COMMON.split(name[0])[0].strip()
            also = _ALSO.match(of["place"], name.end())
            if also and also["name"].lower() != "wales":
                yield _COMMON.split(also["name"])[0].strip()
    elif _THEREOF.match(text, law.end()):
        yield from _TITLED.findall(text, 0, law.start())
    # "Export Control Laws" is a defined term, but "governed by Delaware Law" is a choice.
    elif (name := _NAME_BEFORE.search(before)) and (law[0].islower() or _BY.search(before)):
        place = _COMMON.split(name[0].rstrip().removesuffix(" State"))[-1].strip()
        other = re.search(rf"({_NAME.pattern}) (?:or|and) $", before[: name.start()])
        if other:
            yield _COMMON.split(other[1])[-1].strip()
        if not (other and place == "Wales"):
            yield place


def same_place(chosen: str, listed: str) -> bool:
    """Compare places: "English" is "England and Wales", but "New Mexico" is not "Mexico"."""
    ours, theirs = canonical_place(chosen), canonical_place(listed)
    # Only the capitals are read, so "District of Columbia" arrives as "District".
    return ours == theirs or theirs.startswith((f"{ours} of ", f"{ours} and ", f"{ours}, "))


def canonical_place(place: str) -> str:
    place = re.sub(rf"^(the )?{_TITLE}?(the )?| (state|law|usa)$", "", place.casefold())
    return _ADJECTIVES.get(place, place)
