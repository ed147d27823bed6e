"""Every kind of event that a thread's log or a tenant's log can hold, each with its class.

The events of the built-in workflows are here too, since a verifier must know them without
loading any workflow.
"""

from paraph.runs.events import gates, steps, tenant, threads, waits
from paraph.runs.events.base import KINDS, EventBody, class_of

__all__ = ["KINDS", "EventBody", "class_of", "gates", "steps", "tenant", "threads", "waits"]
