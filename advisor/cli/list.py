"""`advisor list`."""

from typing import Annotated

import typer

from advisor.cli import steps
from advisor.cli.options import Json, Site, catalog
from advisor.errors import InputError
from advisor.render.documents import print_json
from advisor.render.listings import LISTINGS, print_listing


def command(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="gpus|models|releases", help="What to list.", autocompletion=lambda: list(LISTINGS)
        ),
    ],
    as_json: Json = False,
    site: Site = None,
) -> None:
    """List the GPUs, models or engine releases that advisor knows."""
    if kind not in LISTINGS:
        raise InputError(f"list takes gpus, models or releases, not {kind!r}")
    rows = LISTINGS[kind](catalog(site))
    if as_json:
        print_json({kind: rows})
    else:
        print_listing(rows)
        words = ["recommend", "--model", steps.MODEL, "--gpu", steps.GPU, *steps.spelled({"--site": site})]
        if kind == "releases":
            words += ["--engine", rows[0]["engine"], "--engine-version", rows[0]["releases"][-1]]
        steps.print_step(steps.Step("plan a launch, with your own names in place of these", words))
