import gzip
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from paraph.cli import app
from paraph.errors import InvalidInput, NotFound
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers.evaluation import Trial, summarise
from paraph.reviews.reviewers.labelled import read_labelled

SHARED = Path(__file__).parents[4] / "shared/data/nda"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def fit(write_lines, lease_playbook, tmp_path):
    def fit(rows, output=tmp_path / "lease.weights"):
        options = ["--playbook", lease_playbook, "--output", output, "--json"]
        return json.loads(run("learn", write_lines(rows), *options))

    return fit


@pytest.fixture
def score(write_lines, lease_playbook, tmp_path):
    def score(rows, *more):
        options = ["--playbook", lease_playbook, "--weights", tmp_path / "lease.weights", *more]
        return run("eval", write_lines(rows, "held-out.jsonl"), *options)

    return score


def test_a_new_playbook_is_learned_and_beats_the_commonest_answer(fit, score, leases):
    result = fit(leases[:40])
    assert (result["fitted"], result["skipped"]) == (["deposit", "pets"], ["parking"])
    scores = json.loads(score(leases[40:], "--json"))
    assert scores["reviewer"]["accuracy"] == scores["reviewer"]["first_quote_labelled"] == 1
    assert scores["commonest_answer"]["accuracy"] < 0.6
    assert "Readings right 1.000" in " ".join(score(leases[40:]).split())


def test_the_same_labels_give_the_same_bytes(fit, leases):
    assert fit(leases)["sha256"] == fit(leases)["sha256"]


def test_labels_that_are_unknown_missing_or_unlocated_do_not_count_as_absent(fit, score, leases):
    for lease in leases[:8]:
        lease["labels"]["pets"] = {"reading": "unknown"}
        del lease["labels"]["deposit"]
    for lease in leases[8:25]:
        lease["labels"]["deposit"]["evidence"] = []
    fit(leases[:45])
    assert json.loads(score(leases[45:], "--json"))["reviewer"]["accuracy"] == 1


def test_a_requirement_with_one_answer_only_is_not_learned(fit, leases):
    result = fit([lease for lease in leases if lease["labels"]["deposit"]["reading"] == "stated"])
    assert result["fitted"] == ["pets"]


@pytest.mark.parametrize("count", [1, 9])
def test_too_few_labels_write_nothing(fit, leases, tmp_path, count):
    with pytest.raises(InvalidInput, match="needs 10 labelled documents"):
        fit(leases[:count])
    assert not (tmp_path / "lease.weights").exists()


def test_the_output_never_replaces_another_kind_of_file(fit, leases, tmp_path):
    with pytest.raises(InvalidInput, match="does not hold weights"):
        fit(leases, output=tmp_path / "labelled.jsonl")
    with pytest.raises(InvalidInput, match="Cannot write"):
        fit(leases, output=tmp_path / "no-folder/lease.weights")


def test_files_are_read_in_place_of_the_labelled_text(fit, score, leases, tmp_path):
    fit(leases[:40])
    housed = [lease for lease in leases[40:] if lease["labels"]["pets"]["reading"] == "stated"][:2]
    (tmp_path / housed[0]["name"]).write_text("LEASE\n\n" * 9 + housed[0]["text"])
    with pytest.raises(NotFound, match=housed[1]["name"]):
        score(housed, "--files", tmp_path)
    (tmp_path / housed[1]["name"]).write_text("The tenant shall not keep a dog.")
    pets = json.loads(score(housed, "--files", tmp_path, "--json"))["by_requirement"]["pets"]
    assert pets["accuracy"] == pets["first_quote_labelled"] == 0.5


def labelled(**label):
    return {"name": "a", "text": "No pets.", "labels": {"pets": label}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"name": "a", ', "not valid JSON"),
        ("[1]", "not a document"),
        ('{"name": "a", "name": "b"}', "'name' is given twice"),
        ({"name": "a", "labels": {}}, "'text' is wrong"),
        ({"name": "a", "text": " ", "labels": {}}, "holds no words"),
        (labelled(reading="yes"), "'labels.pets.reading' is wrong"),
        (labelled(reading="stated", evidance=[]), "'labels.pets.evidance' is wrong"),
        (labelled(reading="stated", evidence=[[0, 9]]), "no span of the text"),
        (labelled(reading="stated", evidence=[[5, 2]]), "no span of the text"),
    ],
)
def test_a_bad_line_is_named_by_number(fit, leases, line, cause):
    with pytest.raises(InvalidInput, match=f"labelled.jsonl, line 3: .*{cause}"):
        fit([leases[0], "", line])


def test_data_is_read_whether_gzipped_or_saved_on_windows(leases, write_lines, lease_playbook):
    playbook, path = load_playbook(str(lease_playbook)), write_lines(leases)
    plain, expected = path.read_bytes(), read_labelled(path, playbook)
    for saved in (gzip.compress(plain), b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n")):
        path.write_bytes(saved)
        assert read_labelled(path, playbook) == expected
    path.write_bytes(gzip.compress(plain)[:-40])
    with pytest.raises(InvalidInput, match="cut short"):
        read_labelled(path, playbook)


def test_labels_for_another_playbook_are_refused(leases, write_lines):
    with pytest.raises(InvalidInput, match="--playbook"):
        run("eval", write_lines(leases))


def test_each_measure_counts_what_its_name_says():
    trials = [
        Trial("pets", "contradicted", "contradicted", 0.9, True),
        Trial("pets", "contradicted", "stated", 0.85, True),
        Trial("pets", "stated", "contradicted", 0.7, False),
        Trial("pets", "absent", "contradicted", 0.6, None),
        Trial("pets", "absent", "absent", 0.5, None),
        Trial("pets", "absent", "unknown", 0, None),
    ]
    evaluation = summarise(trials, {"pets": "stated"})
    assert evaluation.reviewer.model_dump() == {
        "findings": 6,
        "accuracy": 0.3333,
        "not_assessed": 1,
        "contradictions": 2,
        "contradictions_found": 0.5,
        "contradiction_precision": 0.3333,
        "confident_half_accuracy": 0.3333,
        "first_quote_labelled": 0.6667,
    }
    assert [band.findings for band in evaluation.by_confidence] == [2, 2, 2, 0]
    assert evaluation.commonest_answer.accuracy == 0.1667
    assert summarise(trials, {}).commonest_answer.accuracy == 0.5


@pytest.mark.skipif(not SHARED.exists(), reason="ContractNLI is not in ../shared/data/nda")
def test_the_shipped_weights_keep_their_accuracy_on_unseen_ndas():
    scores = json.loads(run("eval", SHARED / "dev.jsonl.gz", "--json"))["reviewer"]
    assert scores["accuracy"] >= 0.85
    assert scores["first_quote_labelled"] >= 0.9
