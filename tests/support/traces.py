"""Looks for a word in everything that Paraph keeps. Tables and files are found, not listed."""

import base64
import io
import json
import zipfile

from psycopg import sql as compose


def traces(sql, home, *markers):
    """The tables and files that hold any of the markers, in any form."""
    forms = {form.lower() for marker in markers for form in _forms(sql, marker)}
    kept = ((place, content.lower()) for place, content in (*_tables(sql), *_files(home)))
    return {place for place, content in kept if any(form in content for form in forms)}


def _forms(sql, marker):
    ((stems,),) = sql("select paraph.terms(%s)", marker.casefold())
    texts = {marker, marker.casefold(), marker.upper(), *(stems if " " not in marker else ())}
    for _ in range(2):  # JSON within JSON
        texts |= {json.dumps(text)[1:-1] for text in texts}
    raw = {text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16-le")}
    # Base64 depends on where a word starts. The ends are cut, as they depend on its neighbours.
    encoded = {base64.b64encode(b"\0" * shift + each)[4:-4] for each in raw for shift in range(3)}
    encoded |= {each.hex().encode() for each in raw}
    return {form for each in raw | encoded for form in (each, each.hex().encode())}


def _tables(sql):
    tables = sql(
        "select nspname, relname from pg_class join pg_namespace n on n.oid = relnamespace "
        "where relkind in ('r', 'm') and (nspname !~ '^(pg_|information_schema)' "
        "or relname = 'pg_largeobject')"
    )
    for schema, table in tables:
        query = compose.SQL("select each::text from {} each")  # bytea comes as hex
        rows = sql(query.format(compose.Identifier(schema, table)))
        yield f"{schema}.{table}", "\n".join(row for (row,) in rows).encode()


def _files(home):
    for path in home.rglob("*"):
        name = path.relative_to(home).as_posix()
        if not name.startswith("postgres/data/"):
            content = path.read_bytes() if path.is_file() else b""
            yield name, b"\n".join([name.encode(), content, *_unzipped(content)])


def _unzipped(content):
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield from map(archive.read, archive.namelist())
