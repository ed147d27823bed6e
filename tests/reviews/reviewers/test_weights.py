import io
import json
import zipfile

import pytest

from paraph.errors import InvalidInput, NotFound
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers import BuiltinReviewer, Weights, shipped_weights


def rewritten(weights, change):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(weights.to_bytes())) as source:
        members = {name: source.read(name) for name in source.namelist()}
    index = json.loads(members["index.json"])
    change(index, members)
    with zipfile.ZipFile(buffer, "w") as target:
        for name, content in (members | {"index.json": json.dumps(index)}).items():
            target.writestr(name, content)
    return buffer.getvalue()


def test_shipped_weights_cover_the_nda_playbook_are_small_and_give_credit(nda):
    weights = shipped_weights(nda)
    assert all("ContractNLI" in weights.precedent_for(r).credit for r in nda.requirements)
    assert len(weights.to_bytes()) <= 5_000_000


def test_stored_weights_give_the_same_reviewer(reviewer, nda, contract):
    restored = BuiltinReviewer(Weights(reviewer.weights.to_bytes()))
    assert restored.identity == reviewer.identity
    for requirement in nda.requirements:
        assert restored.assess(contract(), requirement) == reviewer.assess(contract(), requirement)


def test_one_requirements_precedent_stands_alone(reviewer, requirements, contract):
    requirement = requirements["copies-allowed"]
    alone = BuiltinReviewer(
        Weights.of({requirement.id: reviewer.weights.precedent_for(requirement)})
    )
    assert alone.identity != reviewer.identity
    assert alone.assess(contract(), requirement) == reviewer.assess(contract(), requirement)


def test_a_playbook_with_no_precedent_gets_empty_weights_that_can_be_stored(lease_playbook):
    weights = shipped_weights(load_playbook(str(lease_playbook)))
    assert Weights(weights.to_bytes()).precedents == {}


@pytest.mark.parametrize(
    "damage",
    [
        lambda weights: b"",
        lambda weights: weights.to_bytes()[:-100],
        lambda weights: weights.to_bytes()[:9000] + b"?" + weights.to_bytes()[9001:],
        lambda weights: rewritten(weights, lambda index, _: index.clear()),
        lambda weights: rewritten(weights, lambda _, members: members.pop("copies-allowed.bin")),
        lambda weights: rewritten(
            weights, lambda index, _: index["requirements"]["copies-allowed"]["blend"].pop()
        ),
    ],
)
def test_damaged_weights_are_refused_by_name(reviewer, tmp_path, damage):
    path = tmp_path / "ours.weights"
    path.write_bytes(damage(reviewer.weights))
    with pytest.raises(InvalidInput, match=r"ours\.weights is damaged"):
        Weights.load(path)


def test_weights_for_other_features_are_refused(reviewer):
    with pytest.raises(InvalidInput, match="another version"):
        Weights(rewritten(reviewer.weights, lambda index, _: index.update(features=0)))


def test_a_missing_file_is_not_found(tmp_path):
    with pytest.raises(NotFound, match="paraph learn"):
        Weights.load(tmp_path / "none.weights")
