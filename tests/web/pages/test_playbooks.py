"""Editing a playbook in the browser, and over the API."""

from playwright.sync_api import expect

from tests.reviews.library.cases import STRICTER, VENDORS, contract, publish, review


def test_an_editor_mends_a_file_tries_it_and_is_told_of_another_editor(served, visit, monkeypatch):
    app = served.app
    publish(app, actor="ada")
    for name, cover in (("a", "1,500,000"), ("b", "3,000,000"), ("c", "1,200,000")):
        review(app, name, contract(cover))
    monkeypatch.setattr("paraph.reviews.library.pages.SECONDS", 0)  # a request for each review

    page = visit(served, "ada", "/playbook?name=vendors")
    page.get_by_role("link", name="Edit").click()
    faulty = "\n# </textarea>\n" + STRICTER.replace("severity", "severty")
    saved = faulty.replace("\n", "\r\n").encode("utf-16")
    page.set_input_files(
        "[name=file]", {"name": "v.yaml", "mimeType": "text/yaml", "buffer": saved}
    )
    page.get_by_label("Why it changes").fill("Claims rose.")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#faults button")).to_have_text(["Line 12", "Line 18"])
    expect(page.locator("#text")).to_have_value(faulty)

    page.locator("#text").fill(STRICTER)
    page.get_by_role("button", name="Try on past reviews").click()
    expect(page.locator("#progress")).to_have_text("Finished")
    expect(page.locator("#newly_fails article a")).to_have_text(["c.txt", "a.txt"])
    expect(page.locator("[data-sum=checked]")).to_have_text("3")

    publish(app, VENDORS + "# Mine.\n", actor="pia", comment="A note.")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("alert")).to_contain_text("pia has published version 2")
    expect(page.locator(".diff del").last).to_have_text("-# Mine.")
    page.get_by_label("Replace version 2").check()
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("status")).to_contain_text("Version 3 is published")
    assert app.playbooks.text("vendors") == STRICTER
    assert app.playbooks.versions("vendors")[-1].comment == "Claims rose."


def test_the_api_publishes_for_uploads_and_keeps_fallbacks_from_submitters(served):
    ada, sam, path = served.api("ada"), served.api("sam"), "/api/v1/playbooks"
    new = {"text": VENDORS + "    fallbacks: [Zebrawood]\n", "comment": "First.", "replaces": 0}
    assert ada.post(f"{path}/other/versions", json=new).status_code == 422
    assert ada.post(f"{path}/vendors/versions", json=new).json()["number"] == 1
    assert ada.post(f"{path}/vendors/versions", json=new | {"text": STRICTER}).status_code == 409
    assert "Zebrawood" in served.api("rita").get(path).text
    assert "Zebrawood" not in sam.get(path).text and "vendors" in sam.get("/upload").text
    files = {"file": ("a.txt", contract())}
    run = sam.post("/api/v1/documents", files=files, data={"playbook": "vendors"}).json()
    assert run["state"]["playbook"]["name"] == "vendors"
