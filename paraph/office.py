"""The way to sessions that the tests of the first release's database use."""

from paraph.accounts.signing_in import Sessions
from paraph.app import Paraph


class Office:
    def __init__(self, app: Paraph) -> None:
        self.sessions = Sessions(app._engine.database, app.tenant)
