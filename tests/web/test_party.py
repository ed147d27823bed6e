"""The side that we are, as the upload page and the API take it."""

from paraph.reviews.uploads import Uploads

TEXT = b'This agreement is between Oak Ltd ("Seller") and Elm Ltd ("Buyer"). The Buyer shall pay.'
FORM = {"playbook": "commercial", "force": "true"}


def test_the_api_takes_a_party(served):
    def post(party):
        data, files = FORM | {"party": party}, {"file": ("sale.txt", TEXT)}
        return served.api("sam").post("/api/v1/documents", data=data, files=files)

    assert served.app.reviews.state(post("elm ltd").json()["thread_id"]).party == "Buyer"
    refused = post("Ash")
    assert refused.status_code == 422
    assert "Seller (Oak Ltd), Buyer (Elm Ltd)" in refused.json()["detail"]


def test_the_upload_page_takes_a_party(served):
    sam = served.api("sam")
    assert 'name="party"' in sam.get("/upload").text
    for party in ("oak", "", "<b>Ash</b>"):
        data = FORM | {"batch": "b", "party": party}
        sam.post("/upload", data=data, files={"files": ("sale.txt", TEXT)})
    _, (named, blank, refused) = Uploads(served.app).batch("b", actor="sam")
    sides = [served.app.reviews.state(each.thread_id).party for each in (named, blank)]
    assert sides == ["Seller", None]
    assert "is not a party to sale.txt" in refused.problem
    assert "<b>Ash" not in sam.get("/batches/b").text
