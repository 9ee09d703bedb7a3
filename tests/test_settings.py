import codecs
import re
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.platforms.discord.settings import DiscordSettings
from bot.platforms.slack.settings import SlackSettings
from bot.settings import BotSettings
from pitwall.env_file import OURS, read_env_file
from pitwall.settings import Settings, SettingsError, Variables, read_environment
from tests.support.shared import ROOT

SECRET = "s3cr3t.Tok-en_9"
TWO_LINES = f"DISCORD_TOKEN={SECRET}\r\nPITWALL_PORT=80\r\n"
CLASSES = (BotSettings, SlackSettings, DiscordSettings)


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(content, name=".env"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return save


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        "  DISCORD_TOKEN \t= {}  ",
        "DISCORD_TOKEN\u00a0=\u00a0{}\u200b",
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN=' {} '  # Jo's bot",
        "DISCORD_TOKEN=“{}”",
        'DISCORD_TOKEN="{}”',
        "DISCORD_TOKEN=‘{}’",
        "DISCORD_TOKEN=`{}`",
        'DISCORD_TOKEN={} # the "test" bot',
        "export DISCORD_TOKEN={};",
        "SET DISCORD_TOKEN={}",
        'set "DISCORD_TOKEN={}"',
        '"DISCORD_TOKEN={}" ',
        '$env:DISCORD_TOKEN = "{}"',
        "DISCORD_TOKEN: {}",
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="Bot {}"',
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=your-token-here",
        "OTHER={}\nDISCORD_TOKEN=${{OTHER}}",
        'PEM="-----BEGIN\nab/c+\n-----END"\nDISCORD_TOKEN={}',
        "OTHER=it's <fine> ${{UNSET}}\nDISCORD_TOKEN={}",
    ],
)
def test_a_line_as_people_type_it_gives_the_token(save, line):
    save(f"# Discord\n{line.format(SECRET)}\n\nPITWALL_PORT=80")
    assert DiscordSettings.load().token.get_secret_value() == SECRET
    assert BotSettings.load().port == 80


@pytest.mark.parametrize(
    "content",
    [
        *(TWO_LINES.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
        codecs.BOM_UTF16_BE + TWO_LINES.encode("utf-16-be"),
        TWO_LINES.replace("\n", "").encode(),
        f"# Configuração\nDISCORD_TOKEN={SECRET}\nPITWALL_PORT=80".encode("cp1252"),
        b"PITWALL_PORT=80\n" + f"DISCORD_TOKEN={SECRET}\r\n".encode("utf-16-le"),
    ],
)
def test_a_file_as_windows_saves_it_gives_the_same_values(save, tmp_path, content):
    save(content)
    saved = read_env_file(tmp_path / ".env")
    assert (saved.values, saved.faults) == ({"DISCORD_TOKEN": SECRET, "PITWALL_PORT": "80"}, [])


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_accents_survive_every_documented_encoding_in_a_tiny_file(save, mark, encoding):
    for value in "é", "/srv/João", "Łódź", "田中", "Иван 🏁":
        for ending in "", "\n", "\r", "\r\n":
            save(f"{mark}PITWALL_HOME={value}{ending}".encode(encoding))
            assert read_environment()["PITWALL_HOME"] == value


@pytest.mark.parametrize(
    "line",
    [
        *("COMPOSE_DEBUG", "AWS_S3_US_EAST_1_BUCKET_NAME", "http_proxy", "MY_DISCORD_TOKEN"),
        *(
            "export NODE_ENV # from the shell",
            "unset DEBUG",
            "set -a",
            "source my-env/bin/activate",
        ),
        *("npm_config_http2_enabled", "my-flag"),
        *("[database]", 'if [ -n "$CI" ]; then', "PATH+=:/opt/pitwall", "1PASSWORD_VAULT=x"),
        *('OTHER="never closed', "SLACK_WEBHOOK_URL", "DISCORD_GUILD=<your server>"),
    ],
)
def test_another_programs_line_stops_nothing(save, line):
    save(f"{line}\nPITWALL_PORT=80")
    assert BotSettings.load().port == 80


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'"C:\new\table"', r"C:\new\table"),
        ("/srv/São Paulo#2", "/srv/São Paulo#2"),
        ('"/srv/a # b"', "/srv/a # b"),
        ('"/home/O\'Ward"', "/home/O'Ward"),
        ("'$HOME/x'", "$HOME/x"),
        ("postgresql://u:pa$WORD@h/d?sslmode=require", None),
    ],
)
def test_a_value_keeps_its_own_punctuation(save, written, value):
    save(f"PITWALL_HOME={written}")
    assert read_environment()["PITWALL_HOME"] == (value or written)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{}", "expected NAME=value"),
        ("DISCORD_TOKEN {}", "expected NAME=value"),
        ("postgresql://user:{}@host/db", "expected NAME=value"),
        ('DISCORD_TOKEN="{}', "quote that is not closed"),
        ('DISCORD_TOKEN={}"', "no opening one"),
        ('DISCORD_TOKEN="{}" extra', "text after the closing quote"),
        ("DISCORD_TOKEN", "expected NAME=value"),
        ("DISCORD TOKEN={}", "expected NAME=value"),
        ("exprot discord_token={}", "expected NAME=value"),
        ('"Bot {}" # mine', "expected NAME=value"),
        ("MTIzNDU2Nzg5MDEyMzQ1Njc4.GaBcDe.abcdefghijklmnop", "expected NAME=value"),
        ("AIzaSyAbcdefGhijklMnopqrStuvwx_yzABCDEF", "expected NAME=value"),
        ("e8f742231b10c8888abcd99aabbb85a5", "expected NAME=value"),
        ("DISCORD_TOKEN=={}", "second ="),
        ("DISCORD_TOKEN={}GOOGLE_API_KEY=abc", "second ="),
        ("DISCORD_TOKEN=<{}>", "placeholder"),
        ("DISCORD_TOKEN={}<your token>", "placeholder"),
        ("SLACK_BOT_TOKEN=xoxb-...", "placeholder"),
        ("GOOGLE_API_KEY=YOUR_API_KEY", "placeholder"),
        ("DISCORD_TOKEN=${{NOT_SET_ANYWHERE}}", "not set"),
        ("GOOGLE_API_KEY={} (mine)", "GOOGLE_API_KEY: holds a space"),
        ("GEMINI_API_KEY={}é", "GEMINI_API_KEY: holds a space"),
        ("PITWALL_OFFLINE={}", "PITWALL_OFFLINE: Input should be a valid boolean"),
        ("PITWALL_MODEL_URL=http://host:{}", "PITWALL_MODEL_URL: must be an address"),
        ("PITWALL_JOLPICA_URL=localhost:8000", "PITWALL_JOLPICA_URL: must be an address"),
        ("PITWALL_MODEL_TIMEOUT=inf", "finite"),
        ("PITWALL_NOW=2024", "ISO instant"),
        ("PITWALL_HOME=~{}/data", "no known user"),
    ],
)
def test_a_faulty_line_is_named_and_its_value_is_not(save, line, cause):
    save(f'# Settings\r\n{line.format(SECRET)}\r\nPITWALL_MODEL="gemini"\r\n')
    with pytest.raises(SettingsError, match=rf"^\.env, line 2: .*{cause}") as error:
        Settings.load()
    assert SECRET not in str(error.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("PITWALL_HOME=/srv/João".encode("cp1252"), "line 1: PITWALL_HOME .* as UTF-8"),
        ("DISCORD_TOKEN=“a”".encode("cp1252"), "line 1: DISCORD_TOKEN .* as UTF-8"),
        ("A=1\r\n".encode("utf-16") + b"PITWALL_PORT=80\r\n", "line 2: expected NAME=value"),
        (rb"{\rtf1\ansi DISCORD_TOKEN=a}", "plain text"),
        (b"#" * 1_000_001, "over 1 MB"),
    ],
    ids=["code page", "its quotes", "two encodings", "rich text", "huge"],
)
def test_a_file_that_cannot_be_read_for_certain_is_refused(save, content, cause):
    save(content)
    with pytest.raises(SettingsError, match=cause):
        read_environment()


def test_notepads_txt_is_read_only_where_there_is_no_env_file(save):
    save("PITWALL_PORT=1", ".env.txt")
    assert BotSettings.load().port == 1
    save("PITWALL_PORT=2")
    assert BotSettings.load().port == 2


def test_a_virtual_environment_named_env_is_passed_over(save, tmp_path):
    (tmp_path / ".env").mkdir()
    assert BotSettings.load().port == 3000


def test_the_environment_wins_and_an_empty_variable_is_unset(save, monkeypatch):
    save("PITWALL_PORT=1\nPITWALL_MODEL= # later\nGOOGLE_API_KEY=saved")
    monkeypatch.setenv("PITWALL_PORT", '"2"\r')
    monkeypatch.setenv("GOOGLE_API_KEY", " ")
    loaded = BotSettings.load()
    assert (loaded.port, loaded.model, loaded.has_model) == (2, Settings().model, False)


def test_geminis_own_name_for_the_key_works_and_comes_second():
    def key(**variables):
        return Settings.load(variables).google_api_key.get_secret_value()

    assert key(GEMINI_API_KEY="a", GOOGLE_API_KEY="") == "a"
    assert key(GEMINI_API_KEY="a", GOOGLE_API_KEY="b") == "b"


def test_the_budget_must_be_below_adks_backstop():
    assert Settings.load({"PITWALL_MAX_LLM_CALLS": "3"}).backstop == 5
    with pytest.raises(SettingsError, match="must be below ADK_MAX_LLM_CALLS"):
        Settings.load({"ADK_MAX_LLM_CALLS": "6"})


@pytest.mark.parametrize("now", ["2024-11-03T19:00:00Z", "2024-11-03 19:00", "2024-11-03T16:00-03"])
def test_the_clock_starts_in_utc_unless_an_offset_is_given(now):
    assert Settings.load({"PITWALL_NOW": now}).now == datetime(2024, 11, 3, 19, tzinfo=UTC)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"\"'“”=:#$ \t\\<>{};a", SECRET, "export ", "PITWALL_X"])))
def test_no_line_is_dropped_silently_or_takes_the_next_with_it(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "generated.env"
    path.write_text(f"DISCORD_TOKEN=x{''.join(pieces)}\nPITWALL_PORT=80", "utf-8")
    saved = read_env_file(path)
    assert saved.values["PITWALL_PORT"] == "80"
    assert ("DISCORD_TOKEN" in saved.values) != bool(saved.faults)
    assert SECRET not in str(saved.faults)


def test_settings_load_no_slow_library():
    program = "import sys, pitwall.settings; print({'httpx', 'rich', 'google'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_manual_and_the_example_list_every_variable_once():
    manual = re.findall(
        r"^\| `([A-Z_0-9]+)` \|", (ROOT / "docs/settings.md").read_text("utf-8"), re.M
    )
    example = re.findall(r"^#?([A-Z_0-9]+)=", (ROOT / ".env.example").read_text("utf-8"), re.M)
    assert sorted(manual) == sorted([*example, "GEMINI_API_KEY"]) == sorted(Variables.names())
    assert all(OURS.fullmatch(name) for name in manual)


def test_the_manual_and_the_example_show_the_real_defaults(save, monkeypatch):
    monkeypatch.delenv("PITWALL_F1DB_URL")
    monkeypatch.delenv("PITWALL_OPENF1_URL")
    manual = (ROOT / "docs/settings.md").read_text("utf-8")
    documented = dict(re.findall(r"^\| `([A-Z_0-9]+)` \| `(.+?)` \|", manual, re.M))
    save(re.sub(r"^#(?=[A-Z_0-9]+=)", "", (ROOT / ".env.example").read_text("utf-8"), flags=re.M))
    assert {name: v for name, v in read_environment().items() if name in Variables.names()} == (
        documented
    )
    assert [kind.load(documented).model_dump() for kind in CLASSES] == [
        kind.load({}).model_dump() for kind in CLASSES
    ]
