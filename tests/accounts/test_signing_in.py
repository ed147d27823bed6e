"""Passwords, links, sessions, and the limits on guessing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from paraph.accounts import passwords
from paraph.accounts.passwords import Throttled
from paraph.accounts.signing_in import SignInFailed
from paraph.toolkit.pages.callers import sessions_of

PASSWORD, NEW = "correct horse battéry", "another few words"


@pytest.fixture
def sessions(accounts, open_app):
    accounts.set_password("rita", PASSWORD, actor="ada")
    return sessions_of(open_app())


def attempt(sessions, name="rita", password="wrong", address="192.0.2.1"):
    """The kind of refusal, or None."""
    try:
        sessions.with_password(name, password, address=address)
    except (SignInFailed, Throttled) as refusal:
        return type(refusal)
    return None


def test_a_session_lasts_until_signing_out_or_for_twelve_hours(sessions, paraph_database):
    typed = PASSWORD.replace("é", "e\u0301")
    first, second = (sessions.with_password(" Rita ", typed, address="a") for _ in range(2))
    sessions.end(sessions.identify("session", first))
    assert sessions.identify("session", first) is None
    assert sessions.identify("session", second).actor.identified_by == "password"
    paraph_database.advance(hours=12, minutes=1)
    assert sessions.identify("session", second) is None


def test_a_refusal_does_not_tell_who_has_an_account(accounts, sessions):
    accounts.disable("rita", actor="ada")
    messages = set()
    for name in ("rita", "ada", "nobody", "\0", ""):
        with pytest.raises(SignInFailed) as refusal:
            sessions.with_password(name, PASSWORD, address="a")
        messages.add(str(refusal.value))
    assert len(messages) == 1


def test_a_link_works_once_for_a_day_and_only_the_latest(accounts, sessions, paraph_database):
    def use(link):
        try:
            return bool(sessions.with_link(link))
        except SignInFailed:
            return False

    replaced, link = (accounts.link("rita", actor="ada") for _ in range(2))
    assert not use(replaced)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(use, [link] * 4)) == 1
    late = accounts.link("rita", actor="ada")
    paraph_database.advance(hours=25)
    assert not use(late)


def test_a_new_password_takes_the_old_one_and_ends_other_sessions(sessions):
    here, elsewhere = (sessions.with_password("rita", PASSWORD, address="a") for _ in range(2))
    with pytest.raises(SignInFailed, match="current password"):
        sessions.change_password(here, "wrong", NEW, address="a")
    fresh = sessions.change_password(here, PASSWORD, NEW, address="a")
    alive = [bool(sessions.identify("session", each)) for each in (here, elsewhere, fresh)]
    assert alive == [False, False, True]
    assert [attempt(sessions, password=each) for each in (PASSWORD, NEW)] == [SignInFailed, None]


def test_a_link_resets_a_password_only_at_first(accounts, sessions, paraph_database):
    session = sessions.with_link(accounts.link("rita", actor="ada"))
    assert not sessions.needs_current_password(sessions.identify("session", session))
    paraph_database.advance(minutes=16)
    assert sessions.needs_current_password(sessions.identify("session", session))


def test_guessing_in_parallel_gets_five_tries_and_locks_out_nobody_else(sessions, paraph_database):
    with ThreadPoolExecutor(6) as pool:
        refusals = list(pool.map(lambda _: attempt(sessions), range(12)))
    assert (refusals.count(SignInFailed), refusals.count(Throttled)) == (5, 7)
    assert attempt(sessions, "RITA", PASSWORD) is Throttled
    assert attempt(sessions, password=PASSWORD, address="192.0.2.2") is None
    paraph_database.advance(minutes=16)
    assert [attempt(sessions, password=PASSWORD) for _ in range(7)] == [None] * 7


@pytest.mark.parametrize(
    ("limit", "varied"),
    [
        (passwords.PER_NAME, lambda n: {"address": f"192.0.2.{n}"}),
        (passwords.PER_ADDRESS, lambda n: {"name": f"user{n}"}),
        (passwords.PER_NAME_AND_ADDRESS, lambda n: {"address": f"2001:db8::{n}"}),
    ],
    ids=["many addresses", "many names", "one IPv6 network"],
)
def test_spreading_the_guesses_meets_a_limit_too(sessions, limit, varied):
    refusals = [attempt(sessions, **varied(n)) for n in range(limit + 1)]
    assert refusals == [SignInFailed] * limit + [Throttled]
