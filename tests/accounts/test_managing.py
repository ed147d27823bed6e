"""Users, roles and tokens, and the record of their changes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from paraph import Conflict, Forbidden, InvalidInput, NotFound, Paraph
from paraph.toolkit.pages.callers import sessions_of
from tests.support.proxy import losing_reply

PASSWORD = "correct horse battery"


def test_every_change_is_recorded_and_no_secret_is_kept(accounts, sql):
    accounts.change_roles("rita", grant=["legal"], actor="ada")
    accounts.change_roles("rita", grant=["legal"], actor="ada")  # changes nothing
    accounts.set_password("rita", PASSWORD, actor="ada")
    link, token = (
        accounts.link("rita", actor="ada"),
        accounts.create_token("rita", "x", actor="ada"),
    )
    tables = ("credentials", "passwords", "event_contents")
    stored = str([sql(f"select * from paraph.{table}") for table in tables])
    assert not any(secret[-20:] in stored for secret in (PASSWORD, link, token.text))
    accounts.revoke_token(token.id, actor="rita")
    accounts.disable("rita", actor="ada")
    accounts.enable("rita", actor="ada")
    assert [(e.kind, e.content["actor"]["name"]) for e in accounts.log(actor="ada")[2:]] == [
        ("roles.changed", "ada"),
        ("password.set", "ada"),
        ("link.made", "ada"),
        ("token.created", "ada"),
        ("token.revoked", "rita"),
        ("user.disabled", "ada"),
        ("user.enabled", "ada"),
    ]


def test_a_change_whose_reply_is_lost_is_made_once(accounts, database_url):
    with (
        losing_reply(database_url, b"insert into paraph.credentials") as (url, lost),
        Paraph(database_url=url) as app,
    ):
        token = app.accounts.create_token("rita", "x", actor="ada")
    assert lost.is_set()
    assert [each.id for each in accounts.tokens(actor="ada")] == [token.id]
    assert [event.kind for event in accounts.log(actor="ada")].count("token.created") == 1


def test_only_an_administrator_manages_others(accounts):
    token = accounts.create_token("ada", "x", actor="ada")
    before = accounts.log(actor="ada")
    for deed in (
        lambda: accounts.add("eve", ["admin"], actor="rita"),
        lambda: accounts.change_roles("rita", grant=["admin"], actor="RITA"),
        lambda: accounts.set_password("ada", PASSWORD, actor="rita"),
        lambda: accounts.link("ada", actor="rita"),
        lambda: accounts.disable("ada", actor="rita"),
        lambda: accounts.create_token("ada", "x", actor="rita"),
        lambda: accounts.revoke_token(token.id, actor="rita"),
        lambda: accounts.tokens(actor="rita"),
        lambda: accounts.log(actor="rita"),
    ):
        with pytest.raises(Forbidden):
            deed()
    assert accounts.log(actor="ada") == before


def test_two_administrators_cannot_remove_each_other(accounts):
    accounts.change_roles("rita", grant=["admin"], actor="ada")

    def demote(name):
        with suppress(Conflict):
            accounts.change_roles(name, revoke=["admin"], actor=name)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(demote, ["ada", "rita"]))
    (left,) = [user.name for user in accounts.users() if user.has("admin")]
    with pytest.raises(Conflict, match="no administrator"):
        accounts.disable(left, actor=left)


def test_names_and_passwords_that_would_not_do_are_refused(accounts):
    assert not accounts.add_first("eve")
    with pytest.raises(Conflict, match="already a user rita"):
        accounts.add("ＲITA", ["reviewer"], actor="ada")
    for name in ("", " eve", "e\u202eve"):
        with pytest.raises(InvalidInput):
            accounts.add(name, ["reviewer"], actor="ada")
    for password in ("short", "a" * 20, "long" * 100):
        with pytest.raises(InvalidInput, match="A few words"):
            accounts.set_password("rita", password, actor="ada")


def test_a_token_ends_when_revoked_expired_or_its_user_is_disabled(
    accounts, open_app, paraph_database
):
    sessions = sessions_of(open_app())
    tokens = [accounts.create_token("rita", "x", actor="rita", days=days) for days in (9, 1, None)]

    def working():
        return [bool(sessions.identify("token", token.text)) for token in tokens]

    assert working() == [True, True, True]
    accounts.revoke_token(tokens[0].id, actor="rita")
    paraph_database.advance(days=2)
    assert working() == [False, False, True]
    accounts.disable("rita", actor="ada")
    accounts.enable("rita", actor="ada")
    assert working() == [False, False, False]


def test_a_tenant_has_users_tokens_and_a_log_of_its_own(accounts, open_app):
    token, other = accounts.create_token("rita", "x", actor="ada"), open_app(tenant="b").accounts
    assert other.add_first("rita") and not accounts.get("rita").has("admin")
    assert sessions_of(open_app(tenant="b")).identify("token", token.text) is None
    with pytest.raises(NotFound):
        other.revoke_token(token.id, actor="rita")
    assert len(other.log(actor="rita")) == 1
