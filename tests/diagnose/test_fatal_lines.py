"""Failures that are not Python exceptions, and files that are not logs. Every line is synthetic."""

import random

import pytest

from advisor.errors import InputError
from tests.support.logs import READY, REFUSED, START, TRAFFIC, info

SIGNALS = [
    "Killed",
    "serve.sh: line 4:  4242 Killed                  vllm serve m",
    "[1]+  Killed                  vllm serve m",
    "vllm-1  | Bus error (core dumped)",
    "Illegal instruction",
    "Aborted",
    "/run.sh: line 9: 17 Floating point exception(core dumped) vllm serve m",
    "srun: error: node3: task 0: Killed",
    "slurmstepd: error: *** JOB 7 ON node3 CANCELLED AT 2026-12-01T10:00:00 DUE TO TIME LIMIT ***",
]
OTHERS = [
    "serve.sh: line 4: vllm: command not found",
    "/entry.sh: 3: exec: vllm: not found",
    "bash: ./serve.sh: Permission denied",
    "serve.sh: line 2: MODEL: unbound variable",
    "exec /usr/local/bin/vllm: exec format error",
    "/usr/bin/python3: No module named sglang",
    "python3: error while loading shared libraries: libpython3.12.so.1.0: cannot open shared object file",
    'docker: Error response from daemon: could not select device driver "" with capabilities: [[gpu]].',
    "FATAL:   could not open image /images/vllm.sif",
    "vllm-1 exited with code 137",
    "thread 'main' panicked at src/main.rs:4:5",
]


@pytest.mark.parametrize("line", SIGNALS + OTHERS)
def test_a_fatal_line_is_quoted(read, line):
    found = read(f"{START}{line}\n\n")
    assert (found.failed, found.first_error.line) == (True, 2)
    assert found.first_error.text.endswith(line[-25:])


@pytest.mark.parametrize("line", SIGNALS)
def test_a_signal_ends_a_server_that_was_serving(read, line):
    found = read(f"{START}{READY}{REFUSED}{line}\n")
    assert (found.failed, found.first_error.line) == (True, 4)


@pytest.mark.parametrize(
    "log",
    [
        START + READY + info("Aborted request cmpl-1.") + TRAFFIC,
        START + READY + "[2026-12-01 10:41:07 TP0] Aborted 3 requests\n",
        START + info("Received request: prompt='bash: ls: command not found. Killed'"),
        "serve.sh: line 2: numactl: command not found\n" + START + READY,
        "serve.sh: line 2: numactl: command not found\n" + START + info("Loading weights"),
        START + "vllm-1 exited with code 0\n",
    ],
)
def test_the_same_words_elsewhere_are_no_failure(read, log):
    assert not read(log).failed


@pytest.mark.parametrize("start", [b"\x28\xb5\x2f\xfd", b"\x7fELF", b"PK\x03\x04", b"ab"])
def test_a_binary_file_is_refused(read, start):
    with pytest.raises(InputError, match="not a text file"):
        read(start + random.Random(1).randbytes(2000))
