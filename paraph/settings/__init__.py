"""Settings, from `paraph.toml` and the environment. The environment wins.

Every field of `Settings` is a key in the file and a variable, PARAPH_<FIELD>. A field that is
itself a model is a table, whose variables are PARAPH_<TABLE>_<FIELD>.
"""

import re
from typing import Annotated

import platformdirs
from pydantic import AfterValidator, Field

from paraph.settings.audit import Audit
from paraph.settings.loading import load
from paraph.settings.memory import Memory
from paraph.settings.models import Models
from paraph.settings.release import Release
from paraph.settings.review import Review
from paraph.settings.table import Count, Location, Seconds, Table, Text

__all__ = ["load_settings"]


def _postgres_url(url: str) -> str:
    if not re.match(r"postgres(ql)?://|\w+\s*=", url):
        raise ValueError("should look like postgresql://user:password@host:5432/database")
    return url


def _import_path(name: str) -> str:
    if not re.fullmatch(r".+:[^\W\d][\w.]*", name):
        raise ValueError("should name each workflow as module:attribute, such as loans:workflow")
    return name


class Settings(Table):
    home: Location = Field(default_factory=lambda: platformdirs.user_data_path("paraph", False))
    database_url: Annotated[Text, AfterValidator(_postgres_url)] | None = Field(None, repr=False)
    lease_seconds: Seconds = 15
    claim_seconds: Seconds = 4 * 3600
    reconnect_seconds: Seconds = 60
    pool_size: Count = 8
    workflows: tuple[Annotated[str, AfterValidator(_import_path)], ...] = ()
    tenant: Text = "default"
    review: Review = Review()
    release: Release = Release()
    models: Models = Models()
    memory: Memory = Memory()
    audit: Audit = Audit()


def load_settings() -> Settings:
    """Read the settings afresh, or raise InvalidInput that says where the fault is."""
    return load(Settings)
