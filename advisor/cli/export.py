"""`advisor export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from advisor.catalog.integrity import open_catalog
from advisor.cli.options import with_plan
from advisor.errors import InputError
from advisor.export import FORMATS, export, for_image
from advisor.recommend.planning import advise
from advisor.render.console import Page
from advisor.rules.wording import fold_unchecked
from advisor.support.files import write_atomically
from advisor.target.request import Request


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
    advice = advise(db, for_image(db, request, image))
    exported = export(db, advice, format, image)
    file = None if output == Path("-") else output
    messages = Page(stderr=True)
    messages.findings(fold_unchecked(db, advice.findings), verbose=False, brief=True)
    serious = {finding.effect for finding in advice.findings if finding.serious}
    if "fails" in serious and not force:
        messages.text(
            "Nothing was written, because the server would not start. Add --force to write it anyway."
        )
        raise typer.Exit(1)
    if serious and file and _holds_data(file) and not force:
        messages.text(
            f"{file} was left as it is, because this launch has a serious problem. Add --force to replace it."
        )
        raise typer.Exit(1)
    if file:
        write_atomically(file, exported.text.encode(), exported.executable)
    else:
        sys.stdout.buffer.write(exported.text.encode())
        sys.stdout.buffer.flush()
    for message in exported.messages:
        messages.text(message)
    if serious:
        raise typer.Exit(1)


def _holds_data(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False  # writing it will say what is wrong
