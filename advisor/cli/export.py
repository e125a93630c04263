"""`advisor export`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from advisor.catalog.integrity import open_catalog
from advisor.cli import steps
from advisor.cli.options import with_plan
from advisor.errors import InputError
from advisor.export import FORMATS, export, for_image
from advisor.recommend.advice import Advice
from advisor.recommend.planning import advise
from advisor.render.console import Page
from advisor.rules.wording import fold_unchecked
from advisor.support.files import write_atomically
from advisor.target.request import Request

# What an exported launch does not say itself.
_WHERE = ("gpu", "gpus", "node", "sysroot", "engine_version", "engine_path", "python", "sites")


@with_plan
def command(
    request: Request,
    format: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="NAME",
            help=f"What to write. Choose one of {', '.join(FORMATS)}.",
            autocompletion=lambda: FORMATS,
        ),
    ] = "env",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write to this file instead of standard output."),
    ] = None,
    image: Annotated[
        str | None,
        typer.Option("--image", metavar="IMAGE", help="Use this container image. Its tag gives the release."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Write the launch even if it has a serious problem.")
    ] = False,
) -> None:
    """Write the recommended launch as a script or other file."""
    if request.sweep:
        raise InputError("export writes one launch, so --concurrency takes one number")
    db = open_catalog(request.sites)
    advice = advise(db, request := for_image(db, request, image))
    exported = export(db, advice, format, image)
    file = None if output == Path("-") else output
    messages = Page(stderr=True)
    serious = {finding.effect for finding in advice.findings if finding.serious}
    said = list(exported.messages)
    if "fails" in serious and not force:
        said = ["Nothing was written, because the server would not start. Add --force to write it anyway."]
    elif serious and file and _holds_data(file) and not force:
        said = [
            f"{file} was left as it is, because this launch has a serious problem. Add --force to replace it."
        ]
    elif file:
        write_atomically(file, exported.text.encode(), exported.executable)
        said.insert(0, f"Wrote {file}, in the {format} format.")
    else:
        sys.stdout.buffer.write(exported.text.encode())
        sys.stdout.buffer.flush()
    messages.findings(fold_unchecked(db, advice.findings), verbose=False, brief=True)
    for message in said:
        messages.text(message)
    steps.print_step(_next(request, advice, format, file), stderr=True)
    if serious:
        raise typer.Exit(1)


def _next(request: Request, advice: Advice, format: str, file: Path | None) -> steps.Step:
    if any(finding.serious for finding in advice.findings):
        words = [*steps.target(request, plan=True), "--verbose", *steps.own_flags(request)]
        return steps.Step("see the whole plan, with its reasons", ["recommend", *words])
    if format in ("env", "config"):
        return steps.script_for(request, advice.target.model_name)
    if file is None or steps.is_this_node(request):
        planned = replace(request, model=request.model or advice.target.model, tp=advice.target.tp)
        return steps.Step(
            "test its kernels, on the node that has the GPUs", ["selfcheck", *steps.target(planned)]
        )
    where = Request(**{name: getattr(request, name) for name in _WHERE})
    first = steps.spelled({"--launch": bool(advice.deployment.router) and 1})
    words = ["rehearse", *steps.target(where), *first, steps.path(file)]
    return steps.Step("try it on the real engine, without the weights", words)


def _holds_data(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False  # writing it will say what is wrong
