"""Paraph's errors. Each message is one sentence or two: the cause, then the next step."""


class ParaphError(Exception):
    """Root of every error that Paraph raises on purpose."""


class Conflict(ParaphError):
    """The request contradicts what has already happened, such as another person's decision."""


class NotFound(ParaphError):
    """No such thread, gate, workflow, playbook or file."""


class Forbidden(ParaphError):
    """The actor may not do this."""


class InvalidInput(ParaphError):
    """An argument, file or setting cannot be used. Nothing was stored."""


class InvalidWorkflow(ParaphError):
    """A graph is faulty, or is not the one that a run started on."""


class Unavailable(ParaphError):
    """The database cannot be reached or started."""


class RunFailed(ParaphError):
    """A streamed run has failed or was ended. A stream has no other way to say so."""
