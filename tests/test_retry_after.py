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


def test_a_date_is_counted_from_now():
    in_a_day = formatdate(time.time() + 86_400, usegmt=True)
    assert retry_after({"retry-after": in_a_day}) == pytest.approx(86_400, rel=0.1)
