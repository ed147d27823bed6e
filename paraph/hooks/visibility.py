"""What a workflow hides from people who see only some of the runs."""

from collections.abc import Mapping
from typing import Any


class VisibilityHooks:
    """Reviewers, auditors and administrators see every run in full. Anyone else sees the runs that
    they submitted and those that have had a gate for one of their roles, less what is named here.

    This binds the pages and the HTTP API of a server that has the workflow's code. The library and
    the command have the database, and hide nothing.
    """

    def hidden_fields(self) -> Mapping[str, Any]:
        """Return the fields of the state to hide, each with the JSON to show in its place.

        For example `{"credit_score": None}`. The stand-in replaces the value in the run's state,
        in what a gate shows, in people's edits and in the input of an effect in doubt. The page of
        a gate offers no input for the field. Titles, comments, answers and errors are not
        searched, so keep the value out of them.
        """
        return {}
