"""A `Paraph` that was made and used before `fork()` works in the parent and in every child."""

import multiprocessing
import threading

import pytest

from paraph import InvalidWorkflow, Paraph
from paraph.models.model import Model
from paraph.nodes import recorded
from tests.support.graphs import filing, flow
from tests.support.processes import Child

FORK = multiprocessing.get_context("fork")


def in_children(*works):
    """What each returned, from children that run at the same time."""
    pipes = [FORK.Pipe() for _ in works]
    children = [
        FORK.Process(target=lambda work=work, end=end: end.send(work()), daemon=True)
        for work, (_, end) in zip(works, pipes, strict=True)
    ]
    for child in children:
        child.start()
    results = [ours.recv() if ours.poll(30) else "hung or died" for ours, _ in pipes]
    for child in children:
        child.kill()
        child.join()
    return results


def apart(scenario):
    """In a process of its own, so that pytest's threads and sockets are not forked."""
    with Child() as child:
        return child.call(scenario)


def tenants_at_once():
    with Paraph([filing()]) as app:

        def work_as(tenant):
            theirs = app.for_tenant(tenant)
            gate = theirs.start("flow", {}, thread_id=tenant).gates[0]
            seen = {run.thread_id for _ in range(100) for run in theirs.runs()}
            theirs.decide(gate.id, "approve", actor="ann")
            return seen, theirs.resume(tenant).status

        def work_and_close(tenant):
            with app:
                return work_as(tenant)

        work_as("before")
        theirs = in_children(lambda: work_and_close("a"), lambda: work_and_close("b"))
        return [*theirs, work_as("after")]


def test_each_child_has_connections_and_threads_of_its_own(database_url):
    assert apart(tenants_at_once) == [({name}, "done") for name in ("a", "b", "after")]


def while_the_parent_is_busy():
    entered, leave = threading.Event(), threading.Event()
    with Paraph([filing()]) as app:

        def hold(tx):
            entered.set()
            leave.wait()
            return tx.row("select 1 as alive")

        held = []
        holder = threading.Thread(target=lambda: held.append(app._engine.database.run("x", hold)))
        holder.start()
        entered.wait()
        results = in_children(lambda: app.start("flow", {}).status)
        leave.set()
        holder.join()
        return results, held


def test_a_fork_while_every_connection_is_in_use(database_url, monkeypatch):
    monkeypatch.setenv("PARAPH_POOL_SIZE", "1")
    assert apart(while_the_parent_is_busy) == (["waiting"], [{"alive": 1}])


def from_a_node():
    def read_in_a_child():
        try:
            return recorded(lambda: "read")()
        except InvalidWorkflow as error:
            return str(error)

    with Paraph(
        [flow("START node", node=lambda s: {"notes": in_children(read_in_a_child)})]
    ) as app:
        return app.start("flow", {}).state.notes


def test_a_nodes_child_is_told_that_it_cannot_write_to_the_run(database_url):
    (told,) = apart(from_a_node)
    assert "Make recorded reads and model calls in the node itself" in told


def http_clients():
    def of(name):
        chat = Model.of(name).client()
        return (chat.root_client if name.startswith("openai") else chat._client)._client

    names = ["openai:any", "anthropic:any", "ollama:any"]
    # The parent's are kept alive, or a child's new client could be given a freed one's address.
    ours = [*map(of, names)]
    return [*map(id, ours)], *in_children(lambda: [id(of(name)) for name in names])


@pytest.mark.slow
def test_a_child_does_not_share_a_models_connections(monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(name, "none")
    ours, theirs = apart(http_clients)
    assert (len(theirs), set(ours) & set(theirs)) == (3, set())
