"""A schedule's input and labels: how they are stored, and what each run is given of them.

They may hold personal data, so the tenant's log has only their digest. It is salted, and the salt
goes when the schedule is deleted, so nobody can then test a guess against the log.
"""

import json
import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel

from paraph.engine.launching import invalid_input
from paraph.errors import Conflict, InvalidInput
from paraph.runs.labels import checked_labels
from paraph.schedules.queries import ScheduleRow
from paraph.state.checking import InvalidState, require_readable
from paraph.state.codec import Unstorable, digest, fields_of, to_json

if TYPE_CHECKING:
    from paraph.engine.program import Program

OWN_LABELS = ("schedule", "occurrence")


class Content(NamedTuple):
    input: Any
    """As the workflow's codec encodes it."""
    labels: dict[str, str]

    @classmethod
    def of(cls, program: "Program", input: Any, labels: Mapping[str, str] | None) -> "Content":
        given = checked_labels(labels)
        if taken := [name for name in OWN_LABELS if name in given]:
            raise InvalidInput(f"A schedule sets the label '{taken[0]}' itself. Use another name.")
        try:
            checked_labels(given | dict.fromkeys(OWN_LABELS, "-"))
        except InvalidInput as error:
            raise InvalidInput(f"{error} A schedule adds two of its own, so give fewer.") from None
        try:
            require_readable(input)
            if program.is_entrypoint:
                return cls(program.codec.adopted(input), given)
            return cls(program.codec.encode(_stated_fields(input)), given)
        except (InvalidState, Unstorable) as error:
            raise invalid_input(program.name, error) from None

    @classmethod
    def stored_in(cls, row: ScheduleRow) -> "Content":
        """Raise Conflict if it is not what the schedule was created with."""
        if digest(row.content) != row.digest:
            raise Conflict(
                f"The input of the schedule '{row.name}' has been changed in the database, off "
                "the record. Find out by whom, then delete the schedule and create it again."
            )
        stored = json.loads(row.content)
        return cls(stored["input"], stored["labels"])

    def salted(self) -> bytes:
        return to_json({"salt": secrets.token_hex(16), **self._asdict()})

    def input_at(self, program: "Program", time_field: str | None, occurrence: datetime) -> Any:
        """Return the input of an occurrence's run. Raise InvalidInput if the workflow refuses."""
        try:
            input = program.codec.decode(self.input)
            if time_field is not None:
                if not isinstance(input, dict) or time_field in input:
                    raise InvalidInput(
                        f"The schedule sets the field '{time_field}' to the time of each "
                        "occurrence. Give an input that is a dict without that field."
                    )
                input = input | {time_field: occurrence.isoformat()}
            program.stored_input(input)
        except (InvalidState, Unstorable) as error:
            raise invalid_input(program.name, error) from None
        return input

    def labels_at(self, name: str, occurrence: datetime) -> dict[str, str]:
        moment = f"{occurrence.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        return self.labels | dict(zip(OWN_LABELS, (name, moment), strict=True))


def _stated_fields(input: Any) -> Any:
    """Leave out a model's defaults, so that one such as the time is made anew for each run."""
    if isinstance(input, BaseModel):
        return {name: value for name, value in input if name in input.model_fields_set}
    if isinstance(input, Mapping):
        return dict(input)
    return input if (fields := fields_of(input)) is None else fields
