"""A release's Python files, from the package index or from a wheel on disk."""

import sys
import zipfile
import zlib
from pathlib import Path

from advisor.errors import InputError
from advisor.support.processes import Child

# The wheel is only read, so it need not suit this machine.
_PYTHON = "3.12"
_PLATFORMS = (
    "manylinux1_x86_64",
    "manylinux2014_x86_64",
    *(f"manylinux_2_{n}_x86_64" for n in range(17, 45)),
)


def download(project: str, release: str, folder: Path) -> Path:
    """Fetch the wheel with pip, so that its index, proxy and certificate settings apply. Nothing is built."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    command += ["--disable-pip-version-check", f"--python-version={_PYTHON}", f"--dest={folder}"]
    command += [f"--platform={platform}" for platform in _PLATFORMS]
    with Child([*command, f"{project}=={release}"]) as pip:
        printed = [line for line in pip.lines() if line.strip()]
    wheels = list(folder.glob("*.whl"))
    if pip.status or not wheels:
        reason = (printed or ["no wheel"])[-1].removeprefix("ERROR: ")
        raise InputError(
            f"pip could not download {project} {release}: {reason}; --from takes a wheel on disk"
        )
    return wheels[0]


def unpack(wheel: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(
                folder, [name for name in archive.namelist() if name.endswith((".py", "/METADATA"))]
            )
    except OSError as error:
        raise InputError(f"cannot unpack {wheel}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{wheel} is not a whole wheel") from error
    return folder
