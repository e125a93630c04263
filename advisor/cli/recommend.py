"""`advisor recommend`."""

import typer

from advisor.catalog.integrity import open_catalog
from advisor.cli import steps
from advisor.cli.options import Json, Verbose, with_plan
from advisor.recommend.advice import Advice
from advisor.recommend.planning import advise
from advisor.rules.wording import listed
from advisor.target.request import Request, flag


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
        steps.print_step(_next(request, advice))
    if any(finding.serious for finding in advice.findings):
        raise typer.Exit(1)


def _next(request: Request, advice: Advice) -> steps.Step:
    worst = next((each for each in advice.findings if each.serious), None)
    if worst is None:
        return steps.script_for(request, advice.target.model_name)
    if forced := [name for name in ("tp", "context", "pins") if getattr(request, name)]:
        words = [*steps.target(request, plan=True, without=forced), *steps.own_flags(request)]
        return steps.Step(
            f"let advisor choose without your {listed([*map(flag, forced)])}", ["recommend", *words]
        )
    return steps.Step(
        "read why, with the evidence", ["explain", worst.code, *steps.spelled({"--site": request.sites})]
    )
