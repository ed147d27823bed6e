import os
import re
import traceback
from pathlib import Path

import pytest
from pydantic import ValidationError

from paraph.errors import InvalidInput
from paraph.settings import Settings, load_settings
from paraph.settings.loading import load
from paraph.settings.table import Location, SettingsTable


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PARAPH_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "paraph.toml"


def refusal(model=Settings):
    with pytest.raises(InvalidInput) as caught:
        load(model)
    return str(caught.value)


def test_defaults_need_no_file_and_cannot_be_changed():
    settings = load_settings()
    assert settings.home.is_absolute()
    assert settings.home.name == "paraph"
    assert (settings.database_url, settings.lease_seconds) == (None, 15)
    assert (settings.workflows, settings.tenant) == ((), "default")
    with pytest.raises(ValidationError):
        settings.tenant = "other"


def test_the_environment_wins_unless_it_is_empty(file, monkeypatch):
    file.write_text('lease_seconds = 3\ntenant = "acme"\nworkflows = ["old:flow"]')
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "0.5")
    monkeypatch.setenv("PARAPH_TENANT", "")
    monkeypatch.setenv("PARAPH_WORKFLOWS", "a.b:flow, c:flow,")
    settings = load_settings()
    assert (settings.lease_seconds, settings.tenant) == (0.5, "acme")
    assert settings.workflows == ("a.b:flow", "c:flow")


def test_relative_paths_start_where_they_were_written(tmp_path, monkeypatch):
    named = tmp_path / "etc" / "other.toml"
    named.parent.mkdir()
    named.write_text('home = "data"')
    monkeypatch.setenv("PARAPH_CONFIG", "etc/other.toml")
    assert load_settings().home == tmp_path / "etc" / "data"
    named.write_text('home = "~/data"')
    assert load_settings().home == Path.home() / "data"
    monkeypatch.setenv("PARAPH_HOME", "data")
    assert load_settings().home == tmp_path / "data"


def test_a_named_file_must_exist(monkeypatch):
    monkeypatch.setenv("PARAPH_CONFIG", "absent.toml")
    assert re.search(r"absent\.toml.*PARAPH_CONFIG", refusal())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(file, encoding, newline):
    file.write_bytes(f'# ours{newline}tenant = "société"{newline}'.encode(encoding))
    assert load_settings().tenant == "société"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (b"lease_second = 3", "Did you mean lease_seconds?"),
        (b'PARAPH_HOME = "x"', "Did you mean home?"),
        (b'[database]\nurl = "x"', "Did you mean database_url?"),
        (b"zzz = 3", "use one of: home, "),
        (b"lease_seconds = 0", "greater than 0"),
        (b"lease_seconds = inf", "finite"),
        (b"lease_seconds = true", "should be a number"),
        (b'home = ""', "blank"),
        (b'home = "~no-such-user/x"', "unknown user"),
        (b"home = 3", "path in quotes"),
        (b'workflows = [\n"a:b",\n"c"]', "module:attribute"),
        (b'database_url = "mysql://x"', "postgresql://"),
        (b'home = "C:\\Users"', "single quotes"),
        (b'home = "x', "not valid TOML"),
        (b'home = "caf\xe9"', "Save it as UTF-8"),
    ],
)
def test_a_fault_is_given_with_file_line_and_advice(file, line, advice):
    file.write_bytes(b'# home = "x"\ntenant = "acme"\n' + line)
    message = refusal()
    assert message.startswith(f"{file}, line 3: ")
    assert advice in message


def test_a_fault_in_the_environment_names_the_variable(file, monkeypatch):
    file.write_text("lease_seconds = 3")
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "soon")
    assert refusal().startswith("PARAPH_LEASE_SECONDS should be a valid number")


@pytest.mark.parametrize(
    "line",
    [
        'database_url = "mysql://u:hunter2@h/d"',
        'database_uri = "postgresql://u:hunter2@h/d"',
        'database_url = ["postgresql://u:hunter2@h/d"]',
        "database_url = postgresql://u:hunter2@h/d",
    ],
)
def test_no_error_shows_a_password(file, line):
    file.write_text(line)
    with pytest.raises(InvalidInput) as caught:
        load_settings()
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_printing_the_settings_shows_no_password(monkeypatch):
    monkeypatch.setenv("PARAPH_DATABASE_URL", "postgresql://u:hunter2@h/d")
    settings = load_settings()
    assert settings.database_url == "postgresql://u:hunter2@h/d"
    assert "hunter2" not in f"{settings} {settings!r}"


class Mail(SettingsTable):
    port: int = 25
    key_file: Location | None = None


class WithMail(Settings):
    mail: Mail = Mail()


def test_a_table_gets_variables_paths_and_lines_like_any_setting(file, monkeypatch):
    monkeypatch.setenv("PARAPH_MAIL_PORT", "587")
    assert load(WithMail).mail.port == 587
    file.write_text('[mail]\nport = 1\nkey_file = "key"')
    assert load(WithMail).mail == Mail(port=587, key_file=file.parent / "key")
    file.write_text("[mail]\n\nprot = 1")
    assert re.search(r"line 3: .*Did you mean mail\.port\?", refusal(WithMail))
    file.write_text("mail = 1")
    assert "line 1: mail should be a table" in refusal(WithMail)


def test_the_example_file_shows_every_setting_and_loads_once_uncommented(file):
    example = (Path(__file__).parents[1] / "configs" / "paraph.toml").read_text()
    file.write_text(re.sub(r"^# (\w+ = |\[\w+\]$)", r"\1", example, flags=re.MULTILINE))
    assert load_settings().model_fields_set == set(Settings.model_fields)
