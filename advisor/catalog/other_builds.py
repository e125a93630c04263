"""What is known of builds for which there is no inventory: older releases, and branches."""

import re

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


def former_release(db: Catalog, engine: str, name: str | None) -> str | None:
    """An older release that takes this flag or JSON key."""
    return next(
        (each.release for each in db.all(FormerFlags) if each.engine == engine and name in each.names), None
    )


def is_branch_image(db: Catalog, reference: str | None) -> bool:
    return any(re.search(each.pattern, reference or "") for each in db.all(BranchImage))
