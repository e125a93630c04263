"""`advisor.toml`: a repository's options for `check`, as a whole and by path."""

import dataclasses
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from advisor.errors import InputError, nearest
from advisor.support.files import read_text
from advisor.support.records import record
from advisor.target.request import OPTIONS, Request, flag, read_request

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FILE_NAME = "advisor.toml"
Format = Literal["text", "json", "sarif", "github"]

# `python` is left out: checking a repository must not run a program that the repository names.
_TARGET = {flag(name).removeprefix("--"): name for name in OPTIONS if name not in ("python", "pins")}
_BY_PATH = {"strict": bool, "every-choice": bool, "from-version": str, "env-file": list, "ignore": list}
_TOP = {**_BY_PATH, "exclude": list, "format": str, "verbose": bool, "allow-empty": bool}
_OVERRIDE = {**_BY_PATH, "files": list}
_TAKES = {bool: "true or false", str: "text in quotes", list: "a list of texts in quotes"}
# Options that answer the same question. Giving one sets aside all of them from a weaker source.
_RIVALS = (
    {"gpu", "node", "sysroot"},
    {"engine_version", "engine_path", "python"},
    {"concurrency", "sweep"},
)


@record
class Settings:
    """How one file is judged."""

    request: Request
    from_version: str | None = None
    env_files: tuple[Path, ...] = ()
    strict: bool = False
    ignore: tuple[str, ...] = ()
    every_choice: bool = False


@record
class Table:
    """The top of the file, or one `[[override]]`."""

    title: str
    target: Mapping[str, Any]  # fields of Request
    options: Mapping[str, Any]  # by their keys in the file
    files: "GitIgnoreSpec | None" = None  # None stands for every file


@record
class Project:
    path: Path | None = None
    tables: tuple[Table, ...] = ()
    exclude: "GitIgnoreSpec | None" = None

    def option(self, key: str) -> Any:
        """One that holds for the whole run, or None."""
        return self.tables[0].options.get(key) if self.tables else None

    def excludes(self, file: Path, is_folder: bool = False) -> bool:
        return self.exclude is not None and self._matches(self.exclude, file, "/" * is_folder)

    def tables_for(self, file: Path | None) -> tuple[Table, ...]:
        """The weakest first."""
        return tuple(
            table
            for table in self.tables
            if table.files is None or (file and self._matches(table.files, file))
        )

    def settings(self, tables: Sequence[Table], given: Settings) -> Settings:
        """`given` is the command line, which wins. Waivers add up instead, so they are not merged here."""
        target: dict[str, Any] = {}
        for layer in (*(table.target for table in tables), _chosen(given.request)):
            beaten = {name for rivals in _RIVALS if rivals & layer.keys() for name in rivals}
            target = {name: value for name, value in target.items() if name not in beaten} | dict(layer)
        options = {key: value for table in tables for key, value in table.options.items()}
        return Settings(
            Request(**target),
            given.from_version or options.get("from-version"),
            given.env_files or tuple(options.get("env-file", ())),
            given.strict or options.get("strict", False),
            given.ignore,
            given.every_choice or options.get("every-choice", False),
        )

    def _matches(self, patterns: "GitIgnoreSpec", file: Path, ending: str = "") -> bool:
        relative = os.path.relpath(file, self.path.parent if self.path else ".")
        return not relative.startswith("../") and patterns.match_file(relative + ending)


def find_project(given: Path | None = None) -> Project:
    """The named file, or else the nearest one from the working folder upwards."""
    found = (folder / FILE_NAME for folder in (Path.cwd(), *Path.cwd().parents))
    path = given or next((Path(os.path.relpath(each)) for each in found if each.is_file()), None)
    if path is None:
        return Project()
    top = _parse(path)
    overrides = top.pop("override", [])
    if not isinstance(overrides, list) or not all(isinstance(each, dict) for each in overrides):
        raise InputError(f"{path}: write each override under a heading of its own, [[override]]")
    tables = [_table(str(path), top, _TOP, path.parent)]
    for number, raw in enumerate(overrides, 1):
        table = _table(f"override {number} of {path}", raw, _OVERRIDE, path.parent)
        if not table.options.get("files"):
            raise InputError(f'{table.title} needs its files, as in files = ["deploy/amd/**"]')
        tables.append(dataclasses.replace(table, files=_patterns(table, "files")))
    if tables[0].options.get("format", "text") not in get_args(Format):
        raise InputError(f"{path}: format takes one of {', '.join(get_args(Format))}")
    return Project(path, tuple(tables), _patterns(tables[0], "exclude"))


def _parse(path: Path) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    try:
        return tomllib.loads(read_text(path, 1 << 20))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error


def _table(title: str, raw: Mapping[str, Any], kinds: Mapping[str, type], folder: Path) -> Table:
    target: dict[str, Any] = {}
    options = {}
    for key, value in _normalised(title, raw, [*_TARGET, *kinds]):
        if key in kinds:
            options[key] = _typed(title, key, value, kinds[key])
        elif key == "site":
            target["sites"] = [folder / each for each in _typed(title, key, value, list)]
        elif isinstance(value, str) and OPTIONS[_TARGET[key]][1] is Path:
            target[_TARGET[key]] = folder / value
        elif key == "model" and isinstance(value, str) and os.path.exists(folder / value):  # noqa: PTH110
            target[key] = str(folder / value)
        else:
            target[_TARGET[key]] = value
    if "env-file" in options:
        options["env-file"] = [folder / each for each in options["env-file"]]
    try:
        request = read_request(target)
    except InputError as error:
        raise InputError(f"{title}: {str(error).removeprefix('--')}") from error
    names = [*target, *["sweep"] * ("concurrency" in target)]
    return Table(title, {name: getattr(request, name) for name in names}, options)


def _normalised(title: str, raw: Mapping[str, Any], known: Sequence[str]) -> Iterator[tuple[str, Any]]:
    seen = set()
    for written, value in raw.items():
        key = written.lower().replace("_", "-")
        if key == "python":
            raise InputError(f"{title}: python would run a program, so give it on the command line")
        if key in _TOP and key not in known:
            raise InputError(f"{title}: {key} holds for every file, so move it above the first [[override]]")
        if key not in known:
            hint = "".join(f" Did you mean {name}?" for name in nearest(key, known, 1, 0.6))
            raise InputError(f"{title} has the unknown key {written!r}.{hint}")
        if key in seen:
            raise InputError(f"{title} sets {key} twice")
        seen.add(key)
        yield key, value


def _typed(title: str, key: str, value: Any, kind: type) -> Any:
    value = [value] if kind is list and isinstance(value, str) else value
    items = value if isinstance(value, list) else ()
    if not isinstance(value, kind) or not all(isinstance(each, str) for each in items):
        raise InputError(f"{title}: {key} takes {_TAKES[kind]}")
    return value


def _patterns(table: Table, key: str) -> "GitIgnoreSpec | None":
    if key not in table.options:
        return None
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(
            "/" + each[2:] if each[:2] == "./" else each for each in table.options[key]
        )
    except ValueError as error:
        raise InputError(f"{table.title}: {key}: {error}") from error


def _chosen(request: Request) -> dict[str, Any]:
    """The fields that are not at their defaults."""
    blank = Request()
    return {name: value for name, value in vars(request).items() if value != getattr(blank, name)}
