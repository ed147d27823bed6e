"""The values that are proposed for the register, and the calendar behind them."""

from datetime import date
from itertools import islice

import pytest

from paraph import InvalidInput
from paraph.reviews.documents.reading import from_text
from paraph.reviews.register.calendar import notice_day, notice_working, term_ends
from paraph.reviews.register.proposals import propose
from paraph.reviews.register.terms import ContractPeriod

OPENING = """\
HOSTING AGREEMENT

This Agreement is made on 2 February 2026 between Oak Hosting Ltd (the "Vendor") and Elm Farms LLC
(the "Customer"), and takes effect on March 1, 2026 (the "Effective Date").

"""
TERM = "1. This Agreement shall continue for two (2) years from the Effective Date.\n\n"
RENEWS = (
    "2. It shall automatically renew for successive twelve-month periods unless either party gives "
    "notice at least ninety (90) days before the end of the current term.\n\n"
)
REST = """\
3. The Vendor is not liable for indirect loss. The Vendor's total liability shall not exceed the
lesser of the fees paid; or USD 50,000.

4. This Agreement is governed by the laws of Ireland.
"""


def values(*texts, party=None):
    documents = [from_text(text, f"{number}.txt") for number, text in enumerate(texts)]
    terms = propose(documents, party)
    found = {name: term for name, term in terms if term and name != "remarks"}
    for term in found.values():
        assert term.evidence
        for quote in term.evidence:
            assert documents[int(quote.document[0])].text[quote.start : quote.end] == quote.quote
    return {name: str(term.value) for name, term in found.items()}, terms.remarks


def test_each_value_is_proposed_with_its_quote():
    assert values(OPENING + TERM + RENEWS + REST, party="Customer") == (
        {
            "counterparty": "Oak Hosting Ltd",
            "signed_on": "2026-02-02",
            "effective": "2026-03-01",
            "expires": "2028-02-29",
            "renewal": "1 year",
            "notice_period": "90 days",
            "notice_by": "2027-12-01",
            "governing_law": "Ireland",
            "cap": "the lesser of the fees paid; or USD 50,000",
        },
        {},
    )


@pytest.mark.parametrize(
    ("clause", "name", "value"),
    [
        ("This Agreement expires on the 30th day of June, 2029.", "expires", "2029-06-30"),
        ("This Agreement continues until 31/12/2028.", "expires", "2028-12-31"),
        ("Expiry date | 2028-05-31", "expires", "2028-05-31"),
        ("Initial Term: 18 months", "expires", "2027-08-31"),
        (TERM + "It renews automatically for periods of equal length.", "renewal", "2 years"),
        ("This Agreement then continues from month to month.", "renewal", "1 month"),
        (
            "This Agreement renews annually. Either party may prevent renewal by notice of three "
            "months before the renewal date.",
            "notice_period",
            "3 months",
        ),
        (
            "This Agreement renews annually unless notice comes no more than 120 days before the "
            "end of the term and no less than 60 days before the end of the term.",
            "notice_period",
            "60 days",
        ),
        ("Liability cap | EUR 1,000,000", "cap", "EUR 1,000,000"),
        ("| Subscription End Date | 14/04/2027 |", "expires", "2027-04-14"),
        ("Renewal Term: 12 months\n\nNotice Period: 90 days", "notice_period", "90 days"),
        ("This Agreement will roll over for successive 12 month terms.", "renewal", "1 year"),
        (
            "This Agreement renews annually. The Vendor may increase the fees on renewal by notice "
            "45 days before the renewal date. Either party may stop renewal by 90 days' notice.",
            "notice_period",
            "90 days",
        ),
        (
            "Our liability for data breaches shall not exceed £5,000,000. Our liability for other "
            "claims shall not exceed £100,000.",
            "cap",
            "£100,000",
        ),
        (
            "This Agreement is governed by the law of England and Wales.",
            "governing_law",
            "England and Wales",
        ),
    ],
)
def test_other_ways_to_say_it(clause, name, value):
    assert values(OPENING + clause)[0].get(name) == value


@pytest.mark.parametrize(
    ("clause", "name", "remark"),
    [
        ("This Agreement continues until 03/04/2028.", "expires", "either way round"),
        ("This Agreement continues for three years from the Go-Live Date.", "expires", "3 years"),
        (
            "This Agreement continues until the earlier of completion and until June 1, 2029.",
            "expires",
            "several things",
        ),
        ("The duties in this Agreement survive for five years.", "expires", None),
        ("This Agreement will not automatically renew for another year.", "renewal", "does not"),
        (
            "If a flood causes delay to this Agreement, time shall be extended by a year.",
            "renewal",
            None,
        ),
        (
            "The Vendor fails to perform this Agreement and that continues for ten days.",
            "expires",
            None,
        ),
        ("This Agreement shall renew only by mutual agreement, for a year.", "renewal", "does not"),
        ("The Customer may renew this Agreement for one year.", "renewal", None),
        (
            "This Agreement renews annually unless notice is given within 30 days before the end.",
            "notice_period",
            "window",
        ),
        ("The Vendor's liability insurance shall be not more than USD 1,000,000.", "cap", None),
        ("The Vendor is liable for all costs in excess of the fees.", "cap", None),
        ("The Vendor's liability shall not be limited to the fees paid.", "cap", None),
        ("The Vendor is not liable for delays that exceed 30 days or for bank fees.", "cap", None),
        ("Limitation of liability: see clause 9 for the amount.", "cap", None),
        ("The pricing in this Order Form expires on 28 February 2026.", "expires", None),
        ("A free trial of the subscription lasts for 30 days.", "expires", None),
        ("This Agreement runs for one year and six months.", "expires", "two parts"),
        ("If both agree, this Agreement shall be extended for a year.", "renewal", "does not"),
        ("The term is one year, and then runs until terminated.", "renewal", "until notice"),
        (
            "This Agreement renews annually. A party may terminate for breach by notice given 14 "
            "days before the termination date.",
            "notice_period",
            None,
        ),
        ("", "counterparty", "Vendor (Oak Hosting Ltd), Customer (Elm Farms LLC)"),
    ],
)
def test_what_is_open_is_not_guessed(clause, name, remark):
    found, remarks = values(OPENING + clause)
    assert name not in found
    assert remark in remarks[name] if remark else name not in remarks


@pytest.mark.parametrize(
    "notice",
    [
        "30 days before the end of the term. The Customer must give notice 180 days before that.",
        "120 days (or, in the case of the Vendor, 30 days) prior to the end of the term.",
        "30 days before the end of the term. For Enterprise plans the period is 120 days.",
        "30 days before the end of the term.\n\n3. Fees are due.\n\n4. So is tax.\n\n"
        "5. The Customer must give notice of non-renewal 180 days before the end of the term.",
        "90 days before the start of the final year of the term.",
        "90 days prior to the first anniversary of the Effective Date.",
        "60 days before that anniversary.",
        "30 days before the end of the calendar year preceding expiry.",
        "30 days' notice before 30 September of the final year.",
        "30 clear days before the end of the term.",
        "more than 90 days before the end of the term.",
    ],
)
def test_no_day_for_notice_is_proposed_that_may_be_too_late(notice):
    renews = "2. It shall automatically renew for one-year terms unless a party gives notice "
    found, remarks = values(OPENING + TERM + renews + notice)
    assert not {"notice_period", "notice_by"} & {*found}
    assert "clause" in remarks["notice_period"]


def test_notice_runs_to_an_anniversary_that_ends_the_term():
    found, _ = values(
        OPENING + "1. This Agreement shall continue for one year. It renews annually unless notice "
        "is given not less than 30 days before the anniversary of the Effective Date."
    )
    assert (found["expires"], found["notice_by"]) == ("2027-02-28", "2027-01-29")


def test_a_notice_that_takes_days_to_count_is_pointed_out():
    posted = "3. A notice is deemed received five business days after posting."
    assert "five business days" in values(OPENING + TERM + RENEWS + posted)[1]["notice_by"]


def test_an_annex_lends_no_dates_and_its_other_law_is_pointed_out():
    annex = "This Agreement is effective as of 1 May 2026. It is governed by the laws of France."
    found, remarks = values(annex, OPENING + TERM + REST)
    assert (found["effective"], found["governing_law"]) == ("2026-03-01", "Ireland")
    assert "0.txt" in remarks["governing_law"] and "France" in remarks["governing_law"]
    assert "2026-05-01" in remarks["effective"]


def test_renewals_keep_to_the_end_of_the_month_and_to_a_confirmed_margin():
    month, notice = ContractPeriod.read("one month"), ContractPeriod.read("10 days")
    ends = islice(term_ends(date(2027, 1, 31), month, notice, date(2027, 1, 19)), 3)
    assert [(str(each.ends), str(each.notice_by)) for each in ends] == [
        ("2027-01-31", "2027-01-19"),
        ("2027-02-28", "2027-02-16"),
        ("2027-03-31", "2027-03-19"),
    ]
    # With no period, a day that the contract names must not slip in a leap year.
    _, leap = islice(
        term_ends(date(2027, 3, 31), ContractPeriod.read("1 year"), None, date(2026, 12, 31)), 2
    )
    assert leap == (date(2028, 3, 31), date(2027, 12, 31))
    assert "Holidays" in notice_working(date(2027, 1, 11), ContractPeriod.read("6 business days"))
    assert notice_day(date(2027, 1, 11), ContractPeriod.read("6 business days")) == date(2027, 1, 1)
    for typed in ("90", "30 to 60 days", "36 hours", "soon"):
        with pytest.raises(InvalidInput, match="not a period"):
            ContractPeriod.read(typed)


@pytest.mark.parametrize(
    "amount",
    ["Cap Amount\n\nFor most claims\n\nUSD 5,000", "“Cap Amount” means USD 5,000."],
    ids=["on the cover page", "defined"],
)
def test_a_cap_that_is_only_a_name_quotes_its_amount(amount):
    text = f"{OPENING}{amount}\n\n1. The Vendor's liability shall not exceed the Cap Amount.\n"
    cap = propose([from_text(text, "terms.txt")], None).cap
    assert cap.value == "the Cap Amount"
    assert [each.quote for each in cap.evidence[1:]] == [amount]
