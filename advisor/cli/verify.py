"""`advisor verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from advisor.cli import steps
from advisor.cli.options import Json, Site, Verbose, catalog
from advisor.target.request import Request

if TYPE_CHECKING:
    from advisor.verify.results import Verification


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="The server, such as http://localhost:8000.")],
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="One of the served names, or the checkpoint behind the only one."),
    ] = None,
    gpu: Annotated[
        str | None, typer.Option(metavar="NAME", help="The server's GPU. Few servers reveal it.")
    ] = None,
    max_context: Annotated[
        str | None, typer.Option(metavar="TOKENS", help="Send no request longer than this, such as 32k.")
    ] = None,
    thorough: Annotated[
        bool,
        typer.Option("--thorough", help="Add the tests that evict the cache and can crash a faulty server."),
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CHECK", help="Run the control and this check. You can repeat it."),
    ] = None,
    mono_limit: Annotated[
        int | None, typer.Option(metavar="N", help="The most requests that mono decode takes on this server.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat the prompts of an earlier run.")
    ] = None,
    api_key_env: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The variable with the API key. The default is OPENAI_API_KEY."),
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The time limit of one request.")] = 600,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the server and the cost, and run no check.")
    ] = False,
    save: Annotated[
        Path, typer.Option(metavar="DIR", help="Where to save the requests that show a failure.")
    ] = Path(),
    as_json: Json = False,
    verbose: Verbose = False,
    site: Site = None,
) -> None:
    """Test whether a running server gives right answers."""
    from advisor.render.console import Page
    from advisor.render.documents import print_json
    from advisor.render.rehearsal import progress
    from advisor.render.verification import print_verification, verification_json
    from advisor.verify.options import Options
    from advisor.verify.run import verify

    names = [name.strip().lower() for each in only or () for name in each.split(",")]
    with progress() as tell:
        options = Options(
            api_key_env,
            max_context,
            mono_limit,
            thorough,
            names,
            seed,
            timeout,
            dry_run,
            save,
            announce=Page(stderr=True).text,
            tell=tell,
        )
        verification = verify(catalog(site), url, Request(model=model, gpu=gpu), options)
    if as_json:
        print_json(verification_json(verification))
    else:
        print_verification(verification, verbose, dry_run)
        same = {"--model": model, "--gpu": gpu, "--max-context": max_context, "--mono-limit": mono_limit}
        again = [
            "verify",
            verification.server.url,
            *steps.spelled(same | {"--api-key-env": api_key_env, "--site": site}),
        ]
        scope = steps.spelled({"--only": names, "--thorough": thorough})
        if dry_run:
            scope += ["--seed", str(verification.seed)]
        steps.print_step(_next(verification, again, scope, dry_run))
    raise typer.Exit(verification.exit_status)


def _next(verification: "Verification", again: list[str], scope: list[str], dry_run: bool) -> steps.Step:
    """`again` questions the same server, and `scope` chooses the same checks."""
    server = verification.server
    if verification.verdict == "fail" and all(each.status != "fail" for each in verification.checks):
        return steps.Step("restart the server with the fixes above, and test it", [*again, *scope])
    if dry_run:
        return steps.Step("run these checks", [*again, *scope])
    if verification.verdict == "fail":
        model = server.known_as
        words = steps.spelled({"--model": model, "--engine": server.engine})
        return steps.Step(
            "on the server's node, once it is idle, test the kernels and the GPUs", ["selfcheck", *words]
        )
    if verification.verdict == "inconclusive":
        return steps.Step("deal with the reasons that checks were not run, and try again", [*again, *scope])
    if "--only" in scope:
        return steps.Step("run the other checks too", again)
    if not scope:
        return steps.Step(
            "if it takes no traffic yet, add the tests that can crash a faulty server", [*again, "--thorough"]
        )
    return steps.Step("check the launch files in this folder, and again whenever they change", ["check", "."])
