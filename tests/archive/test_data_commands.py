"""`pitwall data`, with the real limiter and allowance."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli.data import data, download_first_dump
from pitwall.archive.invented import INVENTED_NOW
from tests.support.jolpica_dump import invented_dump


@pytest.fixture
def pitwall_data(home, jolpica):
    def invoke(*arguments, **variables):
        variables |= {
            "PITWALL_HOME": str(home),
            "PITWALL_JOLPICA_URL": jolpica.url,
            "PITWALL_NOW": INVENTED_NOW.isoformat(),
        }
        return CliRunner().invoke(data, arguments, env=variables, catch_exceptions=False)

    return invoke


def test_import_fills_the_archive_and_status_reports_it(pitwall_data, jolpica, tmp_path):
    assert "the archive is empty" in pitwall_data("status").stdout
    (tmp_path / "dump.zip").write_bytes(invented_dump(rounds=3))
    assert pitwall_data("import", str(tmp_path / "dump.zip")).exit_code == 0
    report = pitwall_data("status").stdout
    assert "2099 Calmeran Grand Prix, round 3" in report
    assert "Tirrakesh Grand Prix and 1 more" in report
    assert jolpica.requests == []


def test_sync_downloads_the_dump_and_shows_progress_on_stderr(pitwall_data, jolpica):
    jolpica.offer_dump(invented_dump())
    result = pitwall_data("sync")
    assert result.exit_code == 0
    assert "Downloading" in result.stderr
    assert "round 5" in result.stdout


def test_sync_fails_with_each_cause(pitwall_data, jolpica):
    jolpica.offer_dump(invented_dump(rounds=1), file_hash="0" * 64)
    jolpica.recorded["/ergast/f1/2099/races/?limit=100&offset=0"] = 403, b""
    result = pitwall_data("sync")
    assert result.exit_code == 1
    assert "hash" in result.stderr
    assert "HTTP 403" in result.stderr


def test_sync_is_refused_offline(pitwall_data, jolpica):
    result = pitwall_data("sync", PITWALL_OFFLINE="1")
    assert (result.exit_code, jolpica.requests) == (1, [])
    assert "offline" in result.stderr


async def test_a_failed_first_download_is_reported_on_stderr(empty, capsys):
    await download_first_dump(empty.keeper)
    out, err = capsys.readouterr()
    assert not out
    assert "Jolpica lists no dump" in err
    assert "API alone" in err


async def test_with_a_dump_the_first_download_does_nothing(filled, jolpica, capsys):
    await download_first_dump(filled.keeper)
    assert (jolpica.requests, capsys.readouterr().err) == ([], "")


def test_the_commands_load_no_http_client():
    check = "import sys, bot.cli.data; sys.exit('httpx' in sys.modules or 'rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
