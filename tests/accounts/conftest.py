import pytest
from argon2 import PasswordHasher

from paraph.accounts import passwords


@pytest.fixture
def accounts(open_app, monkeypatch):
    """With ada, who has every built-in role, and the reviewer rita."""
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(1, 8, 1))  # cheap, for speed
    accounts = open_app().accounts
    accounts.add_first("ada")
    accounts.add("rita", ["reviewer"], actor="ada")
    return accounts
