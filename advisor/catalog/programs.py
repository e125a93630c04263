"""Programs that stand between a script's line and the engine, and those that start other engines."""

import fnmatch
import itertools
import re
from collections.abc import Sequence
from typing import Literal

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Catalog, Entry


class Programs(Entry):
    """Programs that treat their arguments alike. An unlisted one may run them, and may set variables."""

    section = "programs"
    key = None
    names: tuple[str, ...]
    role: Literal[
        "wrapper",  # runs the command that follows, with the same variables
        "env",  # the same, after NAME=VALUE words
        "sudo",  # like env, but drops the caller's variables
        "remote",  # runs a command, or a string as a script, where the variables are others
        "shell",
        "container",  # has Docker's `run` and `exec`
        "download",  # fetches a checkpoint into the folder that its `valued` option names
        "inert",  # runs no server, whatever its arguments say
        "setup",  # sourced, evaluated or run to find programs, and sets no engine's variables
    ]
    switches: frozenset[str] = frozenset()  # a container runtime's options that take no value
    valued: frozenset[str] = frozenset()  # a shell's, env's or sudo's options that take one
    image_option: str | None = None
    evidence: Sources


class OtherLauncher(Entry):
    """How to tell a launch of an engine that is not covered."""

    section = "other_launchers"
    key = None
    engine: str  # its name under `other_engines`
    commands: tuple[tuple[str, ...], ...] = ()  # each a program, with its subcommand if it has one
    modules: tuple[str, ...] = ()  # what follows `python -m`
    images: tuple[str, ...] = ()  # globs, as for a covered engine, of images that start it by themselves
    evidence: Sources


def other_engine_started(db: Catalog, words: Sequence[str]) -> str | None:
    """The engine whose server `words` start."""
    command = (words[0].rpartition("/")[2], *words[1:])
    module = next((word for flag, word in itertools.pairwise(words[:4]) if flag == "-m"), None)
    for launcher in db.all(OtherLauncher):
        if module in launcher.modules or any(command[: len(start)] == start for start in launcher.commands):
            return launcher.engine
    return None


def other_engine_in(db: Catalog, image: str) -> str | None:
    """The engine that an image starts."""
    path = "/" + re.sub(r":[^/]*$", "", image.partition("@")[0])
    for launcher in db.all(OtherLauncher):
        if any(fnmatch.fnmatchcase(path, f"*/{pattern}") for pattern in launcher.images):
            return launcher.engine
    return None
