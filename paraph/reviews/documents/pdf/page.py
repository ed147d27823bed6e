"""Read the text of one page as a person sees it, with the changes that were made on it."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

import pypdfium2

from paraph.reviews.documents.extraction import HIDDEN, STRUCK, Misgiving
from paraph.reviews.documents.flow import clean_line
from paraph.reviews.documents.passages import MARKER
from paraph.reviews.documents.pdf.annotations import Markup
from paraph.reviews.documents.pdf.drawing import Box, Drawing, Grid, Run, area, common
from paraph.reviews.documents.pdf.forms.reader import Form
from paraph.reviews.documents.pdf.fragments import Fragment, PageText, turn
from paraph.reviews.documents.pdf.furniture import split_off_balloons
from paraph.reviews.documents.pdf.glyphs import name_signs
from paraph.reviews.documents.pdf.highlights import doubt_lists, doubts_about_rings
from paraph.reviews.documents.pdf.raised import settle_raised
from paraph.reviews.documents.pdf.redactions import REDACTED, is_redacted
from paraph.reviews.documents.pdf.rendering import Rendering
from paraph.reviews.documents.pdf.riders import Rider, Riders
from paraph.reviews.documents.pdf.strikes import Strikes, Stroke, doubt_overtyped, strike_typed
from paraph.reviews.documents.pdf.visibility import Visibility
from paraph.reviews.documents.pdf.words import LINE_END_HYPHENS, Word, spelled, turn_box

_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_AS_HYPHEN = str.maketrans(LINE_END_HYPHENS, "--")
_SIGN_AS_MARK = re.compile(r"(?<=[^\W_])[†‡]+|(?<=[\d%])\*{1,3}(?= [a-z]|[.,;)]|$)")
_CONTROL_BY_FIGURE = re.compile(r"(?<!\w)[\x00\x01\x03-\x08\x0e-\x1f](?= ?[$€£]?\d)")
_CANCELLING = re.compile(
    r"(?i)\b(?:void(?:ed)?|deleted|cancell?ed|superseded|withdrawn|rejected|not agreed)\b"
)

_FEW_WORDS = 12
"""A heading or a stamp adds fewer words than this to a scanned page."""

_CANCELLED = "“{}” is stamped on this page, and may cancel its terms. Check the page."
STRIKES_PICTURE = "An annotation strikes out a part of a picture on this page. Check the page."
_STRIKE_WITH_NOTE = "The struck words here carry a note, which may replace them. Check the page."


@dataclass
class Changes:
    """How what is in force on a page differs from the text that the file holds."""

    omitted: list[tuple[str, str]] = field(default_factory=list)
    """Each stretch of text that was left out, after its kind."""
    riders: list[Rider] = field(default_factory=list)
    misgivings: list[Misgiving] = field(default_factory=list)


def read_page(
    page: pypdfium2.PdfPage, number: int, markup: Markup, drawing: Drawing, form: Form | None = None
) -> tuple[PageText, Changes]:
    rendering = Rendering(page, drawing)
    visibility, changes = Visibility(page, drawing, rendering), Changes()
    words = visibility.words()
    angle = _main_angle(words)
    if markup.has_redactions or is_redacted(words, drawing.shapes, angle, rendering):
        changes.misgivings.append(Misgiving(REDACTED))
    words = _struck(words, angle, drawing, markup, rendering, changes)
    is_struck = any(word.omitted == STRUCK for word in words)
    if markup.typed or markup.carets or is_struck:
        riders = Riders(words, angle, _is_scan(words, drawing))
        if is_struck:
            riders.place_corrections()
        riders.place_typed(markup.typed)
        riders.place_carets(markup.carets)
        words, changes.riders = riders.words, riders.apart
        changes.misgivings += riders.misgivings
    name_signs(words, rendering)
    visibility.close()
    changes.omitted = [
        (kind, _cleaned(spelled(list(group))))
        for kind, group in groupby(words, lambda word: word.omitted)
        if kind
    ]
    words = [word for word in words if word.omitted != HIDDEN]
    marks = _watermarks({w.run for w in words if not w.omitted}, page.get_bbox())
    marks |= _in_curves(words, angle)
    level = settle_raised([word for word in words if word.angle == angle and word.run not in marks])
    others = [word for word in words if word.angle != angle or word.run in marks]
    doubt_overtyped(level)
    doubt_lists(level, drawing.shapes, angle)
    changes.misgivings += doubts_about_rings(level, drawing.shapes, angle)
    angles = list(dict.fromkeys(word.angle for word in others))
    others.sort(key=lambda word: angles.index(word.angle))
    fragments = _fragments(level, changes.misgivings)
    slanted = " ".join(fragment.text for fragment in _fragments(others, []))
    if len(slanted.split()) < _FEW_WORDS and (stamp := _CANCELLING.search(slanted)):
        changes.misgivings.append(Misgiving(_CANCELLED.format(stamp[0])))
    # A misgiving that has no page is about this one, and one about page 0 is about the document.
    changes.misgivings = [
        replace(each, page=number if each.page is None else None) for each in changes.misgivings
    ]
    left, top, right, bottom = turn_box(page.get_bbox(), angle)
    unmapped = len(_UNMAPPED.findall("".join([word.text for word in words])))
    text = PageText(fragments, slanted, top, max(bottom - top, 1), angle == 0, unmapped)
    text, balloons = split_off_balloons(text._replace(angle=angle, left=left, width=right - left))
    changes.omitted += balloons
    if form:
        text = form.read(page, text, drawing.shapes)
        changes.omitted += [(HIDDEN, value) for value in form.hidden]
    return text, changes


def read_fragments(page: pypdfium2.PdfPage) -> PageText:
    """Read again a page whose changes are already accounted for."""
    return read_page(page, 0, Markup(), Drawing(page, None, has_layers=False))[0]


def _is_scan(words: list[Word], drawing: Drawing) -> bool:
    printed = sum(word.run.painted and not word.run.annotation for word in words)
    return printed < _FEW_WORDS and bool(drawing.pictures)


def _watermarks(shown: set[Run], bounds: Box) -> set[Run]:
    """Pale text that lies across dark text, and the rest of the text in its colour and size."""
    runs = [run for run in shown if run.painted]
    pale = {run for run in runs if 120 < min(run.colour[:3]) < 250 or run.colour[3] < 160}
    if not pale:
        return pale
    dark: Grid[Run] = Grid(bounds)
    for run in runs:
        if run not in pale and min(run.colour[:3]) <= 120:
            dark.add(run.box, run)
    across = {
        (run.colour, run.size)
        for run in pale
        for other in dark.touching(run.box)
        if other.angle == run.angle and other.annotation == run.annotation
        if area(common(run.box, other.box)) > 0.3 * min(area(run.box), area(other.box))
    }
    return {run for run in pale if (run.colour, run.size) in across}


def _in_curves(words: list[Word], angle: int) -> set[Run]:
    """The few letters of a seal or a logo that happen to be level, next to its turned ones."""
    if all(word.angle == angle for word in words):
        return set()
    stretches = [list(group) for _, group in groupby(words, lambda w: (w.angle, round(w.size)))]
    return {
        word.run
        for one, other in pairwise(stretches)
        for level, turned in ((one, other), (other, one))
        if level[0].angle == angle and (turned[0].angle - angle) % 360 in (15, 345)
        if abs(level[0].size - turned[0].size) < 0.2 and len(spelled(level)) <= 5
        for word in level
    }


def _main_angle(words: list[Word]) -> int:
    letters: Counter[int] = Counter()
    for angle, group in groupby(words, lambda word: word.angle):
        letters[angle] += sum([len(word.text) for word in group if word.omitted != HIDDEN])
    return letters.most_common(1)[0][0] if letters else 0


def _struck(
    words: list[Word],
    angle: int,
    drawing: Drawing,
    markup: Markup,
    rendering: Rendering,
    changes: Changes,
) -> list[Word]:
    strike_typed(words)
    if not (drawing.shapes or markup.strikes or markup.lines):
        return words
    strikes = Strikes(words, angle, rendering)
    replacements = {caret.text for caret in markup.carets}
    for note in markup.strikes:
        hit = strikes.strike_box(turn_box(note.box, angle))
        if drawing.pictures and not any(word.run.painted for word in hit):
            changes.misgivings.append(Misgiving(STRIKES_PICTURE))
        # Some programs copy the struck words into the note.
        if note.text and note.text not in replacements:
            for word in hit:
                word.doubt = (
                    word.doubt if word.text.strip(".,;:") in note.text else _STRIKE_WITH_NOTE
                )
    lines = [[turn(*point, angle) for point in line] for line in markup.lines if line]
    last = len(drawing.runs) + len(drawing.shapes)
    strikes.strike_drawn(drawing.shapes, [Stroke(points, last, True) for points in lines])
    return strikes.words()


def _fragments(words: list[Word], misgivings: list[Misgiving]) -> list[Fragment]:
    """Join words that follow each other on a line. One that is left out still takes up its room."""
    fragments: list[Fragment] = []
    doubts: dict[tuple[int, str], None] = {}
    shortened: set[int] = set()
    edge, angle, spaced = 0.0, 0, False
    for word in words:
        text = "" if word.omitted else word.text
        last = fragments[-1] if fragments else None
        spaced = spaced or not word.touching
        if last is None or word.angle != angle or not _adjoins(last, edge, word):
            fragments.append(
                last := Fragment(text, word.left, word.right, word.y, word.size, word.order)
            )
            edge, angle = word.left, word.angle
        elif text:
            # Punctuation stays with its sentence when the words before it are left out.
            if spaced and last.text and not (word.touching and text[0] in ".,;:)"):
                last.gaps += ((min(last.right, word.left), word.left),)
                last.text += " "
            last.text += text
            # A fragment that began with a bullet or a mark takes its line from the first word.
            if len(last.text) < 2 * len(text) + 1:
                last.y, last.size = word.y, word.size
        if word.right > last.right:
            last.right = word.right
        if text:
            edge, spaced = word.right, False
        elif word.omitted:
            shortened.add(len(fragments) - 1)
        if word.doubt:
            doubts[len(fragments) - 1, word.doubt] = None
    for fragment in fragments:
        fragment.text = _cleaned(fragment.text)
    for index, reason in doubts:
        # Where a whole line is left out, the doubt is about the lines on each side of it.
        near = (
            [fragments[index]]
            if fragments[index].text
            else fragments[max(index - 1, 0) : index + 2]
        )
        misgivings += [Misgiving(reason, each.text) for each in near if each.text]
    if shortened:
        _drop_bare_numbers(fragments, shortened)
    return _closed_up(fragments)


def _adjoins(last: Fragment, edge: float, word: Word) -> bool:
    """`edge` is the end of the fragment's last word that is in force."""
    size = last.size if last.size > word.size else word.size
    if abs(word.y - last.y) >= 0.5 * size or word.left - last.right >= 0.9 * size:
        return False
    if word.omitted:
        return word.right > last.left
    # Large type across a line is a watermark, and does not continue it.
    is_watermark = (
        size > 2.2 * min(last.size, word.size) and min(len(last.text), len(word.text)) > 2
    )
    return word.left - edge > -0.5 * size and not is_watermark


def _drop_bare_numbers(fragments: list[Fragment], shortened: set[int]) -> None:
    """The number of a clause that is struck out whole must not join the next clause."""
    for at, fragment in enumerate(fragments):
        lost_words = at in shortened or (at + 1 in shortened and not fragments[at + 1].text)
        if lost_words and MARKER.fullmatch(fragment.text):
            following = next((each.text for each in fragments[at + 1 :] if each.text), "")
            if MARKER.match(following):
                fragment.text = ""


def _closed_up(fragments: list[Fragment]) -> list[Fragment]:
    """Drop lines that are left out whole, and tell the next line how much room they took."""
    kept: list[Fragment] = []
    skipped, y = 0.0, None
    for fragment in fragments:
        if fragment.text:
            fragment.skipped, skipped = skipped, 0
            kept.append(fragment)
        elif y is not None and 0 < fragment.y - y < 2.5 * fragment.size:
            skipped += fragment.y - y
        y = fragment.y
    return kept


def _cleaned(text: str) -> str:
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    if not text.isprintable():
        # A sign that the font does not name must not vanish from before a figure.
        text = _CONTROL_BY_FIGURE.sub("\ufffd", text.translate(_AS_HYPHEN))
    if "*" in text or "†" in text or "‡" in text:
        text = _SIGN_AS_MARK.sub("", text)
    return clean_line(text)
