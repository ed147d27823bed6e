"""The outside world of a test: a file in its home, which outlives a killed process."""

import json
import os
from pathlib import Path


def record(kind, value=None):
    with _file().open("a") as file:
        file.write(json.dumps([kind, value]) + "\n")


def seen(kind):
    lines = _file().read_text().splitlines() if _file().exists() else []
    return [value for each, value in map(json.loads, lines) if each == kind]


def _file():
    home = Path(os.environ["PARAPH_HOME"])
    home.mkdir(exist_ok=True)
    return home / "outside.jsonl"
