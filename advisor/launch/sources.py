"""The launches in what a user has: a file, a paste, a command line or a running process."""

import copy
import json
import os
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from advisor.catalog.engines import Engine, engine_named
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.findings import Finding
from advisor.launch import inputs, launches
from advisor.launch.inputs import Input
from advisor.launch.model import Edit
from advisor.launch.syntax import syntax_faults
from advisor.launch.text.process import inherited
from advisor.launch.text.slots import assignment
from advisor.launch.text.text import Document
from advisor.support import files
from advisor.support.secrets import is_secret_name, redact


class Source:
    """An input that holds at least one launch."""

    def __init__(self, given: Input, text: str, original: bytes = b"") -> None:
        self._input = given
        self._original = original  # the file's bytes, which show its encoding
        self._search = inputs.search(given, text)
        self._faults = launches.faults(self._search, given.encoding)
        self.text = text
        self.file = self._search.document.name  # as findings name it; None for a command
        self.format = self._search.format  # the kind of file, as in "a Compose file"
        self.writable = self._search.writable  # if not, `edited` skips every edit
        self.skipped: tuple[
            tuple[int, Edit], ...
        ] = ()  # after `edited`: those that could not be placed safely
        self.launches = launches.build_all(self._search)
        # Those of the input as a whole; each launch has its own as well.
        self.findings: tuple[Finding, ...] = (
            *self._faults,
            *(syntax_faults(self._search) if self._search.is_script else ()),
            *self._search.findings,
            *self._search.uncovered.values(),
        )

    @property
    def data(self) -> bytes:
        """The text in the encoding that it was read in."""
        return files.encode_like(self.text, self._original)

    def not_rewritten(self) -> Finding:
        """The note for a user who asks to fix a file that is only read."""
        return notice(self._input.db, "file-not-rewritten", file=self._input.name, format=self.format)

    def mask(self, text: str) -> str:
        """`text` without secrets, including this input's wherever they recur."""
        return redact(text, self._search.secrets)

    def edited(self, edits: Mapping[int, Sequence[Edit]]) -> "Source":
        """The same input with each launch's edits made, and without what would keep it from being run.

        `edits` is keyed by a launch's index. Launches that share a line must ask for its change together.
        """
        from advisor.launch.rewrite.apply import rewrite

        if not self.writable:
            same = copy.copy(self)
            same.skipped = tuple((index, edit) for index, wanted in edits.items() for edit in wanted)
            return same
        text, skipped = rewrite(self._input, inputs.mend(self._search, bool(self._faults)), edits)
        if self._search.is_script:  # a shell reads neither UTF-16 nor a byte order mark
            result = Source(self._input._replace(encoding="utf-8"), text)
        else:
            result = Source(self._input, text, self._original)
        result.skipped = skipped
        return result


def from_file(
    db: Catalog,
    path: Path,
    engine: str | None = None,
    env_files: Sequence[Path] = (),
    menu_for: str | None = None,
) -> Source:
    """A script, a paste, a manifest or an engine's config file; `-` is standard input."""
    data = files.read_bytes(path)
    name = "<stdin>" if path == files.STDIN else str(path)
    encoding = json.detect_encoding(data)
    given = Input(db, name, str(path.parent), _engine(db, engine), _documents(env_files), encoding=encoding)
    return Source(given._replace(menu_for=menu_for), files.decode(data, name), data)


def from_text(
    db: Catalog, text: str, name: str = "<text>", engine: str | None = None, env_files: Sequence[Path] = ()
) -> Source:
    return Source(Input(db, name, str(Path(name).parent), _engine(db, engine), _documents(env_files)), text)


def from_command(
    db: Catalog,
    argv: Sequence[str],
    environ: Mapping[str, str],
    engine: str | None = None,
    env_files: Sequence[Path] = (),
) -> Source:
    """A command as it would start with these variables. Its text is a line for the shell."""
    given = Input(db, "the command", ".", _engine(db, engine), _documents(env_files), inherited(environ))
    return _command(given, argv, environ)


def from_pid(db: Catalog, pid: int, proc: Path = Path("/proc")) -> Source:
    """A running server, with the variables that it was started with."""
    folder = proc / str(pid)
    if not folder.is_dir():
        raise InputError(f"there is no process {pid}")
    argv = os.fsdecode(files.read_bytes(folder / "cmdline")).removesuffix("\0").split("\0")
    pairs = [entry.partition("=") for entry in os.fsdecode(files.read_bytes(folder / "environ")).split("\0")]
    environ = {name: value for name, equals, value in pairs if equals and name.isidentifier()}
    if "::" in argv[0] and not any(argv[1:]):
        raise InputError(f"process {pid} is one of an engine's workers. Give the server that started it.")
    # A process that changes its title overwrites its variables, from the first on.
    whole = bool(pairs[0][1])
    given = Input(db, f"process {pid}", str(folder / "cwd"), None, (), inherited(environ), env_complete=whole)
    return _command(given, argv, environ)


def _command(given: Input, argv: Sequence[str], environ: Mapping[str, str]) -> Source:
    leading = next((index for index, word in enumerate(argv) if not re.match(r"[A-Za-z_]\w*=", word)), 0)
    if len(argv) == 1 and re.search(r"\s", argv[0]):  # the whole command in one pair of quotes
        line = argv[0]
    else:
        line = " ".join([*map(assignment, argv[:leading]), shlex.join(argv[leading:])])
    source = Source(given, line)
    # The engine's own variables are spelled out, so that the corrected command stands by itself.
    launch = source.launches[0]
    prefixes = engine_named(given.db, launch.engine).prefixes
    shown = [
        assignment(f"{name}={value}")
        for name, value in environ.items()
        if name.startswith(prefixes) and name.isidentifier() and not is_secret_name(name)
        if name in launch.env and launch.env[name].text == value and f"{name}=" not in line
    ]
    direct = len(source.launches) == 1 and launch.image is None and not re.search(r"[;&|\n]", argv[0])
    return Source(given, " ".join([*shown, line])) if shown and direct else source


def _engine(db: Catalog, name: str | None) -> Engine | None:
    return engine_named(db, name) if name else None


def _documents(paths: Sequence[Path]) -> tuple[Document, ...]:
    return tuple(Document(str(path), files.decode(files.read_bytes(path), path)) for path in paths)
