"""Signing in over HTTP: the cookie, and whose address a wrong password counts against."""

import pytest

from paraph.web import Site


def sign_in(client, password, name="rita", headers=None, **more):
    form = {"name": name, "password": password} | more
    return client.post("/sign-in", data=form, headers=headers)


def test_a_session_is_in_its_users_tenant_and_its_cookie_is_dead_after_signing_out(serve):
    served = serve(worker=False)
    client = served.anonymous()
    assert sign_in(client, served.password, "olga").status_code == 403
    cookie = sign_in(client, served.password, "olga", tenant="other").headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert client.get("/api/v1/me").json()["tenant"] == "other"

    leaving = served.browser("rita", csrf=True)
    copied = served.anonymous(cookies=dict(leaving.cookies))
    leaving.post("/sign-out")
    assert copied.get("/api/v1/me").status_code == 401


def test_behind_https_the_cookie_is_secure_and_this_hosts_alone(serve):
    served = serve(worker=False, site=Site("https://paraph.test"))
    cookie = sign_in(served.anonymous(), served.password).headers["set-cookie"]
    assert cookie.startswith("__Host-") and "Secure" in cookie


def test_a_link_survives_a_preview_and_another_site_and_then_works_once(serve):
    served = serve(worker=False)
    client, link = served.anonymous(), served.link("rita")
    path, _, token = link.partition("?token=")
    assert "set-cookie" not in client.get(link).headers
    origins = ["https://elsewhere.test", served.url, served.url]
    tries = [client.post(path, data={"token": token}, headers={"Origin": o}) for o in origins]
    assert [each.status_code for each in tries] == [403, 303, 403]


@pytest.mark.parametrize(("proxies", "status"), [((), 429), (["127.0.0.1"], 303)])
def test_sign_in_is_throttled_by_an_address_that_only_a_named_proxy_can_give(
    serve, proxies, status
):
    served = serve(worker=False, proxies=proxies)
    client, first = served.anonymous(), {"X-Forwarded-For": "192.0.2.1"}
    tries = [sign_in(client, "wrong", headers=first) for _ in range(6)]
    assert [each.status_code for each in tries] == [403] * 5 + [429]
    assert 0 < int(tries[-1].headers["retry-after"]) <= 900
    other = sign_in(client, served.password, headers={"X-Forwarded-For": "192.0.2.2"})
    assert other.status_code == status
