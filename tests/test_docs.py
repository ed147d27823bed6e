"""The manual's Python examples run as written, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# A whole program opens a Paraph of its own. Other blocks are fragments.
PROGRAMS = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    if "\nwith Paraph(" in code
]


@pytest.mark.parametrize("code", PROGRAMS)
def test_the_example_runs(database_url, tmp_path, code):
    (tmp_path / "example.py").write_text(code)
    done = subprocess.run(
        [sys.executable, "-W", "error", tmp_path / "example.py"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_the_guides_to_the_code_name_files_that_exist(page):
    paths = re.findall(r"`([\w/]+(?:/|\.py|\.txt))`", (ROOT / page).read_text())
    missing = [p for p in paths if not ((ROOT / p).exists() or (ROOT / "paraph" / p).exists())]
    assert paths and missing == []
