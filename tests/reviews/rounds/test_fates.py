import pytest

from paraph.reviews.changes import TextDiff, TextVersion
from paraph.reviews.redlines.types import Proposal
from paraph.reviews.rounds.answers import round_of
from paraph.reviews.rounds.sent import Sent
from tests.reviews.documents.samples import docx, lines, para, pdf, run
from tests.reviews.rounds.returns import US, came_back, document_in

PAY = "The Borrower shall pay each invoice within 30 days."
PAY_LATER = PAY.replace("30", "60")
INSPECT = "The Lender may inspect the depot on any weekday."
INSURE = "The Lender shall insure the robots against fire and theft."
LEND, LAW = "The Lender lends three robots for a trial.", "Irish law governs this loan."
KEYS = "Keys are handed back when the trial ends."
CLAUSES = {"lend": LEND, "pay": PAY, "keys": KEYS, "inspect": INSPECT, "law": LAW}
AGREED = {"lend": LEND, "pay": PAY_LATER, "keys": KEYS, "law": LAW, "insure": INSURE}


def mark(kind, text, author="Them", date="2026-02-02T10:00:00Z"):
    runs = text if text.startswith("<") else run(text)
    runs = (
        runs.replace("w:t ", "w:delText ").replace("w:t>", "w:delText>") if kind == "del" else runs
    )
    return f'<w:{kind} w:id="1" w:author="{author}" w:date="{date}">{runs}</w:{kind}>'


def contract(clauses, **parts):
    """A clause is its text, or a tuple of texts and marks. They are numbered in order."""
    pieces = (each if isinstance(each, tuple) else (each,) for each in clauses.values() if each)
    return docx("".join(para(f"{n}. ", *each) for n, each in enumerate(pieces, 1)), **parts)


def proposal(requirement, old, new, within=None):
    start = document_in(within or EARLIER).text.index(old)
    end = start if requirement == "insure" else start + len(old)
    return Proposal(requirement=requirement, document="sample", start=start, end=end, text=new)


EARLIER = contract(CLAUSES)
SENT = [
    proposal("pay", PAY, PAY_LATER),
    proposal("inspect", INSPECT, ""),
    proposal("insure", LAW, INSURE),
]


def paying(*figure):
    return "The Borrower shall pay each invoice within ", *figure, " days."


def fates(found):
    return {each.requirement: (each.fate, each.tracking) for each in found.ours}


OURS = mark("del", "30", US), mark("ins", "60", US)
CASES = {
    "accepted": ("pay", {}, "accepted", None),
    "left in": ("pay", {"pay": paying(*OURS)}, "pending", None),
    "deletion left in": (
        "inspect",
        {"keys": (KEYS, mark("del", f" {INSPECT}", US))},
        "pending",
        None,
    ),
    "rejected": ("pay", {"pay": PAY}, "dropped", "untracked"),
    "insertion rejected": ("insure", {"insure": ""}, "dropped", "untracked"),
    "insertion struck": (
        "insure",
        {"insure": mark("ins", mark("del", INSURE), US)},
        "dropped",
        "tracked",
    ),
    "tracked over ours": (
        "pay",
        {"pay": paying(OURS[0], mark("ins", mark("del", "60"), US), mark("ins", "45"))},
        "altered",
        "tracked",
    ),
    "tracked in place of ours": (
        "pay",
        {"pay": paying(mark("del", "30"), mark("ins", "45"))},
        "altered",
        "tracked",
    ),
    "a silent figure": ("pay", {"pay": paying("6")}, "altered", "untracked"),
    "a figure in our name": (
        "pay",
        {"pay": paying(OURS[0], mark("ins", "6", US))},
        "altered",
        "untracked",
    ),
    "a silent digit beside a tracked one": (
        "pay",
        {"pay": paying("1", mark("ins", "5"))},
        "altered",
        "untracked",
    ),
    "a silent not": (
        "insure",
        {"insure": INSURE.replace("shall", "shall not")},
        "altered",
        "untracked",
    ),
    "a word hidden": (
        "insure",
        {"insure": (INSURE[:-11], run(" and theft", "<w:vanish/>"), ".")},
        "altered",
        "untracked",
    ),
    "a sentence after": (
        "pay",
        {"pay": (PAY_LATER, mark("ins", " Interest runs at once."))},
        "altered",
        "tracked",
    ),
    "a proviso after": ("insure", {"but": "The foregoing ends in May."}, "altered", "untracked"),
    "a proviso far off": ("pay", {"but": "Clause 2 does not apply in May."}, "unclear", None),
    "the old clause too": ("pay", {"lend": f"{LEND} {PAY}"}, "altered", "untracked"),
    "restored elsewhere": ("inspect", {"lend": f"{LEND} {INSPECT}"}, "dropped", "untracked"),
    "restored within a sentence": (
        "inspect",
        {"lend": f"{LEND[:-1]}, and may inspect the depot on any weekday."},
        "altered",
        "untracked",
    ),
    "other words in its place": (
        "inspect",
        {"keys": f"{KEYS} Visits are at our will."},
        "altered",
        "untracked",
    ),
    "a second wording": ("insure", {"lend": f"{LEND} {INSURE[:-1]} only."}, "unclear", None),
    "a term redefined": ("insure", {"lend": '"Lender" means any agent.'}, "unclear", None),
    "folded into a neighbour": (
        "inspect",
        {"keys": f"{KEYS[:-1]}, with visits at our will."},
        "unclear",
        None,
    ),
    "rewritten": (
        "insure",
        {"insure": "The robots may be insured against theft."},
        "altered",
        "untracked",
    ),
    "a limit in the next clause": (
        "insure",
        {"but": "Nothing is owed for arson."},
        "unclear",
        None,
    ),
    "moved": ("pay", {"pay": "", "last": PAY_LATER}, "accepted", "untracked"),
    "moved and altered": (
        "pay",
        {"pay": "", "last": PAY.replace("30", "10")},
        "altered",
        "untracked",
    ),
    "clause removed": ("pay", {"pay": ""}, "dropped", "untracked"),
}


@pytest.mark.parametrize(("requirement", "theirs", "fate", "tracking"), CASES.values(), ids=CASES)
def test_what_became_of_a_change(requirement, theirs, fate, tracking):
    found = came_back(EARLIER, SENT, contract(AGREED | theirs))
    assert fates(found)[requirement] == (fate, tracking)


def test_rejecting_everything_raises_no_alarm():
    found = came_back(EARLIER, SENT, EARLIER)
    assert (found.tally(), found.theirs, found.alarm) == ("3 dropped", (), None)


def test_two_changes_to_one_sentence_have_their_own_fates():
    sent = [proposal("pay", "30", "60"), proposal("each", "each", "each undisputed")]
    found = came_back(EARLIER, sent, contract(CLAUSES | {"pay": PAY_LATER}))
    assert [(each.requirement, each.fate) for each in found.ours] == [
        ("each", "dropped"),
        ("pay", "accepted"),
    ]


def test_an_item_is_altered_with_the_words_that_introduce_its_list():
    def duties(lead, days):
        items = ("(a) keep the robots dry and clean; and", f"(b) return them within {days} days.")
        return docx("".join(map(para, (f"1. The Borrower {lead}:", *items))))

    earlier = duties("shall", 5)
    found = came_back(earlier, [proposal("return", "5", "9", earlier)], duties("need not", 9))
    assert fates(found) == {"return": ("altered", "untracked")}


def test_their_other_edits_are_each_marked_as_tracked_or_not():
    theirs = {
        "lend": (
            "The Lender lends ",
            mark("del", "three"),
            mark("ins", "two"),
            " robots for a fee.",
        ),
        "keys": (KEYS[:-1], mark("ins", " or sooner"), "."),
        "law": LAW.replace("Irish", "Texan"),
    }
    found = came_back(EARLIER, SENT, contract(AGREED | theirs))
    assert [(each.citation, each.tracking) for each in found.theirs] == [
        ("clause 1", "untracked"),
        ("clause 3", "tracked"),
        ("clause 4", "untracked"),
    ]
    assert [each.text for each in found.theirs[0].untracked] == ["trial.", "fee."]
    assert (found.tally(), found.alarm) == ("3 accepted", "This version has 2 changes NOT tracked.")


def test_marks_of_an_earlier_round_are_neither_new_nor_silent():
    older = mark("ins", " or sooner", date="2026-01-01T09:00:00Z")
    earlier = contract(CLAUSES | {"keys": (KEYS[:-1], older, ".")})
    returned = contract(CLAUSES | {"keys": (KEYS[:-1], older, mark("ins", " if asked"), ".")})
    assert [each.tracking for each in came_back(earlier, [], returned).theirs] == ["tracked"]


@pytest.mark.parametrize("author", [US, f"{US} (2)"])
def test_a_change_within_our_earlier_insertion_is_pending_while_that_is(author):
    def version(words, by=US):
        return contract(CLAUSES | {"more": mark("ins", words, by, "2026-01-01T09:00:00Z")})

    wider = INSURE.replace("theft", "flood")
    sent = [proposal("cover", INSURE, wider, version(INSURE))]
    for by, fate in {US: "pending", "Them": "accepted"}.items():
        found = came_back(version(INSURE, by), sent, version(INSURE, by), author)
        assert fates(found)["cover"][0] == "dropped"
        returned = (
            mark("ins", INSURE.removesuffix("theft."), by, "2026-01-01T09:00:00Z"),
            "flood.",
        )
        found = came_back(version(INSURE, by), sent, contract(CLAUSES | {"more": returned}), author)
        assert fates(found) == {"cover": (fate, None)}


def test_marks_without_names_or_dates_are_told_from_older_ones_by_their_place():
    def blank(kind, text):
        """As Word saves it when it is told to remove personal information."""
        return mark(kind, text, "Author").replace(' w:date="2026-02-02T10:00:00Z"', "")

    older = (LEND[:-1], blank("del", " of 30 days"), blank("ins", " of not over 60 days"), ".")
    earlier = contract(CLAUSES | {"lend": older})
    ours = paying(blank("del", "30"), blank("ins", "60"))
    theirs = ("Keys are ", blank("ins", "not "), KEYS.removeprefix("Keys are "))
    returned = contract(CLAUSES | {"lend": older, "pay": ours, "keys": theirs})
    found = came_back(earlier, [proposal("pay", PAY, PAY_LATER, earlier)], returned)
    assert fates(found) == {"pay": ("pending", None)}
    assert [each.tracking for each in found.theirs] == ["tracked"]

    added = (LEND[:-1], older[1], blank("ins", " of not over 60 days in all"), ".")
    found = came_back(earlier, [], contract(CLAUSES | {"lend": added}))
    assert [each.citation for each in found.theirs] == ["clause 1"]


def test_a_print_cannot_say_what_was_tracked():
    texts = [LEND, PAY_LATER, KEYS.replace("Keys", "Cards"), LAW, INSURE.replace("fire", "flood")]
    found = came_back(EARLIER, SENT, pdf(lines(*(f"{n}. {t}" for n, t in enumerate(texts, 1)))))
    assert fates(found)["pay"] == ("accepted", None)
    assert fates(found)["insure"] == ("altered", "unknown")
    assert [each.tracking for each in found.theirs] == ["unknown"]
    assert "cannot be told" in found.notes[0]


def test_their_comments_are_shown_and_ours_are_not():
    said = [("Them", "Only if you pay for it."), (US, "As agreed."), ("Them", "Which law?")]
    comments = "".join(
        f'<w:comment w:id="{n}" w:author="{who}">{para(text)}</w:comment>'
        for n, (who, text) in enumerate(said)
    )
    start = '<w:commentRangeStart w:id="{}"/>'.format
    theirs = {"insure": (start(0), start(1), INSURE), "lend": (start(2), LEND)}
    found = came_back(EARLIER, SENT, contract(AGREED | theirs, comments=comments))
    assert [c.text for each in found.ours for c in each.comments] == ["Only if you pay for it."]
    assert [(each.text, each.about.clause) for each in found.comments] == [("Which law?", "1")]


def test_words_are_followed_between_the_documents_of_a_dossier():
    def version(name, data):
        return TextVersion(document_in(data).model_copy(update={"name": name}), name)

    annex = contract({"inspect": INSPECT, "insure": INSURE})
    pairs = [
        TextDiff(version("sample", EARLIER), version("v2", contract(AGREED | {"insure": ""}))),
        TextDiff(None, version("annex", annex)),
        TextDiff(version("order", EARLIER), None),
    ]
    lost = SENT[0].model_copy(update={"requirement": "order", "document": "order"})
    found = round_of(pairs, Sent([*SENT, lost]), titles={}, read_earlier=None, read=None)
    assert {each.requirement: (each.fate, each.notes[-1:]) for each in found.ours} == {
        "pay": ("accepted", ()),
        "inspect": ("altered", ("Words that we struck out are at annex, clause 1.",)),
        "insure": ("dropped", ("Words like ours are in annex, clause 2.",)),
        "order": ("unclear", ("Its document was left out of this version.",)),
    }
