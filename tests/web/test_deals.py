"""A deal through the upload page's two steps, and through the API."""

from lxml import html

from paraph.reviews.uploads import Uploads
from tests.reviews.deals.papers import BAA, DPA, PRICES, TERMS, files
from tests.reviews.documents.samples import archive

HELD = {"terms.txt": ("commercial",), "dpa.txt": ("gdpr-dpa",), "prices.txt": ()}


def held(state):
    return {each.name: each.playbooks for each in state.documents}


def form_in(page):
    (form,) = html.fromstring(page.text).xpath("//main//form")
    return dict(form.form_values())


def test_the_upload_page_has_the_playbooks_confirmed_without_a_second_upload(served, sql):
    sam = served.api("sam")

    def confirmed(upload, **changes):
        page = f"/upload/deal?upload={upload}"
        return sam.post(page, data=form_in(sam.get(page)) | changes)

    def started(answer):
        batch = answer.headers["location"].rpartition("/")[2]
        _, (only,) = Uploads(served.app).batch(batch, actor="sam")
        return served.settled(only.thread_id)

    parcel = archive(dict(files(terms=TERMS, dpa=DPA, prices=PRICES)))
    data = {"batch": "b", "playbook": "*deal", "party": "Acme"}
    sent = sam.post("/upload", data=data, files={"files": ("walrus.zip", parcel)})
    assert served.api("sue").get(sent.headers["location"]).status_code == 404
    refused = confirmed("b", **{"party:0": "<b>Ash", "fact:gdpr-dpa:transfers": "no"})
    assert refused.status_code == 422 and "<b>Ash" not in refused.text
    assert form_in(refused).items() >= {"party:0": "<b>Ash", "party": "Acme"}.items()
    first = started(sam.post("/upload/deal?upload=b", data=form_in(refused) | {"party:0": ""}))
    assert (held(first.state), first.state.facts) == (HELD, {"gdpr-dpa.transfers": "no"})
    assert served.app.reviews.original(first.thread_id, "walrus.zip") == parcel
    assert sql("select from paraph.unconfirmed_deals") == []

    data = {"batch": "c", "playbook": "*deal", "revises": first.thread_id}
    sam.post("/upload", data=data, files=[("files", each) for each in files(v2=DPA, baa=BAA)])
    rows = [each.name for each in first.state.documents]
    second = started(confirmed("c", **{f"leave:{rows.index('prices.txt')}": "on"})).state
    assert held(second) == {
        "terms.txt": ("commercial",),
        "v2.txt": ("gdpr-dpa",),
        "baa.txt": ("hipaa-baa",),
    }
    assert (second.name, second.facts) == ("walrus.zip", first.state.facts)


def test_files_that_nobody_confirms_are_deleted(serve, sql, paraph_database):
    served = serve(worker=False)
    data = {"batch": "b", "playbook": "*deal"}
    served.api("sam").post("/upload", data=data, files={"files": ("dpa.txt", DPA.encode())})
    for hours, left in ((23, 1), (2, 0)):
        paraph_database.advance(hours=hours)
        served.app.retention.apply(actor="ada")
        assert len(sql("select from paraph.unconfirmed_deals")) == left


def test_the_api_suggests_and_starts(serve):
    served = serve(worker=False)
    sam, given = served.api("sam"), [("file", each) for each in files(terms=TERMS, dpa=DPA)]
    suggested = sam.post("/api/v1/deals/suggestions", files=given).json()
    assert [each["playbooks"] for each in suggested] == [["commercial"], ["gdpr-dpa"]]
    for assign, told in (([], "nobody has confirmed"), ("dpa.txt=./x.yaml", "Choose from")):
        assert told in sam.post("/api/v1/deals", data={"assign": assign}, files=given).text
    data = {"assign": "terms.txt=none", "accept_suggestions": "true"}
    thread_id = sam.post("/api/v1/deals", data=data, files=given).json()["thread_id"]
    assert held(served.app.reviews.state(thread_id)) == {"terms.txt": (), "dpa.txt": ("gdpr-dpa",)}
