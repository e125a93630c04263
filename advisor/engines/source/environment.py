"""Finding packages and their versions on a Python search path, by reading files only."""

import contextlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote

from advisor.errors import InputError
from advisor.support.files import read_text


def python_files(package: Path) -> list[str]:
    """The files that can run in a server."""
    files, pending = [], [str(package)]
    while pending:
        with contextlib.suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                if entry.name.endswith(".py") and entry.is_file():
                    files.append(entry.path)
                elif entry.is_dir(follow_symlinks=False) and entry.name not in (
                    "__pycache__",
                    "test",
                    "tests",
                ):
                    pending.append(entry.path)
    return sorted(files)


def _text(path: Path) -> str:
    try:
        return read_text(path) if os.path.isfile(path) else ""  # noqa: PTH113 (never raises)
    except InputError:
        return ""


class Environment:
    """Folders in which Python would look for packages, in order."""

    def __init__(self, folders: Iterable[Path], python: str | None = None) -> None:
        self.python = python
        self._listings: dict[Path, list[str]] = {}
        for folder in folders:
            self._add(folder)
            for name in self._listings.get(folder, ()):
                if name.endswith((".pth", ".egg-link")):
                    lines = (line.strip() for line in _text(folder / name).splitlines())
                    for line in lines:
                        if line and not line.startswith(("#", "import ")):
                            self._add(folder / line)

    def _add(self, folder: Path) -> None:
        if folder not in self._listings:
            with contextlib.suppress(OSError):
                self._listings[folder] = sorted(os.listdir(folder))  # noqa: PTH208

    def package(self, name: str, distributions: Iterable[str] = ()) -> Path | None:
        """The package's folder, also where an editable install keeps it elsewhere."""
        places = [folder / name for folder, names in self._listings.items() if name in names]
        for record in self._records([name, *distributions]):
            if project := _editable_project(record):
                places += [project / name, project / "python" / name]
        return next((place for place in places if os.path.isfile(place / "__init__.py")), None)  # noqa: PTH113

    def versions(self, distributions: Iterable[str]) -> list[str]:
        """The version in each installer's record of these distributions; "" where a record has none."""
        return [_recorded_version(record) for record in self._records(distributions)]

    def _records(self, distributions: Iterable[str]) -> Iterator[metadata.Distribution]:
        path = list(map(str, self._listings))
        for name in dict.fromkeys(distributions):
            yield from metadata.distributions(name=name, path=path)


def _recorded_version(record: metadata.Distribution) -> str:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):  # a damaged record
        return record.version or ""
    return ""


def _editable_project(record: metadata.Distribution) -> Path | None:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        origin = json.loads(record.read_text("direct_url.json") or "")
        if origin["dir_info"]["editable"]:
            return Path(unquote(origin["url"].removeprefix("file://")))
    return None


def own_version(package: Path) -> str | None:
    """The version that a build wrote into the package."""
    for name in ("_version.py", "version.py"):
        pattern = r"""^__version__(?:: str)? = (?:version = )?["'](\d[^"']*)["']"""
        if found := re.search(pattern, _text(package / name), re.MULTILINE):
            return found[1]
    return None
