"""`advisor recommend`."""

import typer

from advisor.catalog.integrity import open_catalog
from advisor.cli.options import Json, Verbose, with_plan
from advisor.recommend.planning import advise
from advisor.target.request import Request


@with_plan
def command(request: Request, as_json: Json = False, verbose: Verbose = False) -> None:
    """Choose the settings for a model, and print the command."""
    db = open_catalog(request.sites)
    advice = advise(db, request).without_secrets()
    if as_json:
        from advisor.render.documents import advice_json, print_json

        print_json(advice_json(advice))
    else:
        from advisor.render.advice import print_advice

        print_advice(db, advice, verbose)
    if any(finding.serious for finding in advice.findings):
        raise typer.Exit(1)
