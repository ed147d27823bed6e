"""The form on which an officer chooses a redline's changes.

Each finding has `use:ID`, a `text:ID:USE` for each wording, `place:ID`, `document:ID`,
`replace:ID`, `after:ID` and `comment:ID`. Its further changes are the boxes `also:ID:N`, whose
values are choices.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import ValidationError

from paraph.errors import Conflict, InvalidInput
from paraph.reviews.contract.outline import flat, texts_of, unnumbered
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import FAILURES
from paraph.reviews.outcomes import badge
from paraph.reviews.redlines import drafting
from paraph.reviews.redlines.composing import LONGEST_TEXT, ChoiceRefused
from paraph.reviews.redlines.drafters import drafters_of
from paraph.reviews.redlines.offers import Offer, Reviewed, caution_about_list, filled
from paraph.reviews.redlines.pages import TEMPLATES
from paraph.reviews.redlines.reviewed import reviewed_in, starting_point
from paraph.reviews.redlines.types import Choice, use_named
from paraph.reviews.redlines.writing import stretches
from paraph.state.text import one_line
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import Typed, render, see

router = APIRouter()

_TO_BE_REDONE = ("draft", "sent_back", "rejected", "failed", "withdrawn")


@dataclass(frozen=True)
class Card:
    offer: Offer
    further: dict[str, Choice]
    """More changes for the same finding, by the names of their boxes."""
    caution: str
    """About the words that the form has for it to replace."""


@router.get("/redline")
def form_page(
    request: Request, caller: SignedIn, thread_id: str, replaces: str | None = None
) -> Response:
    reviewed = _reviewed(caller, thread_id)
    if replaces is None:
        earlier = caller.app.redlines.of_review(thread_id)
        replaces = earlier[-1].thread_id if earlier and earlier[-1].stage in _TO_BE_REDONE else None
    usual = starting_point(caller.app, reviewed, replaces)
    typed = dict(_fields(reviewed, usual)) | {"replaces": replaces or ""}
    return _page(request, caller, reviewed, typed)


@router.post("/redline")
def submit(request: Request, caller: SignedIn, thread_id: str, typed: Typed) -> Response:
    """Whatever is refused comes back as the same page, with the reason and all that was typed."""
    reviewed, redlines = _reviewed(caller, thread_id), caller.app.redlines
    asked: dict[str, Any] = {name: typed.get(name, "") for name in ("subject", "message", "author")}
    asked |= {
        "to": re.split(r"[\s,;]+", typed.get("to", "")),
        "as_list": [name for name in reviewed.documents if f"as_list:{name}" in typed],
        "replaces": typed.get("replaces") or None,
        "defaults": False,
        "actor": caller.actor,
    }
    try:
        choices = [each for offer in reviewed.offers.values() for each in _choices(offer, typed)]
        if typed.get("action") != "submit":
            preview = redlines.preview(thread_id, choices, **asked)
            return _page(request, caller, reviewed, typed, preview=preview)
        run = redlines.draft(thread_id, choices, **asked)
    except (Conflict, InvalidInput) as error:
        return _page(request, caller, reviewed, typed, error=error)
    return see(f"/gates/{run.gates[0].id}") if run.gates else see("/run", thread_id=run.thread_id)


def _reviewed(caller: Caller, thread_id: str) -> Reviewed:
    caller.view.summary(thread_id)
    reviewed = reviewed_in(caller.app, thread_id)
    caller.require(*drafters_of(reviewed.review))
    return reviewed


def _page(
    request: Request,
    caller: Caller,
    reviewed: Reviewed,
    typed: Mapping[str, str],
    *,
    preview: object = None,
    error: Exception | None = None,
) -> Response:
    redlines = caller.app.redlines
    earlier = redlines.of_review(reviewed.thread_id)
    replaces = typed.get("replaces", "")
    waiting = [each for each in earlier if each.stage in ("draft", "failed") and not each.finished]
    # A redline may have come since the form was opened. Having been told, they can replace it.
    replaces = waiting[-1].thread_id if waiting else replaces
    cards = [_card(offer, typed) for offer in reviewed.offers.values()]
    faults = error.faults if isinstance(error, ChoiceRefused) else {}
    first = [
        card
        for card in cards
        if card.offer.outcome in FAILURES
        or typed.get(f"use:{card.offer.requirement}", "nothing") != "nothing"
    ]
    return render(
        request,
        TEMPLATES / "redline_form.html",
        409 if isinstance(error, Conflict) else 422 if error else 200,
        reviewed=reviewed,
        typed=typed,
        cards=first,
        others=[card for card in cards if card not in first],
        clauses={name: dict(_clauses(each)) for name, each in reviewed.documents.items()},
        replaced=next((each for each in earlier if each.thread_id == replaces), None),
        instructions=_instructions(caller, replaces) if replaces else "",
        earlier=earlier,
        cautions=redlines.notices(reviewed.thread_id),
        has_mail=bool(caller.app.settings.release.smtp_host),
        usual_author=caller.app.settings.review.redline_author,
        preview=preview,
        problem=error and str(error),
        faults=faults,
        badge=badge,
        stretches=stretches,
    )


def _instructions(caller: Caller, thread_id: str) -> str:
    if not caller.may_see(thread_id):
        return ""
    refusals = [e for e in caller.app.get(thread_id).decisions if e.action in ("revise", "reject")]
    return (
        f"{refusals[-1].actor}: {refusals[-1].comment}" if refusals and refusals[-1].comment else ""
    )


def _fields(reviewed: Reviewed, usual: drafting.Request) -> Iterator[tuple[str, str]]:
    """Yield the form's fields as they are before anything is typed."""
    yield from (("subject", usual.subject or ""), ("author", usual.author or ""))
    yield from (("to", ", ".join(usual.to or ())), ("message", usual.message or drafting.MESSAGE))
    yield from ((f"as_list:{name}", "on") for name in usual.as_list or ())
    for name, offer in reviewed.offers.items():
        default = offer.default
        own = [each for each in usual.choices if each.requirement == name]
        choice = own[0] if own else default.model_copy(update={"use": "nothing"})
        document = choice.document or default.document or ""
        quoted = [flat(each.quote) for each in offer.quotes if each.document == document]
        replace = choice.replace or next(iter(quoted), "")
        adds = choice.after or not (choice.replace or (quoted and default.replace))
        use = f"fallback-{choice.fallback}" if choice.use == "fallback" else choice.use
        comment = default.comment if choice.comment is None else choice.comment
        texts = {each.use: filled(each.text, choice.fill) for each in offer.wordings}
        if choice.text is not None:
            texts[use] = filled(choice.text, choice.fill)
        yield from ((f"text:{name}:{kind}", text) for kind, text in texts.items())
        yield f"use:{name}", use
        yield f"document:{name}", document
        yield f"place:{name}", "after" if adds else "replace"
        yield f"replace:{name}", replace
        yield f"after:{name}", choice.after or reviewed.end_of_terms(document)
        yield f"comment:{name}", filled(comment or "", choice.fill)
        for number, each in enumerate(own[1:]):
            yield f"also:{name}:{number}", each.model_dump_json()


def _card(offer: Offer, typed: Mapping[str, str]) -> Card:
    name = offer.requirement
    words = typed.get(f"replace:{name}", "")[:LONGEST_TEXT]
    # The box has the quote on one line, where a list that has only dashes does not show.
    words = next((each.quote for each in offer.quotes if flat(each.quote) == flat(words)), words)
    wording = typed.get(f"text:{name}:{typed.get(f'use:{name}')}", "")
    return Card(offer, _further(offer, typed), caution_about_list(words, wording))


def _further(offer: Offer, typed: Mapping[str, str]) -> dict[str, Choice]:
    """Return those that are ticked, and a deletion for each other sentence that is quoted."""
    name = offer.requirement
    further = dict(_ticked(name, typed))
    others = offer.quotes[1:] if offer.outcome in FAILURES else ()
    for quote in others:
        words, place = flat(quote.quote), {"document": quote.document, "comment": ""}
        if all(each.replace != words for each in further.values()):
            free = (f"also:{name}:{n}" for n in range(len(further) + 1))
            box = next(each for each in free if each not in further)
            further[box] = Choice(requirement=name, use="delete", replace=words, **place)
    return further


def _ticked(name: str, typed: Mapping[str, str]) -> Iterator[tuple[str, Choice]]:
    for box, value in typed.items():
        with suppress(ValidationError):
            if box.startswith(f"also:{name}:"):
                yield box, Choice.model_validate_json(value)


def _choices(offer: Offer, typed: Mapping[str, str]) -> Iterator[Choice]:
    name = offer.requirement
    given = typed.get(f"use:{name}", "nothing")
    use, fallback = use_named(given)
    if use == "nothing":
        return
    document = typed.get(f"document:{name}") or offer.default.document
    place = "replace" if typed.get(f"place:{name}") == "replace" else "after"
    words = typed.get(f"{place}:{name}", "").strip()
    if not words and (place == "replace" or offer.default.replace):
        raise ChoiceRefused({name: "Say which words it replaces, or which clause it follows."})
    yield Choice(
        requirement=name,
        use=use,
        fallback=fallback,
        text=None if use in ("delete", "comment") else typed.get(f"text:{name}:{given}", ""),
        document=document,
        replace=words if place == "replace" else None,
        after=words if place == "after" else None,
        comment=typed.get(f"comment:{name}", ""),
    )
    yield from (each for _, each in _ticked(name, typed))


def _clauses(document: Document) -> Iterator[tuple[str, str]]:
    """Yield each numbered clause with its opening words."""
    seen = set()
    for passage, words in zip(document.passages, texts_of(document), strict=True):
        if passage.clause and "(" not in passage.clause and passage.clause not in seen:
            seen.add(passage.clause)
            yield passage.clause, one_line(unnumbered(words), 60)
