"""What the capped child process does for a parcel's parts. Its arguments are a job and a suffix."""

import sys
from typing import Any

from paraph.reviews.documents import child
from paraph.reviews.documents.parser import fields_of, parse


def work(job: str, data: bytes, suffix: str) -> dict[str, Any]:
    if job == "message":
        from paraph.reviews.documents.parcels.body import read_body

        return fields_of("email", read_body(data))
    if job == "picture":
        from paraph.reviews.documents.ocr.pictures import read_picture

        found = read_picture(data)
        return {"decoration": not (found.paragraphs or found.unread_objects)}
    return parse(data, suffix)


if __name__ == "__main__":
    child.serve(lambda data: work(sys.argv[1], data, sys.argv[2]))
