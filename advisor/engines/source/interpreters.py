"""Another Python interpreter: which one a program runs under, and where it looks for packages."""

import os
import shutil
from pathlib import Path

from advisor.errors import InputError

TIMEOUT_S = 20
_MARK = "advisor-path:"
# Imports nothing, so that no file in the working folder can run.
_ASK = f"import sys; print(); print({_MARK!r} + ascii([p for p in sys.path if p]))"


def interpreter_behind(program: str) -> Path | None:
    """The Python that runs a console script on PATH."""
    script = shutil.which(program)
    if script is None:
        return None
    try:
        with Path(script).open("rb") as stream:
            head = os.fsdecode(stream.read(1024))
    except OSError:
        return None
    first, _, rest = head.partition("\n")
    # Where the path is long or has spaces, installers write a shell line that runs it.
    if rest.startswith("'''exec' "):
        named = [rest.removeprefix("'''exec' ").partition(' "$0"')[0].strip("\"'")]
    else:
        named = first.removeprefix("#!").split() if first.startswith("#!") else []
    beside = [str(Path(script).resolve().with_name(name)) for name in ("python", "python3")]
    candidates = (shutil.which(word) for word in (*named, *beside) if Path(word).name.startswith("python"))
    return next((Path(found) for found in candidates if found), None)


def search_path(python: Path) -> list[Path]:
    import ast

    from advisor.support.processes import Child

    try:
        with Child([python, "-c", _ASK]) as child:
            lines = list(child.lines(TIMEOUT_S))
    except TimeoutError as error:
        raise InputError(f"{python} did not answer within {TIMEOUT_S} s") from error
    except OSError as error:
        raise InputError(f"cannot run {python}: {error.strerror}") from error
    for line in lines:
        if line.startswith(f"{_MARK}["):
            return [Path(folder) for folder in ast.literal_eval(line.removeprefix(_MARK))]
    raise InputError(f"{python} is not a working Python 3 interpreter")


def packages_of_process(pid: int, engine: str, proc: Path = Path("/proc")) -> Path | None:
    """Where a server's engine is installed, judging by its program's path. Nothing is run."""
    try:
        words = os.fsdecode((proc / str(pid) / "cmdline").read_bytes()).split("\0")[:2]
        if not (proc / str(pid) / "root").samefile("/"):  # in a container, its paths are not ours
            return None
        prefixes = [(proc / str(pid) / "cwd" / word).parent.parent for word in words if "/" in word]
        found = (
            package
            for prefix in prefixes
            for package in sorted(prefix.glob(f"lib/python3*/*-packages/{engine}"))
        )
        return next((package.parent.resolve() for package in found), None)
    except OSError:
        return None
