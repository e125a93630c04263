"""Two ways to run the `advisor` command. Both give a CompletedProcess, with text."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

from advisor import cli


def advisor(*arguments, environ=None, stdin=None, cwd=None):
    """In this process, which has the modules and the catalog loaded already."""
    words = ["advisor", *map(str, arguments)]
    streams = {
        name: io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for name in ("stdout", "stderr")
    }
    given = io.TextIOWrapper(io.BufferedReader(io.BytesIO((stdin or "").encode())), "utf-8")
    with contextlib.ExitStack() as stack:
        stack.callback(os.chdir, Path.cwd())
        os.chdir(cwd or ".")
        stack.enter_context(mock.patch.dict(os.environ, environ or {}))
        stack.enter_context(mock.patch.multiple(sys, argv=words, stdin=given, **streams))
        stack.enter_context(mock.patch("signal.signal"))
        try:
            cli.main()
        except SystemExit as end:
            output = (each.buffer.getvalue().decode() for each in streams.values())
            return subprocess.CompletedProcess(words, end.code, *output)


def advisor_process(*arguments, environ=None, stdin=None, cwd=None):
    """In a new interpreter, for tests of what only that has: the imports, an empty cache, a hash seed."""
    return subprocess.run(
        [sys.executable, "-m", "advisor", *map(str, arguments)],
        env={**os.environ, **(environ or {})},
        input=stdin,
        cwd=cwd,
        capture_output=True,
        text=True,
    )
