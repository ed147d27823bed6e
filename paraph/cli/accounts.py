"""`paraph users` and `paraph tokens`: who may sign in, and as what."""

import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.cli.opening import open_app
from paraph.toolkit.commands.options import As, AsJson, actor
from paraph.toolkit.commands.printing import print_list, print_result, warn
from paraph.wording import minute

if TYPE_CHECKING:
    from paraph.accounts.types import User

users = typer.Typer(help="Users, their roles and their passwords.", no_args_is_help=True)
tokens = typer.Typer(help="Tokens for the HTTP API.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The user's name.")]
_ROLES = "submitter, reviewer, auditor, admin, or one that a workflow's gates name. Repeatable."


@users.command("list")
def list_users(as_json: AsJson = False) -> None:
    """List the users and their roles."""
    with open_app(with_code=False) as app:
        everyone = app.accounts.users()
    rows = [(user.name, _standing(user)) for user in everyone]
    none = "There are no users. `paraph serve` or `paraph users add` makes the first."
    print_list(as_json, [_user_json(user) for user in everyone], ["Name", "Roles"], rows, none)


@users.command()
def add(
    user: Name,
    roles: Annotated[list[str], typer.Option("--role", metavar="ROLE", help=_ROLES)],
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Add a user. Then give them a link or a password."""
    with open_app(with_code=False) as app:
        _report(app.accounts.add(user, roles, actor=actor(name)), as_json)
    if not as_json:
        typer.echo("To let them in: `paraph users link NAME` or `paraph users password NAME`.")


@users.command()
def roles(
    user: Name,
    grant: Annotated[list[str] | None, typer.Option(metavar="ROLE", help=_ROLES)] = None,
    revoke: Annotated[list[str] | None, typer.Option(metavar="ROLE", help="Repeatable.")] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Show a user's roles, or change them."""
    with open_app(with_code=False) as app:
        if grant or revoke:
            app.accounts.change_roles(
                user, grant=grant or (), revoke=revoke or (), actor=actor(name)
            )
        _report(app.accounts.get(user), as_json)


@users.command()
def password(user: Name, name: As = None, as_json: AsJson = False) -> None:
    """Set a user's password, from a prompt or standard input. It signs them out everywhere."""
    with open_app(with_code=False) as app:
        known = app.accounts.get(user)
        if sys.stdin.isatty():
            given = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
        else:
            given = sys.stdin.buffer.readline().decode(errors="replace").rstrip("\r\n")
        app.accounts.set_password(user, given, actor=actor(name))
    print_result(as_json, _user_json(known), f"{known.name} has a new password.")


@users.command()
def link(
    user: Name,
    url: Annotated[str, typer.Option(help="The server's address.")] = "http://127.0.0.1:8000",
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Print a link that signs a user in once, within a day. They can then choose a password."""
    from paraph.toolkit.pages.site import Site, link_url

    Site(url)  # Refuse a malformed address before the earlier link is ended.
    with open_app(with_code=False) as app:
        made = link_url(url, app.accounts.link(user, actor=actor(name)))
    print_result(as_json, {"sign_in_link": made}, made)


@users.command()
def disable(user: Name, name: As = None, as_json: AsJson = False) -> None:
    """Shut a user out. Their sessions, links and tokens end for good."""
    with open_app(with_code=False) as app:
        _report(app.accounts.disable(user, actor=actor(name)), as_json)


@users.command()
def enable(user: Name, name: As = None, as_json: AsJson = False) -> None:
    """Let a disabled user sign in again."""
    with open_app(with_code=False) as app:
        _report(app.accounts.enable(user, actor=actor(name)), as_json)


@users.command()
def log(name: As = None, as_json: AsJson = False) -> None:
    """Show every change of a user, role, password, link or token."""
    with open_app(with_code=False) as app:
        changes = app.accounts.log(actor=actor(name))
    rows = ((e.seq, minute(e.at), e.kind, _gist(e.content or {})) for e in changes)
    columns = ["#", "Time", "Change", "Details"]
    print_list(as_json, changes, columns, rows, "No account has been made yet.")


@tokens.command()
def create(
    user: Name,
    label: Annotated[str, typer.Option(help="What it is for.")] = "api",
    days: Annotated[int, typer.Option(min=0, help="How long it lasts. 0 is for ever.")] = 90,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Print a new token that acts as the user."""
    with open_app(with_code=False) as app:
        token = app.accounts.create_token(user, label, actor=actor(name), days=days or None)
    print_result(as_json, {"id": token.id, "token": token.text}, token.text)
    if not as_json:
        warn(f"Keep it now: it cannot be shown again. To end it: paraph tokens revoke {token.id}")


@tokens.command("list")
def list_tokens(
    user: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Only this user's.")] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """List the tokens that still work."""
    with open_app(with_code=False) as app:
        found = app.accounts.tokens(user, actor=actor(name))
    data = [t.model_dump(mode="json", exclude={"kind", "identified_by", "age"}) for t in found]
    rows = [(t.id, t.user, _when(t.expires_at), _when(t.last_used_at), t.label) for t in found]
    none = "There are no tokens. Make one with `paraph tokens create NAME`."
    print_list(as_json, data, ["Id", "User", "Expires", "Last used", "Label"], rows, none)


@tokens.command()
def revoke(
    token_id: Annotated[str, typer.Argument(metavar="ID", help="From `paraph tokens list`.")],
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """End a token at once."""
    with open_app(with_code=False) as app:
        app.accounts.revoke_token(token_id, actor=actor(name))
    print_result(as_json, {"revoked": token_id}, f"Token {token_id} is revoked.")


def _report(user: "User", as_json: bool) -> None:
    print_result(as_json, _user_json(user), f"{user.name}: {_standing(user)}")


def _user_json(user: "User") -> dict[str, Any]:
    return {"name": user.name, "roles": sorted(user.roles), "disabled": user.disabled}


def _standing(user: "User") -> str:
    return (", ".join(sorted(user.roles)) or "no roles") + (" (disabled)" if user.disabled else "")


def _when(moment: datetime | None) -> str:
    return minute(moment) if moment else "never"


def _gist(change: dict[str, Any]) -> str:
    what = ", ".join(change.get("roles", ())) or change.get("token")
    return f"{change['user']}{f' ({what})' if what else ''}, by {change['actor']['name']}"
