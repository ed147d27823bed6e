"""Every view of a run must tell the story that its log tells."""

import csv
import html
import io
import re
import tempfile
import zipfile
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from paraph.audit import verify_pack
from paraph.runs.position import Position
from tests.promises.blocks import Interrupts
from tests.promises.model import ADMIN

STATUS_AFTER = {
    "run.resumed": "running",
    "run.taken_over": "running",
    "run.retried": "queued",
    "run.moved": "queued",
    "run.undoing": "queued",
    **{f"run.{it}": it for it in ("queued", "waiting", "done", "failed", "cancelled", "erased")},
}


@dataclass
class Story:
    """A log, read from first event to last."""

    status: str = ""
    version: int = 0
    gates: dict = field(default_factory=dict)
    finished: list = field(default_factory=list)
    """The outermost graph's nodes, once for each time that a step took in their output."""
    positions: dict = field(default_factory=dict)
    """Where in the run each gate was opened."""
    waits: list = field(default_factory=list)
    """What the run waited for at its last stop, besides people."""

    @classmethod
    def of(cls, events):
        story = cls()
        for event in events:
            story.status = STATUS_AFTER.get(event.kind, story.status)
            if event.content is not None:
                story._read(event.kind, event.content)
        return story

    def _read(self, kind, said):
        gate = self.gates.get(said.get("gate"))
        if kind == "run.started":
            self.status, self.version = "running" if said["driver"] else "queued", said["version"]
        elif kind == "run.moved":
            self.version = said["to"]["version"]
        elif kind == "step" and not said["namespace"]:
            self.finished += [position.partition(":")[0] for position in said["nodes"]]
        elif kind == "run.waiting":
            self.waits = said.get("waits") or []
        elif kind == "signal.received":
            if self.status == "waiting" and said["name"] in [it["signal"] for it in self.waits]:
                self.status = "queued"
        elif kind == "gate.opened":
            self.positions[said["gate"]] = Position.parse(said["position"])
            opened = {name: said[name] for name in ("node", "kind", "role", "quorum")}
            self.gates[said["gate"]] = opened | {"status": "open", "outcome": None, "said": []}
        elif kind == "gate.terms_changed":
            gate |= {name: said[name] for name in ("role", "quorum")}
        elif kind == "decision":
            gate["said"].append((said["actor"]["name"], said["action"], said["comment"]))
        elif kind == "gate.decided":
            gate |= {"status": "decided", "outcome": said["outcome"]}
            if self.status in ("waiting", "failed") and not self.awaits_call:
                self.status = "queued"
        elif kind in ("gate.withdrawn", "gate.superseded", "gate.expired"):
            gate["status"] = kind.removeprefix("gate.")

    @property
    def awaits_call(self):
        """The run is cancelled, and its undoing waits for a call that is under way."""
        return self.status == "waiting" and [wait["kind"] for wait in self.waits] == ["call"]

    @property
    def open(self):
        return [name for name, gate in self.gates.items() if gate["status"] == "open"]


class View:
    """One look at a run, through each of the library's readers."""

    def __init__(self, app, thread, last):
        self.run, self.events = app.get(thread), app.events(thread)
        self.story = Story.of(self.events)
        self.queue = [gate for gate in app.queue() if gate.thread_id == thread]
        (self.listed,) = [run for run in app.runs() if run.thread_id == thread]
        self.earlier = last.events if last else []
        self.news = self.events[len(self.earlier) :]
        # Verifying costs as much as all the rest, so it waits until the log has grown.
        self.verdict = app.audit.verify(thread) if self.news else last.verdict
        self.signals = app.signals(thread) if self.news else last.signals
        # To save time, a closed gate is read again only if the log has news of it, or at the end.
        known = last.gates if last and self.run.status not in ("done", "cancelled") else {}
        stale = {*self.story.open, *((event.content or {}).get("gate") for event in self.news)}
        self.gates = {
            name: known[name] if name in known and name not in stale else app.gates.get(name)
            for name in self.story.gates
        }


def _said(decisions):
    return [(each.actor, each.action, each.comment) for each in decisions]


def check_views(view, design, lapsed):
    """`lapsed` has the ids of the gates that are past their `on_due`, by the model's clock."""
    run, story = view.run, view.story
    assert view.verdict.ok, f"the record does not verify: {view.verdict.problems}"
    # No event marks the moment at which the call that a cancelled run waits for has returned.
    told = {story.status, "queued"} if story.awaits_call else {story.status}
    assert run.status == view.listed.status and run.status in told, (
        f"get says {run.status}, runs says {view.listed.status}, the log says {story.status}"
    )
    _check_the_log_only_grows(view)
    if run.status == "erased":
        kept = [event.kind for event in view.events if event.content is not None]
        left = (run.state, run.gates, run.decisions, view.queue, view.signals, kept)
        assert left == (None, [], [], [], [], ["run.erased"]), f"erasure left {left}"
        return
    assert run.version == view.listed.version == story.version, "the versions differ"
    assert run.gates == [view.gates[name] for name in story.open], "get and the log differ on gates"
    offered = [gate for gate in run.gates if gate.id not in lapsed]
    assert view.queue == offered, "the queue is not the open gates that can still be decided"
    for name, logged in story.gates.items():
        gate = view.gates[name]
        shown = {key: getattr(gate, key) for key in logged if key != "said"}
        shown["said"] = _said(gate.decisions)
        assert shown == logged, f"gates.get says {shown}, and the log says {logged}"
    logged = sorted(each for gate in story.gates.values() for each in gate["said"])
    assert sorted(_said(run.decisions)) == logged, "get and the log differ on the decisions"
    _check_the_state(view, design)


def _check_the_log_only_grows(view):
    assert [event.seq for event in view.events] == list(range(1, len(view.events) + 1))
    for before, now in zip(view.earlier, view.events[: len(view.earlier)], strict=True):
        if view.run.status == "erased" and before.kind != "run.erased":
            before = before.model_copy(update={"content": None})
        assert before == now, f"event {before.seq} has changed"


def _check_the_state(view, design):
    """The state is that of the log's last step, and the steps form one line with no fork."""
    heads = {}
    for event in view.events:
        if event.kind in ("step", "run.moved"):
            said = event.content
            assert said["parent"] == heads.get(said["namespace"]), (
                f"event {event.seq} goes on from a checkpoint that was not the last"
            )
            heads[said["namespace"]] = said["checkpoint"]
    trail = [each.split()[0] for each in view.run.state.trail]
    # After a rejection, a node that would have asked something ends without any output.
    rejected = any(gate["outcome"] == "reject" for gate in view.story.gates.values())
    for name in set(view.story.finished) & design.blocks.keys():
        block = design.blocks[name]
        if block.leaves_a_mark and not (rejected and isinstance(block, Interrupts)):
            logged = view.story.finished.count(name)
            assert trail.count(name) >= logged, f"the log has {name} finished, and get does not"


def check_pack(office):
    """Export the tenant, and read each run's record as an auditor would."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pack.zip")
        assert office.app.audit.export(path, since=date(2000, 1, 1), actor=ADMIN).ok
        keys = Path(folder, "public.pem")
        keys.write_text("".join(office.app.audit.public_keys().values()))
        assert (verdict := verify_pack(path, [keys])).ok, verdict.problems
        with zipfile.ZipFile(path) as pack:
            files = {name: pack.read(name) for name in pack.namelist()}
    rows = list(csv.DictReader(io.StringIO(files["decisions.csv"].decode("utf-8-sig"))))
    for run in office.runs:
        gates = [] if run.status == "erased" else list(run.gates.values())
        expected = [
            (gate.id, ballot.action, ballot.actor, _counts(gate, ballot))
            for gate in gates
            for ballot in gate.recorded
        ]
        columns = ("Gate", "Decision", "By", "Counts")
        listed = [tuple(row[c] for c in columns) for row in rows if row["Thread"] == run.thread]
        assert listed == expected, f"the pack lists {listed} for {run.thread}, not {expected}"
        (page,) = [
            files[name]
            for name in files
            if re.fullmatch(rf"threads/{run.thread}-.*/record\.html", name)
        ]
        text = " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.decode())).split())
        assert f"Status {run.status}" in text, f"the record of {run.thread} has another status"
        told = re.findall(r"\b(Approve|Reject|Revise|Answer|Confirm|Retry) by (\w+)", text)
        assert told == [(action.title(), actor) for _, action, actor, _ in expected], (
            f"the record of {run.thread} tells of {told}"
        )


def _counts(gate, ballot):
    return "yes" if ballot in gate.votes and not gate.closed_as else "no"
