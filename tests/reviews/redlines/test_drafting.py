"""Choices, and what becomes of them in the file."""

import pytest

from paraph.errors import Conflict, InvalidInput
from paraph.reviews import Choice, Correction
from tests.reviews.documents.samples import para
from tests.reviews.documents.word_samples import table, word
from tests.reviews.redlines.negotiation import (
    DUTIES,
    GUIDANCE,
    INSURANCE,
    IRISH,
    LAW,
    LISTED,
    ONE_PERCENT,
    PARAGRAPHS,
    PAYMENT,
    POLICY,
    TERMS,
    THIRTY,
    accepted,
    drafted,
    parts_of,
    reviewed,
)


def law(**fields):
    return Choice(requirement="home-law", **fields)


def test_the_defaults_replace_whole_sentences_and_add_before_the_signatures(app):
    review = reviewed(app)
    offers = {each.requirement: each for each in app.redlines.offers(review)}
    assert offers["home-law"].default.replace == LAW
    assert [each.fallback for each in offers["home-law"].wordings] == [None, 1, 2]
    assert offers["pay-term"].default.replace == offers["late-interest"].default.replace == PAYMENT
    assert (offers["cyber-cover"].default.after, offers["in-writing"].default.use) == (
        "4",
        "nothing",
    )

    run = drafted(app, review)
    ((_, content),) = app.redlines.files(run.thread_id, draft=True)
    text = accepted(content)
    assert text[2] in {
        f"2. Payment. Prices are in the order. {first} {second}"
        for first, second in [(THIRTY, ONE_PERCENT), (ONE_PERCENT, THIRTY)]
    }
    assert text[3] == "3. Governing Law. The law of Ireland governs this Agreement."
    assert text[4:] == [PARAGRAPHS[4], INSURANCE, *PARAGRAPHS[5:]]
    assert "We contract under our own law." in parts_of(content)["word/comments.xml"]


def test_each_kind_of_choice_and_place(app):
    choices = [
        law(use="fallback", fallback=1, comment=""),
        Choice(requirement="pay-term", use="own", text="45 days", replace="10   days"),
        Choice(requirement="late-interest", use="comment", comment="Is this a slip?"),
        Choice(requirement="cyber-cover", after="Clause 1"),
        Choice(requirement="in-writing", use="delete"),
    ]
    run = drafted(app, reviewed(app), *choices, author="Acme Legal")
    ((_, content),) = app.redlines.files(run.thread_id, draft=True)
    assert [each.strip() for each in accepted(content)[2:6]] == [
        INSURANCE,
        PARAGRAPHS[2].replace("10 days", "45 days"),
        "3. Governing Law. The law of England governs this Agreement.",
        "4. Notices.",
    ]
    comments = parts_of(content)["word/comments.xml"]
    assert "Is this a slip?" in comments and "Acme Legal" in comments and "own law" not in comments


def test_what_cannot_be_sent_is_refused_and_nothing_is_stored(app):
    review = reviewed(app)
    piece = Choice(requirement="pay-term", use="own", text="45 days", replace="10 days")
    refused = {
        r"home-law: Fill in \[state or country\]": [law()],
        r"Fill in \[x y\]": [law(use="own", text="The law of [x y] governs.")],
        "Choose from 1, 2": [law(use="fallback", fallback=3)],
        "no wording": [law(use="own", text=" ")],
        "needs its words": [law(use="comment", comment="")],
        "already says just that": [law(use="own", text=LAW)],
        "is not in terms.docx": [law(use="delete", replace="aw of Tex")],
        "more than once": [law(use="delete", replace="shall")],
        "has no clause 9": [law(use="own", text="Ours.", after="9")],
        "nothing to delete": [IRISH, Choice(requirement="cyber-cover", use="delete")],
        "control character": [law(use="own", text="a\x00b")],
        "no document 'x.docx'": [law(use="delete", document="x.docx")],
        "no finding 'nope'": [Choice(requirement="nope")],
        "some of the same words": [IRISH, piece],
        "repeats the playbook's guidance": [law(use="comment", comment=f"FYI {GUIDANCE.upper()}")],
        "repeats fallback 1": [law(use="comment", comment="dingo english law is tolerable for us")],
        "repeats fallback 2": [
            law(use="comment", comment=POLICY.requirements[0].fallbacks[1].wording)
        ],
    }
    for reason, choices in refused.items():
        with pytest.raises(InvalidInput, match=reason):
            drafted(app, review, *choices)
    for reason, more in {
        "The message repeats": {"message": GUIDANCE},
        "thread id": {"subject": f"Re: {review}"},
        "plain address": {"to": "a@b.example\r\nBcc: c@d.example"},
    }.items():
        with pytest.raises(InvalidInput, match=reason):
            drafted(app, review, **more)
    with pytest.raises(InvalidInput, match="no change and no comment"):
        app.redlines.draft(review, actor="rita", defaults=False)
    assert app.redlines.of_review(review) == []


def test_lesser_signs_of_internal_text_are_flagged_and_go_on_the_record(app):
    review = reviewed(app)
    assert app.redlines.preview(review, [IRISH], actor="rita").flags == {}
    said = (
        "Our General Counsel and Samira want home-law; we never concede Texas unless the fallback"
    )
    run = drafted(app, review, law(use="comment", comment=said))
    (flag,) = run.state.flags.values()
    for sign in ("guidance", "approver general-counsel", "samira", "id home-law", "“fallback”"):
        assert sign in flag
    gate = app.decide(run.gates[0].id, "approve", actor="raj")
    assert gate.decisions[0].over_doubts == ("flag-1",)


def test_the_signer_is_told_whose_say_a_fallback_needs(app):
    made = app.redlines.preview(reviewed(app), [law(use="fallback", fallback=1)], actor="rita")
    (flag,) = made.flags.values()
    assert "Only the role general-counsel may accept it" in flag and "echidna deal" in flag


def test_a_rows_label_stays_and_names_that_the_contract_lacks_are_pointed_out(app):
    content = word(para("The Vendor shall sell this Agreement's goods.") + table(["Law", LAW]))
    review = reviewed(app, content=content)
    offers = {each.requirement: each for each in app.redlines.offers(review)}
    assert offers["cyber-cover"].wordings[0].strange_terms == ("Supplier",)
    run = drafted(app, review)
    assert {each.requirements: each.caution for each in run.state.changes if each.caution} == {
        ("cyber-cover",): "The document never says “Supplier”. Use its own terms."
    }
    ((_, written),) = app.redlines.files(run.thread_id, draft=True)
    assert accepted(written)[-2:] == ["Law", "The law of Ireland governs this Agreement."]


def test_a_change_that_takes_a_whole_list_with_it_says_so(app, command):
    review = reviewed(app, content=LISTED)

    def caution(**fields):
        choices = [Choice(requirement="pay-term", **fields)]
        (change,) = app.redlines.preview(review, choices, actor="rita", defaults=False).changes
        return change.caution

    said = "strikes out 3 items of a list, from (a) to (c)."
    assert said in caution() and said in caution(use="delete")
    assert said in " ".join(command("redline", "options", review).stdout.split())
    assert caution(use="own", text=DUTIES.replace("10", "30")) == ""
    assert caution(use="delete", replace="(b) pay within 10 days;") == ""
    assert caution(use="comment", comment="Too soon.") == ""


def test_a_protected_file_gets_a_list_and_one_with_comments_a_flag(app):
    body = "".join(map(para, PARAGRAPHS))
    protection = '<w:documentProtection w:edit="readOnly" w:enforcement="1"/>'
    note = f'<w:comment w:id="1" w:author="Sam">{para("We could go lower.")}</w:comment>'
    locked = reviewed(app, "locked", word(body, settings=protection))
    (file,) = app.redlines.preview(locked, [IRISH], actor="rita").files
    assert file.kind == "list" and "protected against editing" in file.why_a_list
    noted = reviewed(app, "noted", word(body, comments=note))
    (flag,) = app.redlines.preview(noted, [IRISH], actor="rita").flags.values()
    assert "already had comments" in flag


def test_a_later_round_has_a_name_of_its_own(app):
    content = TERMS
    for number, (author, law_of) in enumerate(
        {"Legal": "Ireland", "Legal (2)": "Spain", "Legal (3)": "Peru"}.items()
    ):
        review = reviewed(app, f"round-{number}", content)
        old = next(each for each in accepted(content) if "The law of" in each).partition("Law. ")[2]
        choice = law(use="own", replace=old, text=LAW.replace("Texas", law_of), comment="")
        run = drafted(app, review, choice, defaults=False)
        ((_, content),) = app.redlines.files(run.thread_id, draft=True)
        assert (run.state.author, run.state.flags) == (author, {})
        assert f'w:author="{author}"' in parts_of(content)["word/document.xml"]


def test_tracked_changes_that_may_be_a_colleagues_are_flagged(app):
    struck = '<w:del w:id="1" w:author="Sam"><w:r><w:delText>Or 20 days.</w:delText></w:r></w:del>'
    review = reviewed(app, content=word("".join(map(para, PARAGRAPHS)) + para(struck)))
    (flag,) = app.redlines.preview(review, [IRISH], actor="rita").flags.values()
    assert "already had tracked changes by Sam" in flag
    assert not app.redlines.preview(review, [IRISH], actor="rita", as_list=["terms.docx"]).flags


def test_other_formats_get_a_list_and_each_document_a_file(app):
    files = [("terms.docx", TERMS), ("terms.txt", b"1. The order is for three robots and a cart.")]
    review = app.reviews.start_dossier(files, name="Risky vendor", playbook=POLICY).thread_id
    elsewhere = Choice(requirement="cyber-cover", document="terms.txt")
    made = app.redlines.preview(review, [IRISH, elsewhere], actor="rita")
    assert [(each.name, each.kind) for each in made.files] == [
        ("terms (redline).docx", "tracked"),
        ("terms (list of changes).docx", "list"),
    ]
    assert made.letter.subject == "Proposed changes to terms and 1 other document"
    run = drafted(app, review, IRISH, elsewhere, as_list=["terms.docx"])
    first, second = app.redlines.files(run.thread_id, draft=True)
    assert second.name.endswith("terms (list of changes 2).docx")
    assert "Ireland" in " ".join(accepted(first.content))
    assert INSURANCE in " ".join(accepted(second.content))


def test_only_a_review_that_stands_can_have_one(app):
    review = reviewed(app)
    queued = reviewed(app, "queued", detach=True)
    what_if = app.fork(review, actor="rita").thread_id
    app.cancel(review, actor="rita")
    for thread, reason in {queued: "no findings yet", what_if: "what-if", review: "cancel"}.items():
        with pytest.raises(Conflict, match=reason):
            drafted(app, thread)
    with pytest.raises(InvalidInput, match="Only another thread"):
        app.start("paraph.redline", {})


def test_an_accepted_deviation_defaults_to_no_change(app):
    review = reviewed(app)
    (deviation,) = app.deviations.of(review)
    why = "The supplier is our only source of robots."
    app.deviations.accept(deviation.gate_id, actor="gina", reason=why, until="life")
    assert "home-law" not in str(app.redlines.preview(review, actor="rita").proposals)
    told = app.redlines.preview(review, [law(use="comment", comment=why)], actor="rita")
    assert "a colleague's comment" in told.flags["flag-1"]


def test_of_a_clause_that_a_person_cited_the_sentence_on_the_subject_is_replaced(app):
    review = reviewed(app)
    cited = {"late-interest": Correction("contradicted", "It is 5%.", clause="2")}
    app.deviations.ask(review, actor="rita", corrections=cited)
    ours = Choice(requirement="late-interest")
    (change,) = app.redlines.preview(review, [ours], actor="rita", defaults=False).changes
    assert (change.old, change.new) == (PAYMENT, ONE_PERCENT)
