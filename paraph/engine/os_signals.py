"""A wait that does not keep Ctrl-C or SIGTERM from taking effect."""

import threading

_WAKE_SECONDS = 0.1


def wait_heeding_signals(event: threading.Event) -> None:
    """Wait until the event is set, or a signal's handler raises.

    The system may give a signal to any thread. Python runs its handler only on the main one, and
    does not wake that thread to do so. So the main thread must never sleep without a limit.
    """
    limit = _WAKE_SECONDS if threading.current_thread() is threading.main_thread() else None
    while not event.wait(limit):
        pass
