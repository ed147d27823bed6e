"""What a check of a figure is about, in the playbook's own words and in those of like meaning."""

import re
from dataclasses import dataclass
from functools import cached_property

from paraph.reviews.playbooks.checks.hedges import words
from paraph.reviews.playbooks.patterns import pattern_of
from paraph.reviews.playbooks.quantities.reading import bound_of, plain, quantities_in
from paraph.reviews.playbooks.quantities.types import Quantity
from paraph.reviews.playbooks.schema import Check

ACTS = {
    "notify": words(
        r"notif\w*|notices?|inform(?:s|ed|ing)?|report(?:s|ed|ing)?|tells?|told|alert\w*"
        r"|advise[sd]?|communicat\w+|e-?mails?"
    ),
    "pay": words(r"pay(?:s|able|ing|ments?)?|(?:un)?paid|due|settle[sd]?|remit\w*"),
    "renew": words(r"renew\w*|extend(?:s|ed)?|extensions?|rolls? over|evergreen"),
    "end": words(r"terminat\w+|cancel\w*|ends?|stops?|opts? out|prevents?|declines?"),
    "keep": words(
        r"keeps?|kept|retain\w*|retention|stor(?:e|es|ed)|held|holds?|preserv\w+|archiv\w+"
    ),
    "delete": words(r"delet\w+|eras\w+|destroy\w*|destruction|purg\w+|remov\w+|overwritten"),
    "return": words(r"return\w*|export\w*"),
    "review": words(r"review\w*|recertif\w+|audit(?:s|ed)?|assess\w*|inspect\w*|check(?:s|ed)?"),
    "test": words(r"test(?:s|ed|ing)?"),
    "train": words(r"train(?:s|ed|ing)?"),
    "change": words(r"chang\w+|rotat\w+|updat\w+|amend\w*|rais\w+|increas\w+|adjust\w*|revis\w+"),
    "mend": words(r"remed\w+|cure[sd]?|resol\w+|fix\w*|correct\w*|contain\w*|mitigat\w+|restor\w+"),
    "investigate": words(r"investigat\w+|detect\w*|analy[sz]\w+"),
    "respond": words(r"respon(?:d|ds|ded|se)|repl(?:y|ies)|acknowledg\w+|answer\w*"),
    "suspend": words(r"suspend\w*|suspension|revok\w+|disabl\w+|withh[eo]ld"),
    "dispute": words(r"disput\w+|contest\w*|object(?:s|ed)?|challeng\w+|quer(?:y|ied)"),
    "refund": words(r"refund\w*|reimburs\w+|credit(?:s|ed)?"),
    "bill": words(r"invoiced?|bill(?:s|ed)?|issue[sd]?"),
    "accrue": words(r"accrue[sd]?|bears?|incurs?|attracts?|charged?"),
}
"""What a period can be for. A figure that belongs to one of these is not that of another."""

_INCIDENT = words(
    r"breach(?:es)?|incidents?|compromise[sd]?|intrusions?|leak\w*|security events?"
    r"|cyber ?-?attacks?|(?:unauthori[sz]ed|unlawful|accidental) (?:\w+ ){0,2}?(?:access|disclosure"
    r"|use|acquisition|processing|loss)|(?:loss|theft) of (?:\w+ ){0,2}data|data loss"
)
_LIABILITY = words(r"liab\w+|cap(?:s|ped)?|damages")
_INSURANCE = words(r"insur\w+|cover(?:age)?")
_SYNONYMS = (
    *(ACTS[name] for name in ("notify", "pay", "renew", "keep", "delete", "review")),
    _INCIDENT,
    _LIABILITY,
    _INSURANCE,
    words(r"invoic\w+|bills?|fees?|charges|(?:amounts?|sums?) (?:due|payable|owed)"),
    words(
        r"late|overdue|past[ -]due|unpaid|delinquent|arrears|(?:not paid|to pay \w+ \w+) when due"
    ),
    words(r"interest|(?:finance|service|late) (?:charge|fee)s?"),
    words(r"terminat\w+|cancel\w*"),
    words(r"logs?|audit trails?"),
    words(r"passwords?|passphrases?"),
    words(r"train(?:s|ed|ing)?|courses?"),
)
_NET_TERMS = words(r"net[ -]?(?:\d{1,3}|(?:\w+-)?\w+ \(\d{1,3}\)|ten|fifteen|thirty|sixty|ninety)")
_IMPLIED = (
    (words(r"invoices?|pay(?:able|ments?)?|due"), _NET_TERMS),
    (words(r"pay"), words(r"paid")),
)
"""Words of a playbook, each with wording that says the same beyond doubt."""
STOPS_RENEWAL = words(
    r"non-? ?renew\w*|not (?:\w+ ){0,3}(?:renew|extend)\w*|terminat\w+|cancel\w*|opts? out|stops?"
    r"|prevents?|declines?|objects?|unless|notice period"
)


@dataclass(frozen=True)
class Subject:
    check: Check
    statement: str = ""
    parties: tuple[str, ...] = ()
    """Whose right or duty the requirement means, if that is known."""
    forbidden: bool = False
    """Whether policy forbids the statement, so that a figure out of bounds would pass."""
    strict: bool = False
    """Whether to apply the rules that would change the readings of stored reviews on replay."""

    @cached_property
    def bounds(self) -> list[Quantity]:
        return [bound_of(each) for each in (self.check.at_least, self.check.at_most) if each]

    @cached_property
    def items(self) -> list[re.Pattern[str]]:
        """A pattern for each item of `about`, which also takes its plural."""
        items = []
        for item in self.check.about:
            plurals = (f"{each.strip()}s" for each in item.split("|") if each.strip()[-1].isalpha())
            implied = [wording for family, wording in _IMPLIED if _names(item, family)]
            items.append(_any_of(pattern_of(item, *plurals), *implied))
        return items

    @cached_property
    def loose_items(self) -> list[re.Pattern[str]]:
        """The same, with words of like meaning."""
        loose = []
        for item, pattern in zip(self.check.about, self.items, strict=True):
            alike = [family for family in _SYNONYMS if _names(item, family)]
            if self.is_renewal_notice and ACTS["notify"] in alike:
                alike.append(ACTS["end"])
            loose.append(_any_of(pattern, *alike))
        return loose

    @cached_property
    def named_acts(self) -> set[str]:
        """The acts that `about` names."""
        named = {name for name, act in ACTS.items() if self.names(act)}
        return named - {"bill"} if "pay" in named else named

    @cached_property
    def acts(self) -> set[str]:
        """The acts that a figure may belong to: those of `about`, and those of the statement."""
        stated = {name for name, act in ACTS.items() if act.search(self.statement)}
        acts = self.named_acts | (stated - {"bill"} if "pay" in self.named_acts else stated)
        return acts | ({"end", "dispute"} if self.is_renewal_notice else set())

    @cached_property
    def is_renewal_notice(self) -> bool:
        """Whether it is the notice that stops a renewal, and not a reminder of one."""
        reminder = re.search(r"(?i)remind|warn|(?:send|give)s? .{0,20}renewal", self.statement)
        return {"renew", "notify"} <= self.named_acts and not reminder

    @cached_property
    def is_deadline(self) -> bool:
        return bool({"notify", "pay"} & self.named_acts) and not self.recurs

    @cached_property
    def is_cap(self) -> bool:
        return self.names(_LIABILITY) and not self.names(_INSURANCE)

    @cached_property
    def counts_fees(self) -> bool:
        """Whether the bound is a multiple of fees, as "12 months" is where it is about a cap."""
        bound = self.bounds[0]
        fees = self.names(words("fees?|paid|payable|charges")) or re.search(
            r"\bfees\b", self.statement
        )
        return bound.kind == "fees" or (bound.kind == "period" and self.is_cap and bool(fees))

    @cached_property
    def recurs(self) -> bool:
        """Whether the requirement says how often something is done."""
        said = [each for each in quantities_in(plain(self.statement)) if each.kind == "period"]
        return any(each.recurring for each in (*self.bounds, *said))

    def names(self, family: re.Pattern[str]) -> bool:
        return any(_names(item, family) for item in self.check.about)

    def mentions(self, word: str) -> bool:
        """Whether `about` or the statement has a word, whatever its ending."""
        stem = re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word.lower())
        in_statement = re.search(rf"(?i)\b{re.escape(stem)}", self.statement)
        return bool(in_statement) or any(item.search(word) for item in self.loose_items)

    def is_in(self, text: str) -> bool:
        return all(item.search(text) for item in self.items)

    def is_loosely_in(self, text: str) -> bool:
        return all(item.search(text) for item in self.loose_items)

    def is_touched_by(self, text: str) -> bool:
        return any(item.search(text) for item in self.loose_items)


def _names(item: str, family: re.Pattern[str]) -> bool:
    """Whether an item of `about` has a word of the family. A `*` is tried as common endings."""
    return any(family.search(item.replace("*", end)) for end in ("", "e", "y", "s", "ion", "ance"))


def _any_of(*patterns: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile("|".join(pattern.pattern for pattern in patterns), re.IGNORECASE)
