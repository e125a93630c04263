"""advisor diagnose"""

from pathlib import Path
from typing import Annotated

import typer

from advisor.cli.options import Json, Site, Verbose, catalog


def command(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A server's log, or - for standard input.")],
    as_json: Json = False,
    verbose: Verbose = False,
    site: Site = None,
) -> None:
    """Find the real error in a server's log, and say what to do."""
    from advisor.diagnose import diagnose
    from advisor.render.diagnosis import diagnosis_json, print_diagnosis
    from advisor.render.documents import print_json

    diagnosis = diagnose(db := catalog(site), log)
    if as_json:
        print_json(diagnosis_json(diagnosis))
    else:
        print_diagnosis(db, diagnosis, verbose)
    if diagnosis.failed:
        raise typer.Exit(1)
