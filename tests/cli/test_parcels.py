"""`paraph read` and `paraph review` with e-mails and zip files."""

import json

import pytest

from tests.reviews.cases import NDA
from tests.reviews.documents.parcels.mails import NOTE, mail
from tests.reviews.documents.samples import archive


@pytest.mark.slow
def test_parcels_are_read_and_reviewed(command, tmp_path):
    nda, folder = NDA.read_bytes(), tmp_path / "inbox"
    folder.mkdir()
    (folder / "m.eml").write_bytes(mail(NOTE, ("a.md", nda), ("b.md", nda + b"\nMore.")))
    (folder / "z.zip").write_bytes(archive({"c.md": nda, "d.pdf": b"%PDF-1.7"}))

    read = json.loads(command("read", folder / "m.eml", "--json").stdout)
    assert [(each["name"], each["format"]) for each in read["parts"]] == [
        ("a.md", "markdown"),
        ("b.md", "markdown"),
        ("message.eml", None),
    ]
    done = command("review", folder, "--detach", code=2)
    assert "m.eml/b.md" in done.stdout and "Queued 3 of 4 documents" in done.stdout
    assert "z.zip/d.pdf is a damaged PDF" in done.stderr
    lines = command("review", folder / "m.eml", "--detach", "--json").stdout.splitlines()
    runs = [json.loads(line) for line in lines]
    assert [each["part"] for each in runs] == ["m.eml/a.md", "m.eml/b.md"]
    assert all(each["thread_id"] in done.stdout for each in runs)
    together = json.loads(command("review", folder, "--dossier", "--detach", "--json").stdout)
    documents = [each["name"] for each in together["documents"]]
    assert documents == ["m.eml/a.md", "m.eml/b.md", "z.zip/c.md"]
