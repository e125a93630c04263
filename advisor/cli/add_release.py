"""`advisor add-release`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from advisor.cli import steps
from advisor.cli.options import Json, Site, catalog
from advisor.render.console import Page

if TYPE_CHECKING:
    from advisor.releases.adding import Added


def command(
    engine: Annotated[str, typer.Argument(metavar="ENGINE", help="The engine, which is vllm or sglang.")],
    release: Annotated[str, typer.Argument(metavar="RELEASE", help="The release's version, such as 0.35.0.")],
    source: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="PATH", help="Read this wheel or unpacked wheel instead of downloading one."
        ),
    ] = None,
    site: Site = None,
    as_json: Json = False,
) -> None:
    """Teach advisor a new engine release's flags and variables.

    It downloads the release from PyPI, and shows what changed and which rules to review.
    The result is saved in the --site folder, or else in advisor's own capability_db.
    """
    from dataclasses import asdict

    from advisor.catalog.rules import rules_touching
    from advisor.releases.adding import add_release
    from advisor.render.documents import print_json

    db = catalog(site)
    if source is None:
        Page(stderr=True).text(f"Downloading {engine} {release} with pip.")
    added = add_release(db, engine, release, source)
    inventory = added.inventory
    rules = rules_touching(
        db, inventory.engine, added.changes.names if added.changes else (), inventory.release
    )
    if as_json:
        head = {"engine": inventory.engine, "release": inventory.release, "previous": added.previous}
        changes = asdict(added.changes) if added.changes else {"added": [], "removed": [], "changed": {}}
        print_json({**head, "file": str(added.file), **changes, "rules": rules})
    else:
        _print(added, rules)
        upgrade = {"--engine-version": inventory.release, "--from-version": added.previous, "--site": site}
        words = ["check", "--engine", inventory.engine, *steps.spelled(upgrade), "."]
        steps.print_step(steps.Step("see what it changes for the launch files in this folder", words))


def _print(added: "Added", rules: list[str]) -> None:
    page, inventory = Page(), added.inventory
    page.text(
        f"Wrote the {len(inventory.names):,} flags, variables and JSON keys of {inventory.engine} "
        f"{inventory.release} to {added.file}."
    )
    sections = {"Rules to review": rules}
    if changes := added.changes:
        successors = {name: spec.instead for name, spec in inventory.names.items() if spec.instead}
        gone = [
            f"{name}: see {', '.join(successors[name])}" if name in successors else name
            for name in changes.removed
        ]
        sections = {
            f"Added since {added.previous}": list(changes.added),
            "Removed": gone,
            "Changed": [f"{name}: {text}" for name, text in changes.changed.items()],
            **sections,
        }
    for title, lines in sections.items():
        page.line()
        page.line(page.paint(f"{title} ({len(lines)})", bold=True))
        for line in lines:
            page.text(line, indent=2)
