"""Where the seals' key and their copies are kept, and how often workers seal."""

from paraph.settings.table import Location, Seconds, Table


class Audit(Table):
    keys: Location | None = None
    seals: Location | None = None
    seal_seconds: Seconds = 60
