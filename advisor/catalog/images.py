"""What an image's name says of the GPUs that it is built for."""

import re

from advisor.catalog.evidence import Sources
from advisor.catalog.store import Catalog, Entry


class ImageVendor(Entry):
    """The first entry whose pattern is found in an image's reference gives its vendor."""

    section = "image_vendors"
    key = None
    pattern: str
    vendor: str
    evidence: Sources


def image_vendor(db: Catalog, reference: str) -> str | None:
    return next((each.vendor for each in db.all(ImageVendor) if re.search(each.pattern, reference)), None)
