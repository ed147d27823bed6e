import time
from email.utils import formatdate

import pytest

from paraph.retry_after import retry_after


@pytest.mark.parametrize(
    ("given", "seconds"),
    [
        ("7", 7),
        (" 0.5 ", 0.5),
        ("Wed, 21 Oct 2015 07:28:00 GMT", 0),
        *((odd, None) for odd in ("", "-1", "soon", "nan", "٣", f"1 Jan {'9' * 30} 00:00 GMT")),
    ],
)
def test_a_number_or_a_date_is_read_and_anything_else_is_not(given, seconds):
    assert retry_after({"retry-after": given}) == seconds


@pytest.mark.parametrize("write", [formatdate, lambda at: time.asctime(time.gmtime(at))])
def test_a_date_is_in_utc_whatever_the_machines_zone(monkeypatch, write):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        seconds = retry_after({"retry-after": write(time.time() + 86_400)})
    time.tzset()
    assert seconds == pytest.approx(86_400, abs=600)


def test_a_date_goes_by_the_servers_clock_if_the_answer_has_it():
    asked = {"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}
    assert retry_after(asked | {"date": "Wed, 21 Oct 2015 07:00:00 GMT"}) == 28 * 60
    assert retry_after(asked | {"date": "today"}) == 0
