import pytest

from tests.reviews.deviations.vendor import PEOPLE


@pytest.fixture
def app(open_app):
    app = open_app()
    for name, roles in PEOPLE.items():
        app.accounts.add(name, roles, actor="setup")
    return app
