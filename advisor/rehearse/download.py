"""`--download`: a release, and an environment with what it imports, both in advisor's cache.

Each is finished before it counts, so a set-up that was interrupted is simply done again.

pip fetches wheels only, with its own settings. All releases share one torch. PyPI's build of it brings CUDA
libraries that are not used, which PyTorch's index of CPU builds avoids.
"""

import contextlib
import fcntl
import fnmatch
import hashlib
import importlib.metadata
import re
import shutil
import sys
import sysconfig
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from advisor.catalog.rehearsals import Imitation
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.releases import wheels
from advisor.support.cache import private_folder
from advisor.support.processes import Child

Progress = Callable[[str], None]
FINISHED = "finished"  # the file that is written last


def is_cached(db: Catalog, engine: str, version: str) -> bool:
    source = _release_folder(engine, version)
    return _is_finished(source) and _is_finished(_environment_folder(db, engine, source))


def release(engine: str, version: str, progress: Progress) -> Path:
    """The folder that holds the release's package, without its compiled code."""
    folder = _release_folder(engine, version)
    with _unless_finished(folder, progress) as needed:
        if needed:
            progress(f"Downloading {engine} {version}")
            unpack(wheels.download(engine, version, folder / "wheel"), folder)
            shutil.rmtree(folder / "wheel")
    return folder


def unpack(wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        compiled = re.compile(r"\.(so(\.\d+)*|cubin)$")
        archive.extractall(folder, [name for name in archive.namelist() if not compiled.search(name)])


def interpreter(db: Catalog, engine: str, source: Path, progress: Progress) -> Path:
    """A Python with what the release declares, less the GPU libraries. All releases share one torch."""
    imitation = db.index(Imitation)[engine]
    folder, shared = _environment_folder(db, engine, source), _folder("torch", [imitation.torch])
    wanted = requirements(imitation, source)
    with _unless_finished(shared, progress) as needed:
        if needed:
            _run([sys.executable, "-m", "venv", shared], progress)
            _install(shared, [imitation.torch], progress)
    with _unless_finished(folder, progress) as needed:
        if needed:
            _run([sys.executable, "-m", "venv", "--without-pip", folder], progress)
            (_packages(folder) / "torch.pth").write_text(f"{_packages(shared)}\n")
            _install_what_exists(folder, imitation.torch, wanted, progress)
    return folder / "bin" / "python"


def requirements(imitation: Imitation, source: Path) -> list[str]:
    """What the release's wheel declares for this Python, without what a CPU has no use for."""
    found = next(iter(importlib.metadata.distributions(name=imitation.engine, path=[str(source)])), None)
    if found is None:
        raise InputError(f"{source} does not say what {imitation.engine} requires; give --python as well")
    python = ".".join(map(str, sys.version_info[:3]))
    if python not in SpecifierSet(needs := found.metadata["Requires-Python"] or ""):
        raise InputError(
            f"{imitation.engine} {found.version} needs Python {needs}, and advisor runs on {python}"
        )
    wanted = []
    for each in map(Requirement, found.requires or ()):
        applies = each.marker is None or each.marker.evaluate({"extra": ""})
        if applies and not each.url and not _matches(each.name, imitation.left_out):
            each.marker = None
            wanted.append(str(each))
    return sorted(wanted)


def _matches(name: str, globs: Sequence[str]) -> bool:
    return any(fnmatch.fnmatchcase(canonicalize_name(name), glob) for glob in globs)


def _home() -> Path:
    if (cache := private_folder()) is None:
        raise InputError(
            "advisor's cache folder cannot be made, or others can write to it; set XDG_CACHE_HOME"
        )
    return cache / "engines"


def _release_folder(engine: str, version: str) -> Path:
    try:
        return _home() / f"{engine}-{Version(version)}"
    except InvalidVersion:
        raise InputError(f"{version!r} is not a release that can be downloaded") from None


def _environment_folder(db: Catalog, engine: str, source: Path) -> Path:
    imitation = db.index(Imitation)[engine]
    return _folder(f"for-{engine}", [imitation.torch, *requirements(imitation, source)])


def _folder(name: str, contents: Sequence[str]) -> Path:
    digest = hashlib.sha256(repr((sys.base_prefix, sys.version, contents)).encode()).hexdigest()
    return _home() / f"{name}-{digest[:12]}"


def _packages(environment: Path) -> Path:
    return Path(sysconfig.get_path("purelib", "posix_prefix", {"base": str(environment)}))


def _is_finished(folder: Path) -> bool:
    return (folder / FINISHED).is_file()


@contextlib.contextmanager
def _unless_finished(folder: Path, progress: Progress) -> Iterator[bool]:
    """Whether the folder, which is then empty, has to be filled. Another advisor that wants it waits."""
    if _is_finished(folder):
        yield False
        return
    try:
        folder.parent.mkdir(exist_ok=True)
        with (folder.parent / f"{folder.name}.lock").open("w") as lock:
            progress(f"Preparing {folder}")
            fcntl.flock(lock, fcntl.LOCK_EX)
            if needed := not _is_finished(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
            yield needed
            (folder / FINISHED).touch()
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot set up {folder}: {error}") from error


def _install(environment: Path, what: Sequence[str], progress: Progress) -> None:
    """pip's own settings apply. Only wheels are taken, so nothing is built."""
    command: list[str | Path] = [
        environment / "bin" / "python",
        "-I",
        "-m",
        "pip",
        "install",
        "--disable-pip-version-check",
    ]
    _run([*command, "--no-compile", "--only-binary=:all:", f"--prefix={environment}", *what], progress)


def _install_what_exists(environment: Path, fixed: str, wanted: list[str], progress: Progress) -> None:
    """A requirement with no wheel for this machine is passed over. A rehearsal that imports it says so."""
    try:
        _install(environment, [fixed, *wanted], progress)
    except InputError as error:
        lacking = re.findall(r"No matching distribution found for ([\w.-]+)", str(error))
        names = [canonicalize_name(name) for name in lacking]
        rest = [each for each in wanted if not _matches(Requirement(each).name, names)]
        if len(rest) == len(wanted):
            raise
        _install_what_exists(environment, fixed, rest, progress)


def _run(command: Sequence[str | Path], progress: Progress) -> None:
    with Child(command) as child:
        for line in child.lines():
            if line.startswith(("Collecting", "Processing", "Installing")):
                progress(" ".join(line.partition(":")[0].split()[:3]).removesuffix(" (from"))
        if child.status:
            raise InputError(f"cannot set up the engine's environment: {child.last_line()}")
