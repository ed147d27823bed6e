"""One declaration for each table in the schema `paraph`.

Erasure, retention's search and redaction, verification, export and the application role's rights
all work from these. A table with an `owner` is emptied by erasure unless it says why not.
"""

from typing import Literal, NamedTuple

Place = Literal[  # noqa: RUF041 (two lines in place of fourteen)
    Literal["thread id", "labels", "upload", "input", "questions", "error", "state"],
    Literal["gates", "drafts", "decisions", "signals", "calls", "log", "store", "register"],
]
"""What a search calls a column. Searches and redactions go through columns in this order."""


class Content(NamedTuple):
    """A column that can hold personal data. The log vouches for it by its digest."""

    column: str
    place: Place | None
    """None if a search need not read it, because it reads another copy."""
    is_json: bool = True
    """Whether it is JSON in a bytea. If not, it is text."""
    may_quote: bool = True
    """Whether a run can put what it was shown of another thread here, which erasure redacts."""


class Verified(NamedTuple):
    """How the rows are read to be held against the log. A pack has them in the same form."""

    label: str
    """Names a row in a message. It is formatted with the values of `key`."""
    key: tuple[str, ...]
    columns: str
    """An SQL select list, in which `time(NAME)` gives a timestamp as text."""
    order: str = ""
    by_gate: bool = False
    """Pages find the rows by their gate, so one that names another run counts for both."""


class Unowned(NamedTuple):
    """How long rows with no run are kept, such as those of attempts that were refused."""

    workflow: str
    """They are deleted once their column `at` is past this workflow's maximum age."""
    matched_by: str
    """Erasing a run deletes those that have the same value in this column as one of its rows."""


class Table(NamedTuple):
    name: str
    owner: Literal["run_id", "thread_id", "id"] | None = None
    """The column with the id of a row's run. LangGraph's `thread_id` holds that id as text."""
    key: tuple[str, ...] = ()
    """The columns that tell one run's rows apart. Redactions name rows by them in the log."""
    contents: tuple[Content, ...] = ()
    verified: Verified | str = ""
    """For a run's table that is not verified and exported under its own name, the reason."""
    not_emptied: str = ""
    """Why erasure does not simply delete the run's rows."""
    unowned: Unowned | None = None
    kept_hours: int | None = None
    """Retention deletes a row this long after its `at`, whatever the tenant's policies."""
    denied: str = ""
    """The rights that the application's role lacks."""

    @property
    def of_run(self) -> str:
        """The SQL condition for the rows of the run whose id is the parameter `run`."""
        cast = "::text" if self.owner == "thread_id" else ""
        return f"tenant = %(tenant)s and {self.owner} = %(run)s::uuid{cast}"


UNCONFIRMED_HOURS = 24

# Verification reads them in this order. It needs `checkpoints` before `checkpoint_blobs`.
TABLES = (
    Table(
        "events",
        "run_id",
        verified="It is the log, which is checked against its hashes and the seals.",
        not_emptied="The chain must still verify, and it holds only kinds, times and digests.",
        denied="update, delete",
    ),
    Table(
        "event_contents",
        "run_id",
        key=("seq",),
        contents=(Content("body", "log"),),
        verified="It is read, checked and exported with the events.",
        denied="update",
    ),
    Table(
        "runs",
        "id",
        contents=(
            Content("thread_id", "thread id", is_json=False, may_quote=False),
            Content("input", "input", may_quote=False),
            Content("error", "error", is_json=False),
        ),
        verified=Verified(
            "The run",
            (),
            """tenant, thread_id, workflow, version, fingerprint, status, submitter, forked_from,
            parent, error, input, time(started_at), last_event,
            encode(last_hash, 'hex') as last_hash""",
        ),
        not_emptied="The row stays as a tombstone, without its input, submitter and error.",
    ),
    Table(
        "decisions",
        "run_id",
        key=("gate_id", "revision", "actor", "action"),
        contents=(Content("content", "decisions"),),
        verified=Verified(
            "The decision to {3} by {2} at gate {0}",
            ("gate_id", "revision", "actor", "action"),
            "gate_id, revision, actor, action, identified_by, time(at), content",
            order="seq",
            by_gate=True,
        ),
    ),
    Table(
        "labels",
        "run_id",
        key=("name",),
        contents=(Content("value", "labels", is_json=False, may_quote=False),),
        verified=Verified("The label '{0}'", ("name",), "name, value", order="name"),
    ),
    Table(
        "signals",
        "run_id",
        key=("number",),
        contents=(Content("content", "signals", may_quote=False),),
        verified=Verified(
            "Signal {0}",
            ("number",),
            "number, name, key, actor, identified_by, content, time(at)",
            order="number",
        ),
    ),
    Table("gate_marks", "run_id", verified="It only tells an executor which branches to skip."),
    Table(
        "gates",
        "run_id",
        key=("id",),
        contents=(Content("title", "gates", is_json=False), Content("shows", "gates")),
        verified=Verified(
            "Gate {0}",
            ("id",),
            """id, key, position, node, kind, status, outcome, title, shows, edited, revision, role,
            quorum, rules, escalate_to, time(opened_at), time(closed_at), time(due_at)""",
            order="seq",
        ),
    ),
    Table(
        "gate_messages",
        "run_id",
        key=("seq",),
        contents=(Content("text", "questions", may_quote=False),),
        verified=Verified(
            "Message {0} about a gate",
            ("number",),
            """gate_id, kind, actor, text, time(at),
            row_number() over (partition by chain order by seq) as number""",
            order="seq",
            by_gate=True,
        ),
    ),
    Table(
        "gate_drafts",
        "run_id",
        key=("gate_id", "author"),
        contents=(Content("fields", "drafts"),),
        verified="A draft is an unsent form, of which the log says nothing.",
    ),
    Table(
        "ledger",
        "run_id",
        key=("key",),
        contents=(
            Content("request", "calls"),
            Content("result", "calls"),
            Content("error", "calls", is_json=False),
        ),
        verified=Verified(
            "The ledger's entry {0}",
            ("key",),
            """key, position, kind, status, attempt, approvals, request, result, error,
            time(started_at)""",
            order="seq nulls first, ledger.started_at, key",  # Entries of format 1 have no seq.
        ),
    ),
    Table(
        "checkpoints",
        "thread_id",
        verified=Verified(
            "Checkpoint {1}",
            ("namespace", "id"),
            """checkpoint_ns as namespace, checkpoint_id as id, parent_checkpoint_id as parent,
            checkpoint, metadata""",
        ),
    ),
    Table(
        "checkpoint_blobs",
        "thread_id",
        key=("checkpoint_ns", "channel", "version"),
        contents=(Content("blob", "state"),),
        verified=Verified(
            "Version {2} of the state's '{1}'",
            ("namespace", "channel", "version"),
            "checkpoint_ns as namespace, channel, version, blob",
        ),
    ),
    Table(
        "checkpoint_writes",
        "thread_id",
        key=("checkpoint_ns", "checkpoint_id", "task_id", "idx"),
        contents=(Content("blob", "state"),),
        verified=Verified(
            "Output {3} of task {2}",
            ("namespace", "parent", "task", "idx"),
            """checkpoint_ns as namespace, checkpoint_id as parent, task_id as task, idx, channel,
            task_path as position, blob""",
        ),
    ),
    Table(
        "run_attachments",
        "run_id",
        verified=Verified("The document or attachment {0}", ("sha256",), "sha256", order="sha256"),
        not_emptied="Erasure deletes these links along with the attachments that no other run has.",
    ),
    Table(
        "holds",
        "run_id",
        contents=(Content("reason", None, may_quote=False),),
        verified=Verified("The legal hold {0}", ("id",), "id, reason, actor, time(at)", order="id"),
        not_emptied="A run that has a hold cannot be erased.",
    ),
    Table(
        "uploads",
        "run_id",
        key=("seq",),
        contents=(Content("name", "upload", is_json=False, may_quote=False),),
        verified="The log says nothing of the batch that a document came in.",
        unowned=Unowned(workflow="review", matched_by="name"),
    ),
    Table(
        "memory_sources",
        "run_id",
        verified="The log covers what a run was told of memory, and not the archive itself.",
        not_emptied="Memory deletes them itself, with the entries that have no other source.",
    ),
    Table(
        "store_items",
        "run_id",
        key=("seq",),
        contents=(Content("value", "store"),),
        verified="Any run may replace an item. The ledger has what each run read and wrote.",
    ),
    Table(
        "register_entries",
        "run_id",
        contents=(
            Content("content", "register", may_quote=False),
            Content("keys", None, is_json=False, may_quote=False),
        ),
        verified=Verified(
            "The register's entry",
            (),
            """number, review, to_char(next_notice, 'YYYY-MM-DD') as next_notice,
            to_char(term_ends, 'YYYY-MM-DD') as term_ends, keys, content""",
        ),
    ),
    Table("memory_quotes", "run_id", verified="It only tells erasure where to look for quotes."),
    Table(
        "learned_from",
        "run_id",
        verified="The log says nothing of weights until a run uses them.",
        not_emptied="It holds only ids, by which an erasure hook marks weights for refitting.",
    ),
    # The tenant's own log describes these three. Every pack has them, so a schedule's `content`
    # is left out. It is held to the digest before each run starts, and goes with its schedule.
    Table(
        "schedules",
        verified=Verified(
            "The schedule '{0}'",
            ("name",),
            """name, id, workflow, cron, timezone, overlap, missed, priority, time_field, digest,
            actor, paused""",
            order="name",
        ),
    ),
    Table(
        "retention_policies",
        verified=Verified(
            "The retention policy '{0}'",
            ("workflow",),
            "workflow, min_days, max_days, transcript_days",
            order="workflow",
        ),
    ),
    Table(
        "users", verified=Verified("The user {0}", ("key",), "key, name, roles, disabled", "key")
    ),
    # The tenant's log describes this one too. A playbook has our fallbacks, so a pack gets only the
    # digests of its texts. `content` is also held to `digest`, outside SQL, whenever it is read.
    Table(
        "playbook_versions",
        verified=Verified(
            "Version {1} of the playbook '{0}'",
            ("name", "number"),
            """name, number, encode(sha256(source), 'hex') as source, digest, extends, inherits,
            encode(sha256(content), 'hex') as content, restores, comment, actor, time(at)""",
            order="name, number",
        ),
        denied="update, delete",
    ),
    # Runs share these. A row goes with the last of its `run_attachments` or `memory_sources`.
    Table("attachments"),
    Table("memory_entries"),
    Table("memory_contents"),
    Table("memory_terms"),
    Table("register_index"),  # A trigger on `register_entries` keeps it.
    # These belong to no run.
    Table("credentials"),
    Table("erased_folders"),
    Table("learned_weights"),
    Table("migrations", denied="insert, update, delete"),
    Table("passwords"),
    Table("seals", denied="update, delete"),
    Table("sign_in_attempts"),
    Table("tenants", denied="update, delete"),
    Table("unconfirmed_deals", kept_hours=UNCONFIRMED_HOURS),
)

VERIFIED = {table.name: table.verified for table in TABLES if isinstance(table.verified, Verified)}
