"""Reviews that the first release began with a chat model go on as that release would have.

If this fails, mend the code. The stored reviews and `revised.json` come from the release itself.
"""

import gzip
import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from paraph import Conflict
from paraph.models import Model
from paraph.models.messages import Identity
from paraph.reviews.reviewer_selection import ChosenReviewer
from paraph.storage.migrate import BOOTSTRAP, migrations
from paraph.testing.models import ScriptedModel

HERE = Path(__file__).parent
APPLIED = json.loads((HERE.parent / "format-1" / "stored" / "migrations.json").read_text())
REVISED = json.loads((HERE / "revised.json").read_text())
script = SimpleNamespace(**runpy.run_path(str(HERE / "script.py")))


@pytest.fixture
def app(sql, open_app):
    sql("drop schema paraph, paraph_dbos cascade")
    sql(BOOTSTRAP + "".join(each.sql for each in migrations() if each.name in APPLIED))
    sql(gzip.decompress((HERE / "database.sql.gz").read_bytes()).decode())
    return open_app()


def lend(app, thread, chat):
    """Stand in for the provider, under the identity that the review has pinned."""
    pointer = app.reviews.state(thread).reviewer
    identity = Identity.model_validate_json(app.attachment(thread, pointer.generator.sha256))
    model = Model(identity, app.settings.models, chat)
    ChosenReviewer(pointer, [], (model, model)).lend(app._engine, "default", thread, detach=False)


@pytest.mark.parametrize("thread", script.THREADS)
def test_a_waiting_review_replays_and_finishes_with_no_model(app, thread):
    assert app.replay(thread).outcome == "identical"
    app.decide(app.get(thread).gates[0].id, "reject", actor="ann", comment="No.")
    assert app.resume(thread).status == "done"
    assert app.replay(thread).outcome == "identical"


def test_a_review_that_is_sent_back_makes_the_requests_that_the_release_made(app):
    chat, readings = script.model(), []
    for thread in script.THREADS:
        lend(app, thread, chat)
        run = script.revise(app, thread)
        assert run.status == "waiting", run.error
        readings.append({each.requirement: each.reading for each in run.state.ranked})
        assert app.replay(thread).outcome == "identical"
    assert script.digests(chat.prompts) == REVISED["prompts"]
    assert readings == REVISED["readings"]


def test_the_call_that_began_a_review_resumes_it_with_the_model_that_it_gives(app):
    thread, chat = "contract", script.model()
    app.decide(app.get(thread).gates[0].id, "revise", actor="ann", comment=script.COMMENT)
    file = app.reviews.original(thread)
    call = {"name": "nda.md", "playbook": app.reviews.playbook(thread), "thread_id": thread}
    for other in ("builtin", ScriptedModel(script.reply, model_name="other")):
        with pytest.raises(Conflict, match="another reviewer"):
            app.reviews.start(file, model=other, **call)
    run = app.reviews.start(file, model=chat, **call)
    assert (run.status, run.error) == ("waiting", None)
    assert chat.prompts and set(script.digests(chat.prompts)) <= set(REVISED["prompts"])
