"""How fast documents are read, and whether time and memory grow linearly with their length.

Run from the repository's root: python -m benchmarks.reading [--pages 2000]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from paraph.documents import read_bytes
from paraph.reviews.documents.forms.unchosen import unchosen_in
from tests.reviews.documents.samples import docx, lines, para, pdf

CLAUSE = (
    "The Recipient shall keep the plans of project {} secret, and shall (a) use them only for the "
    "agreed purpose and (b) return them when asked. This duty lasts for five (5) years after the "
    "Agreement ends, unless the law says otherwise or the Discloser agrees in writing."
)
CLAUSES_PER_PAGE = 10
# In a process of its own, so that the peak is of this one read.
MEASURE = """
import json, resource, sys
from pathlib import Path
from paraph.documents import read_file
read_file(Path(sys.argv[1]))
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024]))
"""
# With the fork server and the parsers that it has waited for.
MEASURE_FILES = """
import sys, time, psutil
from pathlib import Path
from paraph.documents import read_file
def spent():
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (own, *own.children()))
began = spent()
for name in sys.argv[1:]:
    read_file(Path(name))
time.sleep(0.2)
print(spent() - began)
"""

Pages = list[list[str]]
FORMATS: dict[str, Callable[[Pages], bytes]] = {
    "pdf": lambda pages: pdf(
        *(lines(*(line for c in page for line in textwrap.wrap(c, 90)), y=720) for page in pages)
    ),
    "docx": lambda pages: docx("".join(para(c) for page in pages for c in page)),
    "html": lambda pages: "".join(f"<p>{c}</p>" for page in pages for c in page).encode(),
    "md": lambda pages: "\n\n".join(c for page in pages for c in page).encode(),
    "txt": lambda pages: "\n\n".join(textwrap.fill(c) for page in pages for c in page).encode(),
}


def contract(pages: int) -> Pages:
    return [
        [f"{page % 99 + 1}.{n + 1} {CLAUSE.format(page)}" for n in range(CLAUSES_PER_PAGE)]
        for page in range(pages)
    ]


def seconds(action: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        action(*arguments)
        times.append(time.perf_counter() - start)
    return median(times)


def cost(file: Path, data: bytes) -> list[float]:
    """The parser's CPU seconds and peak megabytes."""
    file.write_bytes(data)
    return json.loads(subprocess.check_output([sys.executable, "-c", MEASURE, file]))


def cpu_for(files: list[Path], checkout: Path) -> float:
    command = [sys.executable, "-c", MEASURE_FILES, *(str(file.resolve()) for file in files)]
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    return float(subprocess.check_output(command, cwd=checkout, env=environment))


def compare(folder: Path, baseline: Path) -> None:
    files, checkouts = sorted(folder.iterdir()), (Path(__file__).parents[1], baseline)
    rounds = [[cpu_for(files, each) for each in checkouts] for _ in range(3)]
    together = [median(each) for each in zip(*rounds, strict=True)]
    apart = [sum(cpu_for([file], each) for file in files) for each in checkouts]
    for how, (ours, theirs) in {"in one process": together, "a process each": apart}.items():
        print(f"{len(files)} files, {how}: {ours:.1f} CPU s, {ours / theirs:.2f}x {theirs:.1f}")


def forms() -> None:
    """Lines that are nothing but boxes or answers are the form rules' worst case."""
    pieces = ("☐ a | ", "[ ] ", "☒ Yes ☐ No ", "Agreed? No. ", "☐ a:\n")
    worst = max(seconds(unchosen_in, p * 5000) / seconds(unchosen_in, p * 500) for p in pieces)
    print(f"Ten times the boxes or answers in a form: at most {worst:.1f}x the time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--compare", nargs=2, type=Path, metavar=("FOLDER", "OTHER_CHECKOUT"))
    options = parser.parse_args()
    if options.compare:
        compare(*options.compare)
        return
    pages = options.pages
    baseline = seconds(subprocess.check_call, [sys.executable, "-c", "pass"])
    print(
        f"Starting Python: {baseline:.3f} s. Growth is against a tenth of the pages; 10x is linear."
    )
    forms()
    with tempfile.TemporaryDirectory() as folder:
        for suffix, build in FORMATS.items():
            file = Path(folder, f"contract.{suffix}")
            nda = seconds(read_bytes, build(contract(5)), file.name)
            small_cpu, small_peak = cost(file, build(contract(pages // 10)))
            cpu, peak = cost(file, build(contract(pages)))
            print(
                f"{suffix:5} 5 pages: {nda:.2f} s ({nda / baseline:.0f}x Python's start)   "
                f"{pages} pages: {cpu:.1f} CPU s ({cpu / small_cpu:.1f}x), "
                f"{peak:.0f} MB ({peak / small_peak:.1f}x)"
            )


if __name__ == "__main__":
    main()
