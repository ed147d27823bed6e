"""A real server on loopback, with a worker inside and a user of each role."""

import time
from contextlib import ExitStack

import httpx
import pytest
from argon2 import PasswordHasher

from paraph.accounts import passwords
from paraph.state.sign_offs import Actor
from paraph.toolkit.pages.callers import csrf_token_of, sessions_of
from paraph.toolkit.pages.site import link_url
from paraph.web.server import Server

USERS = {
    "sam": ["submitter"],
    "sue": ["submitter"],
    "rita": ["reviewer"],
    "raj": ["reviewer"],
    "audrey": ["auditor"],
    "ada": ["admin"],
    "lee": ["legal"],
}
OTHER_TENANT = {"olga": ["submitter", "reviewer", "auditor", "admin", "legal"]}
NO_TLS = httpx.create_ssl_context(verify=False)  # loading the certificates takes 20 ms a client


class Served:
    """`app` is the default tenant's, which has USERS. `other` has olga, with every role."""

    password = "correct horse battery"

    def __init__(self, app, server, stack):
        self.app, self.other = app, app.for_tenant("other")
        self.server, self.url, self._stack = server, server.url, stack
        for tenant, users in ((self.app, USERS), (self.other, OTHER_TENANT)):
            for name, roles in users.items():
                tenant.accounts.add(name, roles, actor="setup")
                tenant.accounts.set_password(name, self.password, actor="setup")

    def app_of(self, name):
        return self.other if name in OTHER_TENANT else self.app

    def accounts_of(self, name):
        return self.app_of(name).accounts

    def actor(self, name):
        return Actor(name=name, identified_by="password")

    def anonymous(self, **options):
        client = httpx.Client(
            base_url=self.url, verify=NO_TLS, trust_env=False, timeout=30, **options
        )
        self._stack.callback(client.close)
        return client

    def token(self, name):
        return self.accounts_of(name).create_token(name, "tests", actor="setup").text

    def api(self, name):
        """A client with a bearer token. It reaches pages too, and needs no CSRF token."""
        return self.anonymous(headers={"Authorization": f"Bearer {self.token(name)}"})

    def cookie(self, name):
        """A new session's cookie, as Playwright's `add_cookies` takes it."""
        secret = sessions_of(self.app_of(name)).vouched_for(name, by="password")
        return {"name": "paraph_session", "value": secret, "url": self.url}

    def browser(self, name, *, csrf=False):
        """A client with a session's cookie, and with `csrf`, its CSRF token on every request."""
        cookie = self.cookie(name)
        headers = {"X-CSRF-Token": csrf_token_of(cookie["value"])} if csrf else {}
        return self.anonymous(cookies={cookie["name"]: cookie["value"]}, headers=headers)

    def link(self, name):
        return link_url(self.url, self.accounts_of(name).link(name, actor="setup"))

    def settled(self, thread_id, app=None):
        """The run, once the worker has taken it to its next stop."""
        deadline = time.monotonic() + 60
        while (run := (app or self.app).get(thread_id)).status in ("queued", "running"):
            assert time.monotonic() < deadline, f"{thread_id} is still {run.status}"
            time.sleep(0.02)
        return run


@pytest.fixture
def serve(open_app, monkeypatch):
    """`serve(*workflows, site=None, worker=True)` starts a server, and stops it afterwards."""
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(1, 8, 1))  # cheap, for speed
    with ExitStack() as stack:

        def start(*workflows, worker=True, **options):
            app = open_app(*workflows)
            server = Server(app, **options)
            if worker:
                stack.enter_context(app.worker(concurrency=4))
            stack.enter_context(server.running())
            return Served(app, server, stack)

        yield start


@pytest.fixture
def served(serve):
    """A server with the built-in review alone."""
    return serve()
