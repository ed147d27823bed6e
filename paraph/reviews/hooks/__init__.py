"""The review's part in erasure, export, forks, visibility, display and tracing.

Commands that only list or decide load these, so they must import nothing slow.
"""

HOOKS: tuple[object, ...] = ()
