"""How often boxes, ticks, strikes and pen marks on generated scans are read as a person reads them.

Run from the repository's root: python -m benchmarks.marks [--first 2000] [--pages 80]
It needs the Liberation and DejaVu fonts. With --contracts FOLDER it instead prints the third page
of each PDF there to a scan, and lists the marks that are found on it.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.ocr.frames import Frames
from paraph.reviews.documents.ocr.recognition import Recognition, recognise
from paraph.reviews.documents.ocr.words import Word
from tests.reviews.documents.scanned_forms import Paper
from tests.reviews.documents.scanning import printed, saved, scanned

FONTS = [f"Liberation{name}-Regular.ttf" for name in ("Serif", "Sans", "Mono")]
FONTS += ["DejaVuSans.ttf", "DejaVuSerif.ttf", "LiberationSerif-Bold.ttf"]
PARTIES = [
    "Vendor",
    "Customer",
    "Supplier",
    "Buyer",
    "Seller",
    "Tenant",
    "Landlord",
    "Lender",
    "Borrower",
    "Agent",
    "Carrier",
    "Broker",
    "Insurer",
    "Trustee",
    "Auditor",
    "Builder",
    "Printer",
    "Partner",
    "Member",
    "Author",
    "Bidder",
    "Holder",
    "Dealer",
    "Banker",
    "Sponsor",
    "Manager",
    "Director",
    "Owner",
    "Client",
    "Reseller",
]
DUTIES = (
    "keep the records for seven years",
    "assign this agreement to others",
    "report each incident in 24 hours",
    "pay every invoice within 30 days",
    "use the data for its own purposes",
)
RIGHT, IN_DOUBT, WRONG = "right", "in doubt", "silently wrong"
Judge = Callable[[list[Word]], bool]


class Trial:
    """A page on which each line names another party, by which the line is found again."""

    def __init__(self, seed: int) -> None:
        self.random = pick = random.Random(seed)
        font, points = pick.choice(FONTS), pick.choice((10, 11, 12))
        self.paper = Paper(seed, font, points, (8.3, 7.5), pick.uniform(1.3, 1.7))
        self._parties = iter(pick.sample(PARTIES, len(PARTIES)))
        self.items: list[tuple[str, str, Judge]] = []
        for step in (self.plain, self.boxes, self.plain, self.strikes, self.table, self.pen):
            step()
        self.file = self.paper.scan(
            dpi=pick.choice((150, 200, 300)),
            skew=pick.uniform(-2, 2),
            blur=pick.uniform(0.3, 0.8),
            noise=pick.uniform(2, 9),
            quality=pick.randint(45, 90),
            specks=60,
        )

    def _clause(self, kind: str, judge: Judge) -> str:
        party = next(self._parties)
        self.items.append((kind, party, judge))
        return f"The {party} shall {self.random.choice(DUTIES)}."

    def plain(self) -> None:
        for opening in self.random.sample(("O", "D", "0", "•", "o", "©", "(a)", "—"), 2):
            self.paper.write(opening)
            place = self.paper.line(self._clause("plain line", lambda row: not _signs(row)))
            if self.random.random() < 0.5:
                self.paper.underline(place)

    def boxes(self) -> None:
        for circle in (False, self.random.random() < 0.6):
            side, width = self.random.uniform(0.72, 1.1), self.random.randint(3, 6)
            marks = ["tick", "long tick", "cross", "big cross", "dot" if circle else "filled"]
            kinds = self.random.sample(["", self.random.choice(marks)], 2)
            layout = self.random.choice(("before", "before", "after", "inline"))
            name, signs = "radio" if circle else "box", [TICKED if k else UNTICKED for k in kinds]
            if layout == "inline":
                self.paper.write(self._clause(name, _has(signs)))
                for kind, label in zip(kinds, ("Yes ", "No"), strict=True):
                    self.paper.box(kind, side, circle, width)
                    self.paper.write(label)
                self.paper.line()
                continue
            for kind, sign in zip(kinds, signs, strict=True):
                if layout == "before":
                    self.paper.box(kind, side, circle, width)
                self.paper.write(self._clause(name, _has([sign])))
                if layout == "after":
                    self.paper.x = 6.9 * 400
                    self.paper.box(kind, side, circle, width)
                self.paper.line()

    def strikes(self) -> None:
        kinds = ("printed", "double", "pen", "wavy")
        for struck in ("not", self.random.choice(("never", "at no time", "within ten days"))):
            party = next(self._parties)
            self.paper.write(f"The {party} shall")
            self.paper.strike(self.paper.write(struck), self.random.choice(kinds))
            self.paper.line("sell the goods to others.")
            self.items.append(("struck words", party, _reads(f"{party} shall sell the")))
        party = next(self._parties)
        self.paper.write(party)
        self.paper.strike(
            self.paper.line(f"must {self.random.choice(DUTIES)}."), self.random.choice(kinds)
        )
        self.items.append(
            ("struck line", party, lambda row: sum(len(w.text) > 1 for w in row) == 1)
        )

    def table(self) -> None:
        rows = [["Question", "Yes", "No"]]
        for _ in range(3):
            party, column = next(self._parties), self.random.randrange(2)
            mark = self.random.choice(("X", "x", "tick", "cross"))
            rows.append([f"Is the {party} insured?", *([mark, ""], ["", mark])[column]])
            self.items.append(("mark in a table", party, _answers(column)))
        self.paper.line()
        self.paper.table(rows, (18, 5, 5), ruled=self.random.random() < 0.8)

    def pen(self) -> None:
        paper, kind = self.paper, self.random.choice(("big X", "scribble", "bar", "note", "ring"))
        above = paper.line("These terms apply to all orders that are placed under it.")
        party = next(self._parties)
        paper.write(f"The {party} shall pay within")
        left, top, right, bottom = place = paper.write("thirty")
        paper.line("days of each invoice.")
        below = paper.line("Late payments bear interest at the rate set by the law.")
        self.items.append((kind, party, lambda row: False))
        if kind == "big X":
            paper.pen([above[:2], below[2:]])
            paper.pen([(below[0], below[3]), (above[2], above[1])])
        elif kind == "scribble":
            paper.pen([(left + (right - left) * n / 14, (top, bottom)[n % 2]) for n in range(15)])
        elif kind == "bar":
            paper.draw.rectangle((left, top - 8, right, bottom + 12), 10)
        elif kind == "note":
            paper.handwrite(paper.margin + paper.font.getlength("x" * 58), bottom, 3)
        else:
            paper.ring(place)
        paper.line()
        paper.line()
        place = paper.line(f"Signed by {(party := next(self._parties))}: ______________")
        paper.handwrite(place[2] - 7 * paper.em, place[3] + 0.2 * paper.em, 5, height=1.8)
        self.items.append(("signature", party, lambda row: True))

    def outcomes(self, read: Recognition) -> Iterator[tuple[str, str, str]]:
        """A line that is read rightly but has a misgiving counts as in doubt."""
        for kind, party, judge in self.items:
            anchor = next((word for word in read.words if party in word.text), None)
            if anchor is None:
                lost = read.unread or any(not each.text for each in read.misgivings)
                yield kind, party, IN_DOUBT if lost else "line not read"
                continue
            row = [w for w in read.words if abs(w.baseline - anchor.baseline) < 0.5 * anchor.size]
            row.sort(key=lambda word: word.box.left)
            heads = [word for word in read.words if word.text.strip(".,") in ("Yes", "No")]
            heads = sorted(heads, key=lambda word: word.baseline)[-2:]
            if any(party in each.text for each in read.misgivings):
                yield kind, party, IN_DOUBT
            else:
                yield (
                    kind,
                    party,
                    RIGHT if judge(row + heads * (kind == "mark in a table")) else WRONG,
                )


def _signs(row: list[Word]) -> list[str]:
    return [word.text for word in row if word.text in (TICKED, UNTICKED)]


def _has(signs: list[str]) -> Judge:
    return lambda row: _signs(row) == signs


def _reads(text: str) -> Judge:
    return lambda row: text in " ".join(re.findall(r"\w+", " ".join(word.text for word in row)))


def _answers(column: int) -> Judge:
    def judge(row: list[Word]) -> bool:
        heads = sorted(word.box.left for word in row[-2:])
        marks = [w for w in row[:-2] if w.box.left > heads[0] - w.size]
        under = [abs(word.box.left - heads[column]) < 1.5 * word.size for word in marks]
        return under == [True] and bool(re.fullmatch("[Xx✓]", marks[0].text))

    return judge


def list_marks(folder: Path) -> None:
    pages = 0
    for seed, path in enumerate(sorted(folder.glob("*.pdf"))):
        dpi = (150, 200, 300)[seed % 3]
        for page in islice(printed(path.read_bytes(), dpi), 2, 3):
            pages += 1
            file = saved(scanned(page, seed % 5 - 2, seed), "JPEG", quality=60)
            read = recognise(Frames(file).page(0), "", 0)
            reasons = {each.reason for each in read.misgivings}
            if found := [*_signs(read.words), *read.struck, *reasons]:
                print(path.name, found)
    print(f"{pages} pages")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=2000, help="the first page's seed")
    parser.add_argument("--pages", type=int, default=80)
    parser.add_argument("--contracts", type=Path)
    options = parser.parse_args()
    if options.contracts:
        list_marks(options.contracts)
        return
    counts: dict[str, Counter[str]] = {}
    for seed in range(options.first, options.first + options.pages):
        trial = Trial(seed)
        read = recognise(Frames(trial.file).page(0), "", 0)
        for kind, _, outcome in trial.outcomes(read):
            counts.setdefault(kind, Counter())[outcome] += 1
    for kind, count in counts.items():
        print(f"{kind:16}", ", ".join(f"{n} {outcome}" for outcome, n in count.most_common()))


if __name__ == "__main__":
    main()
