import json

from tests.support.commands import advisor
from tests.support.logs import READY, START, TRAFFIC, failed_start


def diagnose(log, *options):
    return advisor("diagnose", "-", *options, stdin=log)


def test_a_known_failure_exits_1_with_its_fix():
    done = diagnose(failed_start("ValueError: No available memory for the cache blocks."), "--json")
    document = json.loads(done.stdout)
    (finding,) = document["findings"]
    assert (done.returncode, document["schema"], document["first_error"]["line"]) == (1, 1, 8)
    assert (finding["code"], finding["effect"], finding["line"]) == ("memory-no-fit", "no-fit", 8)
    assert document["confirmed"]["block_size"] is None


def test_no_match_is_not_called_healthy():
    done = diagnose(START + READY + TRAFFIC)
    assert done.returncode == 0
    assert "No match" in done.stdout
    assert "healthy" not in done.stdout


def test_a_log_cannot_drive_the_terminal():
    done = diagnose(failed_start("OSError: \x1b]0;title\x07\x1bc\x9b2J[bold]odd"))
    assert done.returncode == 1
    assert "[bold]odd" in done.stdout
    assert done.stdout.replace("\n", "").isprintable()
