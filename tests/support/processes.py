"""Real processes to kill, freeze and race. They fork from one that has done the slow imports."""

import itertools
import multiprocessing
import os
import signal
import time
import traceback

import psutil

from paraph.runs import failpoints

_PATIENCE = 60

# Not a plain fork: the test process has threads and connections.
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        "pytest",
        "paraph.app",
        "paraph.nodes",
        "paraph.engine.advance",
        "paraph.engine.workers",
        "paraph.reviews.workflow.graph",
        "langchain.agents",
    ]
)


class Child:
    """A process with this test's environment. It calls the module-level functions it is sent."""

    def __init__(self):
        self._pipe, theirs = _context.Pipe()
        self._process = _context.Process(target=_serve, args=(theirs, dict(os.environ)))
        self._process.start()
        theirs.close()

    def begin(self, function, *args):
        self._pipe.send((function, args))

    def result(self):
        """What the function returned. Raises what it raised."""
        assert self._pipe.poll(_PATIENCE), "the child did not answer"
        returned, value = self._pipe.recv()
        if not returned:
            raise value
        return value

    def call(self, function, *args):
        self.begin(function, *args)
        return self.result()

    def is_killed_in(self, function, *args):
        """True if SIGKILL ended the call, False if it returned."""
        try:
            self.call(function, *args)
        except EOFError:
            self._process.join(_PATIENCE)
            assert self._process.exitcode == -signal.SIGKILL
            return True
        return False

    def wait_until_frozen(self):
        wait_until(lambda: psutil.Process(self._process.pid).status() == psutil.STATUS_STOPPED)

    def signal(self, number):
        os.kill(self._process.pid, number)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.join()
        self._process.close()
        self._pipe.close()


def signal_at(number, points, node=None, occurrence=1):
    """Call in a child. It signals itself the nth time that it reaches the named point or points."""
    points, reached = [points] if isinstance(points, str) else points, itertools.count(1)

    def hook(here, name):
        if here in points and node in (None, name) and next(reached) == occurrence:
            # To this very thread, so that it takes no further step before the signal lands.
            signal.raise_signal(number)

    failpoints.hooks.append(hook)


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def _serve(pipe, environment):
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
    while True:
        function, args = pipe.recv()
        try:
            pipe.send((True, function(*args)))
        except BaseException as error:
            error.add_note(traceback.format_exc())
            pipe.send((False, error))
