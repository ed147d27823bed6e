"""Every route of the application, as a stranger, as each role and as another tenant."""

import itertools
import re

import pytest
from fastapi.routing import iter_route_contexts

from paraph.web import create_app
from tests.web.access import (
    ANONYMOUS,
    ANYONE,
    OTHER_TENANT,
    READERS,
    ROUTES,
    SECRET,
    ids_of,
    workflows,
)


def discovered():
    """HEAD is left to the GET that it comes with. A mount has no methods, and counts as a GET."""
    return {
        f"{method} {route.path_format}"
        for route in iter_route_contexts(create_app(None).routes)
        for method in (route.methods or {"GET"}) - {"HEAD"}
    }


class Walk:
    def __init__(self, served):
        self.served, self._count, self._kept = served, itertools.count(), {}
        self._tokens = {name: served.api(name) for name in ANYONE - {ANONYMOUS}}

    def client(self, name, route):
        """Programs have a token. People have a session, and a new one, as a page may end it."""
        if name == ANONYMOUS:
            return self.served.anonymous()
        return self._tokens[name] if " /api/" in route else self.served.browser(name, csrf=True)

    def call(self, client, route, *, fresh=False):
        """With `fresh`, on a case of its own, which it may change."""
        (method, path), access, app = route.split(), ROUTES[route], self.served.app
        path += f"?{access.query}"
        ids = self._kept.get(access.about)
        if ids is None or (fresh and "{" in path):
            ids = ids_of(app, access.about(app, f"case{next(self._count)}"))
        if not fresh:
            self._kept[access.about] = ids
        return client.request(method, path.format(**ids), **access.send)


@pytest.fixture
def walk(serve):
    return Walk(serve(*workflows(), worker=False))


def sent_to_sign_in(response):
    return response.headers.get("location", "").startswith("/sign-in?next=")


def test_every_route_says_who_may_call_it():
    assert discovered() == set(ROUTES), "Bring ROUTES in tests/web/access.py up to date."


def test_those_who_may_not_are_refused_learn_nothing_and_change_nothing(walk, sql):
    def record():
        return sql("select count(*) from paraph.events")

    faults = []
    for route, access in ROUTES.items():
        walk.call(walk.client(ANONYMOUS, route), route)  # makes the case
        before = record()
        for name in sorted(ANYONE - access.allowed):
            response = walk.call(walk.client(name, route), route)
            if name == ANONYMOUS:
                refused = response.status_code == 401 or sent_to_sign_in(response)
            elif name == OTHER_TENANT:  # who has every role
                refused = response.status_code == 404
            else:
                refused = response.status_code in (403, 404)
            if not refused or (name not in READERS and SECRET in response.text):
                faults.append(f"{route} as {name}: {response.status_code}")
        if record() != before:
            faults.append(f"{route} recorded a change")
    assert faults == []


@pytest.mark.slow
def test_those_who_may_are_served_their_own_under_a_strict_policy(walk):
    faults = []
    for route, access in ROUTES.items():
        for name in sorted(access.allowed):
            response = walk.call(walk.client(name, route), route, fresh=not route.startswith("GET"))
            if response.status_code not in access.answers or sent_to_sign_in(response):
                faults.append(f"{route} as {name}: {response.status_code} {response.text[:200]}")
            if name not in READERS and SECRET in response.text:
                faults.append(f"{route} shows sam's case to {name}")
            policy = response.headers["content-security-policy"]
            if not policy.startswith("default-src 'none'") or "unsafe" in policy or "*" in policy:
                faults.append(f"{route} has the policy {policy}")
    assert faults == []


def test_no_route_fails_on_an_id_that_cannot_be_one(walk):
    """Schemathesis covers the API in depth. The pages are in no OpenAPI document."""
    faults, client = [], walk.served.api("ada")
    for route, access in ROUTES.items():
        method, path = route.split()
        for odd in ("%00", "%FF%ED%A0%80", "9" * 30) if "{" in path + access.query else ():
            url = re.sub(r"{\w+}", odd, f"{path}?{access.query}")
            if (status := client.request(method, url, **access.send).status_code) not in (404, 422):
                faults.append(f"{method} {url}: {status}")
    assert faults == []


def test_no_change_is_taken_from_a_cookie_alone_or_from_another_site(walk):
    faults = []
    for route, access in ROUTES.items():
        if route.startswith("GET"):
            continue
        name = min(access.allowed - {ANONYMOUS})
        bare, stale, foreign = (walk.served.browser(name, csrf=csrf) for csrf in (0, 1, 1))
        stale.headers["X-CSRF-Token"] = foreign.headers["X-CSRF-Token"]
        foreign.headers["Sec-Fetch-Site"] = "cross-site"
        clients = [foreign] if ANONYMOUS in access.allowed else [bare, stale, foreign]
        if (got := {walk.call(client, route).status_code for client in clients}) != {403}:
            faults.append(f"{route}: {got}")
    assert faults == []
