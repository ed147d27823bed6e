"""How a workflow takes part in erasure, export, forks, visibility and display.

Each kind of hooks is a class whose methods do what suits an ordinary workflow. A workflow that
needs more subclasses it, and passes an instance in `Workflow(hooks=...)`.
"""
