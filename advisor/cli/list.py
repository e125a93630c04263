"""`advisor list`."""

import enum
from typing import Annotated

import typer

from advisor.cli.options import Json, Site, catalog
from advisor.render.documents import print_json
from advisor.render.listings import LISTINGS, print_listing


class Kind(str, enum.Enum):
    gpus = "gpus"
    models = "models"
    releases = "releases"


def command(
    kind: Annotated[Kind, typer.Argument(metavar="gpus|models|releases", help="What to list.")],
    as_json: Json = False,
    site: Site = None,
) -> None:
    """List the GPUs, models or engine releases that advisor knows."""
    rows = LISTINGS[kind.value](catalog(site))
    if as_json:
        print_json({kind.value: rows})
    else:
        print_listing(rows)
