import pytest

from tests.models.server import ScriptedServer


@pytest.fixture
def provider(monkeypatch):
    """The scripted server, with every provider's address set to it."""
    with ScriptedServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
