"""The system may give a process's signal to any of its threads. It must take effect even so."""

import signal
import threading
import time

import pytest

from paraph import Paraph
from tests.support import outside
from tests.support.graphs import flow, start
from tests.support.processes import Child, wait_until
from tests.support.working import held


def signal_another_thread(number, ready=lambda: outside.seen("began")):
    def send():
        wait_until(ready)
        time.sleep(0.5)  # By now the main thread is asleep.
        signal.raise_signal(number)  # This gives the signal to the thread that calls it.
        time.sleep(10)
        outside.record("ignored")
        signal.pthread_kill(threading.main_thread().ident, number)

    threading.Thread(target=send, daemon=True).start()


def work():
    with Paraph([held()]) as app:
        app.submit("flow", {}, thread_id="t")
        worker = app.worker()
        signal.signal(signal.SIGTERM, lambda *_: (worker.stop(), outside.record("go")))
        signal_another_thread(signal.SIGTERM)
        worker.run()


def start_inline():
    def node(state):
        outside.record("began")
        wait_until(lambda: outside.seen("go"))

    with Paraph([flow("START node", node=node)]) as app:
        signal_another_thread(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            start(app)
        outside.record("go")


def serve_alone():
    from paraph.cli.serve import serve

    signal_another_thread(signal.SIGTERM, lambda: callable(signal.getsignal(signal.SIGTERM)))
    serve(port=0, with_worker=False, name="ann")


@pytest.mark.parametrize("wait", [work, start_inline, serve_alone])
def test_a_signal_that_another_thread_receives_ends_the_wait(open_app, wait):
    open_app()
    with Child() as child:
        child.begin(wait)
        child.result()
    assert outside.seen("ignored") == []
