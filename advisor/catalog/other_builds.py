"""What is known of builds for which there is no inventory: older releases, branches and forks."""

import re
from collections.abc import Iterable

from advisor.catalog.engines import match_image
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Catalog, Entry


class FormerFlags(Entry):
    section = "former_flags"
    key = None
    engine: str
    release: str
    names: tuple[str, ...]  # that it takes, and no release in the inventories does
    evidence: Sources


class BranchImage(Entry):
    section = "branch_images"
    key = None
    pattern: str  # searched for in the image's reference
    evidence: Sources


class ForkInstall(Entry):
    section = "fork_installs"
    key = None
    engine: str
    pattern: str  # searched for in each command of the file
    evidence: Sources


def former_release(db: Catalog, engine: str, name: str | None) -> str | None:
    """An older release that takes this flag or JSON key."""
    return next(
        (each.release for each in db.all(FormerFlags) if each.engine == engine and name in each.names), None
    )


def is_fork_image(db: Catalog, reference: str) -> bool:
    """Whether it is a branch's image or somebody else's. An alias or a file could be any image."""
    if match := match_image(db, reference):
        return not match.version and any(re.search(each.pattern, reference) for each in db.all(BranchImage))
    return bool(re.match(r"(?![/.~]|.*\.(sqsh|sif)$).*[/:]", reference))


def installs_fork(db: Catalog, engine: str, commands: Iterable[str]) -> bool:
    patterns = [each.pattern for each in db.all(ForkInstall) if each.engine == engine]
    return any(re.search(pattern, command) for command in commands for pattern in patterns)
