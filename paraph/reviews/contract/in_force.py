"""A document as reviewers read it: without the options of a form that were not chosen."""

from collections.abc import Iterable, Sequence

from paraph.reviews.contract.outline import per_document
from paraph.reviews.documents.types import Document, Passage, Stretch
from paraph.reviews.findings import Assessment, Evidence, with_related_quotes


def in_force(document: Document) -> Document:
    """Blank out the options that were not chosen. Offsets stay, so quotes can be mapped back."""
    return _without_options(document) if any(e.left_out for e in document.unchosen) else document


def without_answers(document: Document) -> Document:
    """Blank out a form's Yes and No, which an exact check would take for words of the question."""
    answered = any(each.state == "answer" for each in document.unchosen)
    return _without_answers(document) if answered else document


@per_document
def _without_options(document: Document) -> Document:
    return _blanked(document, (each for each in document.unchosen if each.left_out))


@per_document
def _without_answers(document: Document) -> Document:
    return _blanked(document, (each for each in document.unchosen if each.state == "answer"))


def _blanked(document: Document, stretches: Iterable[Stretch]) -> Document:
    characters = list(document.text)
    for each in stretches:
        characters[each.start : each.end] = " " * (each.end - each.start)
    text = "".join(characters)
    passages = (_trimmed(text, passage) for passage in document.passages)
    return document.model_copy(update={"text": text, "passages": tuple(filter(None, passages))})


def _trimmed(text: str, passage: Passage) -> Passage | None:
    words = text[passage.start : passage.end]
    if not any(map(str.isalnum, words)):
        return None
    start, end = passage.end - len(words.lstrip()), passage.start + len(words.rstrip())
    return passage.model_copy(update={"start": start, "end": end})


def _restored(document: Document, quote: Evidence) -> Evidence:
    """Put back what was blanked out of a quote, and the answers that were trimmed off its ends."""
    text, start, end = document.text, quote.start, quote.end
    answers = [each for each in document.unchosen if each.state == "answer"]
    for each in answers:
        if each.start - 1 <= end < each.end and "\n" not in text[end : each.start]:
            end = each.end
    for each in reversed(answers):
        if each.start < start <= each.end + 1 and "\n" not in text[each.end : start]:
            start = each.start
    return quote.model_copy(update={"quote": text[start:end], "start": start, "end": end})


def requoted(documents: Sequence[Document], index: int, assessment: Assessment) -> Assessment:
    """Give an assessment the quotes of the text itself, with every box and answer."""
    if not any(each.unchosen for each in documents):
        return assessment
    by_name = {each.name: each for each in documents}

    def whole(quote: Evidence) -> Evidence:
        return _restored(by_name[quote.document] if quote.document else documents[index], quote)

    update = {"evidence": tuple(map(whole, assessment.evidence))}
    return assessment.model_copy(update=update | with_related_quotes(assessment, whole))
