"""Where a signed review goes, besides its folder."""

from paraph.settings.table import Table


class Release(Table):
    pass
