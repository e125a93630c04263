"""The supervisor of child processes, on real processes."""

import signal
import subprocess
import sys

import pytest

from advisor.support.processes import Child, ending
from tests.support.processes import running, until

# Prints its own id and those of two children. The second has a session of its own, as Ray's workers do.
TREE = """
import os, subprocess, time
children = [subprocess.Popen(["sleep", "600"], start_new_session=own) for own in (False, True)]
print(os.getpid(), *(child.pid for child in children), flush=True)
"""
SERVER = [sys.executable, "-c", f"{TREE}time.sleep(600)"]


def survivors(line):
    pids = line.split()
    assert len(pids) == 3
    until(lambda: not any(map(running, pids)), 10)
    return list(filter(running, pids))


def test_lines_of_both_streams_come_in_order_with_the_unfinished_last_one():
    with Child(["sh", "-c", "cat; echo two >&2; printf three; exit 4"], stdin=b"one\n") as child:
        assert list(child.lines(30)) == ["one", "two", "three"]
        assert (child.last_line(), ending(child.status)) == ("three", "exited with status 4")


def test_a_channel_keeps_replies_apart_from_other_output():
    code = "import os, sys; print('noise'); os.write(int(sys.argv[1]), b'reply\\ncut o')"
    with Child([sys.executable, "-c", code], channel=True) as child:
        assert (list(child.lines(30)), child.output()) == (["reply"], "noise\n")


def test_a_child_that_prints_much_does_not_wait_for_a_reader():
    with Child(["sh", "-c", "head -c 3000000 /dev/zero"], channel=True) as child:
        assert (list(child.lines(30)), len(child.output())) == ([], 3_000_000)


def test_a_missing_program_raises():
    with pytest.raises(FileNotFoundError):
        Child(["/no/such/program"])


def test_a_timeout_ends_the_whole_tree():
    with pytest.raises(TimeoutError), Child(SERVER) as child:
        pids = next(child.lines(30))
        assert all(map(running, pids.split()))
        list(child.lines(0.1))
    assert survivors(pids) == []


def test_what_a_finished_child_left_behind_is_ended():
    with Child([sys.executable, "-c", TREE]) as child:
        (pids,) = child.lines(30)
    assert (child.status, survivors(pids)) == (0, [])


def test_stop_lets_a_server_clean_up():
    with Child(["sh", "-c", "trap 'echo clean; exit' TERM; echo up; sleep 600 & wait"]) as child:
        assert next(child.lines(30)) == "up"
        child.stop(30)
        assert child.read_lines() == ["clean"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_tree_ends_when_its_supervisor_gets_a_signal(number):
    code = (
        "import signal; from advisor.support.processes import Child\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"with Child({SERVER!r}) as child:\n"
        "    for line in child.lines(): print(line, flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as parent:
        pids = parent.stdout.readline()
        parent.send_signal(number)
    assert survivors(pids) == []
