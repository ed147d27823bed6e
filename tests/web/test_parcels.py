"""E-mails and zip files through the API and the upload page."""

from tests.reviews.cases import NDA
from tests.reviews.documents.parcels.mails import NOTE, mail

FILES = ("a.md", NDA.read_bytes()), ("b.md", NDA.read_bytes() + b"\nMore."), ("c.pdf", b"%PDF-1.7")
MAIL = ("m.eml", mail(NOTE, *FILES))


def test_the_api_and_the_page_start_the_same_reviews(serve):
    served = serve(worker=False)
    sam = served.api("sam")
    together = sam.post("/api/v1/documents", files={"file": MAIL})
    url = together.headers["location"]
    assert together.json()["state"]["dossier"] == "m.eml"
    assert "c.pdf is a damaged PDF" in " ".join(sam.get(f"{url}/findings").json()["warnings"])
    assert sam.get(f"{url}/document/original", params={"name": "m.eml"}).content == MAIL[1]

    *started, refused = sam.post("/api/v1/documents/each", files={"file": MAIL}).json()
    assert [each["name"] for each in started] == ["m.eml/a.md", "m.eml/b.md"]
    assert refused["run"] is None and refused["refusal"].startswith("m.eml/c.pdf is a damaged")
    others = served.api("sue").post("/api/v1/documents/each", files={"file": MAIL}).json()
    assert [each["run"] for each in others] == [None] * 3

    browser = served.browser("sam", csrf=True)
    browser.post("/upload", data={"batch": "b", "playbook": "nda"}, files={"files": MAIL})
    page = browser.get("/batches/b").text
    assert all(each["run"]["thread_id"] in page for each in started)
    assert "m.eml/c.pdf is a damaged PDF" in page
    assert len(served.app.runs()) == 3
