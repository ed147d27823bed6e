"""Which law a clause chooses."""

import re

_CHOOSES = re.compile(
    r"\b(govern(s|ed|ing)?|construed|interpreted|interpretation|controlled by the laws?)\b"
    r"|\b(agreement|contract|terms)\b.{0,40}\bsubject to\b.{0,30}\blaw"
    r"|\blaws?\b.{0,50}\b(shall apply|will apply|applies)( to (this|these)\b|\.)",
    re.IGNORECASE,
)
_LAW = re.compile(r"\blaws?\b", re.IGNORECASE)
# "A company organised under the laws of Delaware" chooses nothing.
_NOT_A_CHOICE = re.compile(
    r"\b(organi[sz]ed|incorporated|existing|registered|established|formed|conflicts?|choice"
    r"|compl(y|iance))\b[^,;()]{0,25}$",
    re.IGNORECASE,
)
_TITLE = (
    r"(?:(?:federal |people['’]?s )?(?:state|commonwealth|province|republic|kingdom|canton)s? of )"
)
_OF_PLACE = re.compile(
    r"(?: ?\([^()]{0,200}\))?(?: and \w+)?,? "
    r"(?:of|(?:in force|in effect|applicable|prevailing) in|in(?= the state of)) "
    rf"(?:the )?(?P<title>{_TITLE})?(?:the )?(?P<place>.*)",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-ZÀ-Þ][\w’']+(?: [A-ZÀ-Þ][\w’']+){0,2}")
_BY = re.compile(r"\b(by|with|under) (the )?(\w+ ){1,2}$", re.IGNORECASE)
_NAME_BEFORE = re.compile(rf"(?:{_NAME.pattern}) $")
# These words are never a place, even when a heading or a defined term gives them capitals.
_COMMON = re.compile(
    r"(?i)\b(the|a|an|any|all|such|that|this|said|other|by|with|under|to|of|in|on|and|or|as|is|are"
    r"|shall|will|which|without|applicable|governing|governed|chosen|state|country|jurisdiction"
    r"|territory|federal|internal|substantive|domestic|local|common|excluding|except|regardless"
    r"|export|securities|tax|environmental|those|another|general|obligations"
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


def speaks_of_governing_law(text: str) -> bool:
    return bool(_LAW.search(text) and _CHOOSES.search(text))


def laws_chosen(text: str) -> list[str]:
    """The places whose law a passage chooses. Those of courts and addresses do not count."""
    text = " ".join(text.split())
    places = []
    for law in _LAW.finditer(text) if speaks_of_governing_law(text) else ():
        before = text[max(0, law.start() - 80) : law.start()]
        if _NOT_A_CHOICE.search(before):
            continue
        if of := _OF_PLACE.match(text[law.end() : law.end() + 320]):
            name = _NAME.match(of["place"])
            places.append(_COMMON.split(name[0])[0].strip() if name else "")
        elif name := _NAME_BEFORE.search(before):
            # "Export Control Laws" is a defined term, but "governed by Delaware Law" is a choice.
            if not law[0].islower() and not _BY.search(before):
                continue
            places.append(_COMMON.split(name[0].rstrip().removesuffix(" State"))[-1].strip())
    places = [place for place in dict.fromkeys(places) if place]
    # A state's law is often chosen together with the federal law that applies there.
    return [place for place in places if _canonical(place) not in _FEDERATIONS] or places


def same_place(chosen: str, listed: str) -> bool:
    """Compare places: "English" is "England and Wales", but "New Mexico" is not "Mexico"."""
    ours, theirs = _canonical(chosen), _canonical(listed)
    # Only the capitals are read, so "District of Columbia" arrives as "District".
    return ours == theirs or theirs.startswith((f"{ours} of ", f"{ours} and ", f"{ours}, "))


def _canonical(place: str) -> str:
    place = re.sub(rf"^(the )?{_TITLE}?(the )?| (state|law|usa)$", "", place.casefold())
    return _ADJECTIVES.get(place, place)
