"""advisor diagnose"""

from pathlib import Path
from typing import Annotated

import typer

from advisor.cli import steps
from advisor.cli.options import Json, Site, Verbose, catalog
from advisor.target.request import Request


def command(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A server's log, or - for standard input.")],
    gpu: Annotated[
        str | None, typer.Option(metavar="NAME", help="The GPU that the server ran on. Few logs show it.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model, if the log gives only a path.")
    ] = None,
    engine_version: Annotated[
        str | None, typer.Option(metavar="VERSION", help="The engine's release, if the log does not show it.")
    ] = None,
    as_json: Json = False,
    verbose: Verbose = False,
    site: Site = None,
) -> None:
    """Find the real error in a server's log, and say what to do."""
    from advisor.diagnose import diagnose
    from advisor.render.diagnosis import diagnosis_json, print_diagnosis
    from advisor.render.documents import print_json

    diagnosis = diagnose(db := catalog(site), log, model)
    if diagnosis.startup:
        from advisor.check.logged import with_launch_judged

        request = Request(gpu=gpu, model=model, engine_version=engine_version)
        diagnosis = with_launch_judged(db, diagnosis, request)
    faulty = diagnosis.failed or any(finding.serious for finding in diagnosis.judged)
    if as_json:
        print_json(diagnosis_json(diagnosis))
    else:
        print_diagnosis(db, diagnosis, verbose)
        same = steps.spelled({"--gpu": gpu, "--site": site})
        engine = diagnosis.confirmed.get("engine")
        if diagnosis.served and engine and not faulty:
            url = steps.address(db, str(engine.value))
            step = steps.Step(
                "test the server's answers, with its own port if that differs", ["verify", url, *same]
            )
        else:
            step = steps.Step(
                "check the launch too, from the folder that holds its files", ["check", *same, "."]
            )
        steps.print_step(step)
    if faulty:
        raise typer.Exit(1)
