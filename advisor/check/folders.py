"""The files under a folder that may hold a launch, without those that Git ignores.

The user's global ignore file is not read, so that CI and their own machine agree. Virtual environments and
links to folders are left out. A folder that the user names is checked even if Git ignores it.
"""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

from advisor.check.project import Project
from advisor.errors import InputError
from advisor.launch.formats.content import YAML_SUFFIXES
from advisor.launch.text.artefacts import SCRIPT_SUFFIXES
from advisor.support.files import read_text

_SUFFIXES = (*SCRIPT_SUFFIXES, *YAML_SUFFIXES, ".service")
_DOCKERFILE = r"(?:docker|container)file(?:[.-](?!.*(?:md|dockerignore)$).*)?|.*\.(?:docker|container)file"
# Patterns, and the folder that they are relative to.
_Ignores = Sequence[tuple[Path, GitIgnoreSpec]]


def files_under(folder: Path, project: Project) -> Iterator[Path]:
    """In order of their names. A folder that cannot be listed stands for itself, so that it is reported."""
    real = folder.resolve()
    root = next((each for each in (real, *real.parents) if os.path.lexists(each / ".git")), real)
    above = [(each, ".gitignore") for each in reversed(real.parents) if each.is_relative_to(root)]
    ignores = [each for base, name in [(root, ".git/info/exclude"), *above] for each in _read(base, name)]
    # A folder that is named is checked even if Git ignores it, as one of rendered manifests often is.
    named_anyway = any(_is_ignored(ignores, each, "/") for each in (real, *real.parents))
    return _walk(folder, real, [] if named_anyway else ignores, project)


def _walk(folder: Path, real: Path, ignores: _Ignores, project: Project) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    ignores = [*ignores, *_read(real, ".gitignore")]
    for entry in entries:
        path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
        if not (_is_own(path) if is_folder else _may_launch(path)):
            continue
        if _is_ignored(ignores, real / entry.name, "/" * is_folder) or project.excludes(path, is_folder):
            continue
        yield from _walk(path, real / entry.name, ignores, project) if is_folder else [path]


def _is_own(folder: Path) -> bool:
    """Git's store and a virtual environment hold other people's files."""
    return folder.name != ".git" and not os.path.lexists(folder / "pyvenv.cfg")


def _may_launch(path: Path) -> bool:
    name = path.name.lower()
    if not os.path.isfile(path):  # noqa: PTH113 (which, unlike Path.is_file, never raises)
        return False
    if name.endswith(_SUFFIXES) or re.fullmatch(_DOCKERFILE, name):
        return True
    with contextlib.suppress(OSError), path.open("rb") as stream:
        return not path.suffix and bool(re.match(rb"#!.*\b(ba|da|z)?sh\b", stream.read(80)))
    return False


def _read(base: Path, name: str) -> _Ignores:
    if not os.path.isfile(base / name):  # noqa: PTH113
        return []
    patterns = GitIgnoreSpec([])
    with contextlib.suppress(InputError):
        for line in read_text(base / name).splitlines():
            with contextlib.suppress(ValueError):  # Git, too, passes over a malformed pattern
                patterns += GitIgnoreSpec.from_lines([line])
    return [(base, patterns)]


def _is_ignored(ignores: _Ignores, real: Path, ending: str) -> bool:
    """The nearest file that has a pattern for it decides."""
    for base, patterns in reversed(ignores):
        if base in real.parents:
            ignored = patterns.check_file(real.relative_to(base).as_posix() + ending).include
            if ignored is not None:
                return ignored
    return False
