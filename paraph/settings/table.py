"""The base of the settings' tables, and the kinds of value that they share."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _not_blank(value: object) -> object:
    if isinstance(value, str) and (not value.strip() or "\0" in value):
        raise ValueError("should not be blank or hold a null character")
    return value


def matching(pattern: str, complaint: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(complaint)
        return text

    return AfterValidator(check)


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("should not start with the ~ of an unknown user") from None


Text = Annotated[str, BeforeValidator(_not_blank)]
Location = Annotated[Path, BeforeValidator(_not_blank), AfterValidator(_absolute)]
Count = Annotated[int, Field(ge=1), BeforeValidator(_not_boolean)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(_not_boolean)]


class SettingsTable(BaseModel):
    """Base of the settings and of each table in them."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", hide_input_in_errors=True, validate_default=True
    )
