"""The queue page with 100,000 open gates, and the review page of a 200-page contract.

python -m benchmarks.pages

A real server answers over loopback, to a session's cookie. The queue holds SQL copies of one real
review's run and gate, with varied titles, risks, deadlines and claims. The baseline is the account
page, which signs the caller in and renders a template but reads next to nothing. Processor time,
of the client, the server and Postgres together, is the figure to trust on a busy machine.
"""

import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from benchmarks.backlog import NEW_RUN, multiply
from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.toolkit.pages.callers import sessions_of
from paraph.web.server import Server

GATES, PAGES, WORDS_A_PAGE, ROUNDS, TARGET_MS = 100_000, 200, 500, 10, 300
NDA = Path(__file__).parents[1] / "examples" / "nda.md"
USERS = {"rita": "reviewer", "sam": "submitter", "sue": "submitter"}

COPIED = {
    "runs": {"id": NEW_RUN, "thread_id": "'t' || n"},
    "gates": {
        "id": "'g-' || n",
        "run_id": NEW_RUN,
        "title": "'supplier-' || n || '.pdf: 2 breached, 1 missing, 7 noted, 7 met'",
        "risk": "n * 37 % 200",
        "due_at": "now() + (n % 100 - 9) * interval '1 hour'",
        "claimed_by": "case when n % 1000 = 0 then 'rita' end",
        "claimed_until": "case when n % 1000 = 0 then now() + interval '1 hour' end",
    },
}


def long_contract() -> bytes:
    text = NDA.read_text()
    copies = PAGES * WORDS_A_PAGE // len(text.split()) + 1
    return "\n".join(text.replace("Walrus", f"Walrus {n}") for n in range(copies)).encode()


def processor_ms(postgres: psutil.Process) -> float:
    """Its children that have ended, such as parallel workers, are in its own count."""
    seconds = time.process_time() + sum(postgres.cpu_times()[:4])
    for child in postgres.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2])
    return seconds * 1000


def main() -> None:
    with scratch_database() as url, Paraph() as app:
        for name, role in USERS.items():
            app.accounts.add(name, [role], actor="setup")
        app.reviews.start(NDA, actor="sam")
        multiply(url, GATES - 2, COPIED)
        contract = app.reviews.start(long_contract(), name="long.md", actor="sam")
        with psycopg.connect(url) as connection:
            assert connection.execute("select count(*) from paraph.gates").fetchone() == (GATES,)
            postgres = psutil.Process(connection.info.backend_pid).parent()
        trials = {
            "baseline": ("rita", "/account"),
            "queue, by risk": ("rita", "/"),
            "queue, a later page": ("rita", "/?view=all&order=deadline&after=g-50050"),
            "queue, mine": ("rita", "/?view=mine"),
            "queue, overdue": ("rita", "/?view=overdue&order=age"),
            "queue, a search": ("rita", "/?search=supplier-77777"),
            "queue, sam, who sent all": ("sam", "/"),
            "queue, sue, who sent none": ("sue", "/"),
            "review, 200 pages": ("rita", f"/gates/{contract.gates[0].id}"),
        }
        secrets = {n: sessions_of(app).vouched_for(n, by="password") for n in USERS}
        times, work = {name: [] for name in trials}, {name: [] for name in trials}
        server = Server(app)
        with server.running(), httpx.Client(base_url=server.url, trust_env=False) as client:
            for _ in range(ROUNDS + 1):
                for name, (user, path) in trials.items():
                    before = processor_ms(postgres)
                    cookie, began = f"paraph_session={secrets[user]}", time.perf_counter()
                    client.get(path, headers={"Cookie": cookie}, timeout=60).raise_for_status()
                    times[name].append((time.perf_counter() - began) * 1000)
                    work[name].append(processor_ms(postgres) - before)
    medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
    for name, median in medians.items():
        ratio, processor = median / medians["baseline"], statistics.mean(work[name][1:])
        print(f"{name:26} {median:4.0f} ms ({ratio:4.1f}x), processor {processor:4.0f} ms")
    sys.exit(max(medians.values()) >= TARGET_MS)


if __name__ == "__main__":
    main()
