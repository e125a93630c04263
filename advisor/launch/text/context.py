"""One pass over an input: what it has found so far, and the limits that keep it short."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from advisor.catalog.engines import Engine, EntryPoint, OtherEngine
from advisor.catalog.notices import notice
from advisor.catalog.programs import Programs
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.findings import Finding, Span
from advisor.launch.model import Place, at
from advisor.launch.text.process import Arg, Container, Mount, Process, Setup, origin
from advisor.launch.text.text import Document, Splice, Text
from advisor.support import files
from advisor.support.secrets import is_secret_name

MAX_LAUNCHES = 1024
MAX_STEPS = 300_000
MAX_NESTING = 64
MAX_VALUE = 1 << 20


class Found(NamedTuple):
    engine: Engine
    entry: EntryPoint | None  # None for a config file
    process: Process  # its `args` are the engine's own
    head: tuple[Arg, ...] = ()  # the entry point's words, or the image that implies them
    stranded: Text | None = None  # the first flag that stands after the command's end
    supplied: tuple[tuple[str, Text], ...] = ()  # the files that it names, as the input had written them
    # For a config file, whose words cannot be edited one by one: the changes that give other arguments.
    reshape: Callable[[Sequence[str]], list[Splice]] | None = None
    setup: Setup = Setup()
    place: Place = Place()

    def span(self) -> Span | None:
        """Where the entry point is written, or else the first argument."""
        whole = Text.join((arg.value for arg in self.head), " ").span()
        last = next(
            filter(None, (arg.value.span() for arg in (*self.head[-1:], *self.process.args[:1]))), None
        )
        return whole if whole and last and whole.line == last.line else last

    def state(self) -> "State":
        env = {
            name: held.value.text if held.certain else None
            for name, held in self.process.env.items()
            if held.value is not None
        }
        return State(tuple(arg.text for arg in self.process.args), env)


class State(NamedTuple):
    args: tuple[str, ...]
    env: dict[str, str | None]  # None: not known


class ReadContext:
    def __init__(
        self,
        db: Catalog,
        name: str,
        document: Document,
        outside: Process,
        engine: Engine | None,
        thorough: bool,
    ) -> None:
        self.db = db
        self.name = name
        self.document = document  # the only one that edits may change
        self.outside = outside  # the input's folder and arguments, and the variables that the user gave
        self.format = ""  # the kind of file, as in "a Compose file"
        self.writable = True
        self.is_yaml = False
        self.any_model = False  # the file is meant for whichever model it is given, so none is guessed
        self.tab_width: int | None = None  # at which YAML that is indented with tabs could be read
        self.is_script = False  # a shell will be given these very bytes
        self.engine = engine  # the user's word on which engine it is
        # The architecture for which a recipe's whole menu is wanted; empty for each GPU that it lists.
        self.menu_for: str | None = None
        self.thorough = thorough  # a second pass: into branches and functions that would not run by default
        self.programs = {name: kind for kind in reversed(db.all(Programs)) for name in kind.names}
        self.found: list[Found] = []
        self.others: list[tuple[str, ...]] = []  # every other command, which an edit must leave as it is
        self.findings: list[Finding] = []
        self.uncovered: dict[str, Finding] = {}  # by engine
        self.stranded: list[Text] = []
        self.secrets: set[str] = set()
        self.referenced: set[str] = set()  # variables that a script reads itself
        self.written: dict[str, Text] = {}  # files that the input itself supplies, by their last name
        self.running: list[str] = []  # the scripts that are being followed, each started by the one before
        self.loose: list[Sequence[Arg]] = []  # arrays and texts that may be a launch's words
        self.downloads: list[Mount] = []
        self.setup = Setup()  # what the file says of the launches that are found now
        self._steps = 0
        self._nesting = 0

    def add(self, found: Found) -> None:
        if len(self.found) == MAX_LAUNCHES:
            raise InputError(f"{self.name} holds more than the limit of {MAX_LAUNCHES:,} launches")
        supplied = tuple(self._supplied(found.process))
        place = Place(self.name, len(self.found))
        self.found.append(found._replace(supplied=supplied, setup=self.setup, place=place))
        self.spend(len(found.process.args) + len(found.process.env))

    def _supplied(self, process: Process) -> Iterator[tuple[str, Text]]:
        """The files among its arguments that the input writes, and the YAML files that it mounts."""
        for arg in process.args:
            name = arg.text.rpartition("/")[2]
            if name in self.written:
                yield name, self.written[name]
            elif process.container and name.endswith((".yaml", ".yml")):
                text = self.read(arg.value, process.folder, process.container)
                yield from [(name, text)] if text else []

    def place(self, first: int, **changes: Any) -> None:
        """Change the places of the launches from number `first` on. Sets of launches are added to."""
        for number, found in enumerate(self.found[first:], first):
            merged = {
                name: value | getattr(found.place, name) if isinstance(value, frozenset) else value
                for name, value in changes.items()
            }
            self.found[number] = found._replace(place=replace(found.place, **merged))
            changes |= {"published": ()} if changes.get("published") else {}  # a container publishes once

    def note(self, code: str, where: Text, setting: str | None = None, what: str = "") -> None:
        finding = at(where.span(), notice(self.db, code, setting=setting, what=what))
        if finding not in self.findings[-100:]:
            self.findings.append(finding)

    def not_covered(self, engine: str, where: Text) -> None:
        """Record a launch of an engine that advisor has no rules for."""
        title = next((each.title for each in self.db.all(OtherEngine) if each.is_called(engine)), engine)
        self.uncovered.setdefault(
            title, at(where.span(), notice(self.db, "engine-not-covered", engine=title))
        )

    def remember(self, name: str, value: Text | None) -> None:
        """Keep the value for masking if the name says that it is secret."""
        if value and value.known and is_secret_name(name):
            self.secrets.add(value.text.strip())

    def read(self, path: Text, folder: str, container: Container | None = None) -> Text | None:
        """A file that the input names, if it is an ordinary one that we can read."""
        if (supplied := self.written.get(path.text.rpartition("/")[2])) is not None:
            return supplied
        path = (origin(container.mounts, path) or Text()) if container else path
        if not (path and path.known):
            return None
        try:
            file = Path(folder, Path(path.text).expanduser())
            if not file.is_file():
                return None
            text = files.decode(files.read_bytes(file, MAX_VALUE), file)
        except (InputError, OSError, RuntimeError, ValueError):
            return None
        self.spend(len(text) // 64)
        return Document(str(file), text).whole().sub(r"\r\n", lambda _: "\n")

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise InputError(f"{self.name} takes more than the limit of {MAX_STEPS:,} steps to read")

    def limited(self, value: Text) -> Text:
        if len(value) > MAX_VALUE:
            raise InputError(f"{self.name} builds a value that is longer than the limit of 1 MiB")
        return value

    @contextlib.contextmanager
    def within(self, setup: Setup) -> Iterator[None]:
        """Launches that are found meanwhile get whatever `setup` gives."""
        outer = self.setup
        self.setup = Setup._make(new or old for new, old in zip(setup, outer, strict=True))
        yield
        self.setup = outer

    @contextlib.contextmanager
    def nested(self) -> Iterator[None]:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise too_deep(self.name)
        yield
        self._nesting -= 1


def too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested more than {MAX_NESTING} levels deep")
