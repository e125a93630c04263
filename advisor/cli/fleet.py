"""`advisor fleet`."""

import json
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from advisor.catalog.integrity import open_catalog
from advisor.catalog.store import Catalog
from advisor.checkpoints.identify import identify
from advisor.cli import steps
from advisor.cli.help import ByTopic
from advisor.cli.options import Json, Verbose, with_target
from advisor.errors import InputError
from advisor.fleet.members import Member, members_of, read_members
from advisor.fleet.ray_cluster import gather
from advisor.fleet.report import FleetReport, build_report
from advisor.recommend.planning import advise
from advisor.render.documents import print_json
from advisor.render.fleet import fleet_json, print_fleet
from advisor.selfcheck.plan import DEFAULT_MODEL
from advisor.selfcheck.protocol import TIMEOUT
from advisor.support.files import write_atomically
from advisor.target.request import OPTIONS, Request
from advisor.target.resolve import resolve_target

_CHECKS = 6  # about so many kernels may each have to be compiled first

app = typer.Typer(
    help="Probe, self-test and compare the nodes of a cluster.", no_args_is_help=True, rich_markup_mode=None
)

Ray = Annotated[
    str,
    typer.Option(
        "--ray", metavar="ADDRESS", help="The address of a running Ray cluster, or auto to find it."
    ),
]
Timeout = Annotated[
    float,
    typer.Option(metavar="SECONDS", min=1, max=86400, help="Wait this long for all the nodes together."),
]
Program = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="Where advisor is on the nodes, if Ray's environment lacks it."),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Also save each node's result, as JSON lines."),
]


@app.command(cls=ByTopic)
@with_target
def probe(
    request: Request,
    ray: Ray,
    timeout: Timeout = 60,
    program: Program = None,
    output: Output = None,
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Probe every node of a Ray cluster, and report on them."""
    db, request = _prepare(request)
    documents = _saved(gather(ray, [_probe_command(request)], timeout, program), output)
    _report(db, request, members_of(db, documents), as_json, verbose, nodes=documents)


@app.command(cls=ByTopic)
@with_target
def selfcheck(
    request: Request,
    ray: Ray,
    kernels: Annotated[
        str,
        typer.Option(
            metavar="auto|engine|builtin", help="Run the engine's kernels, or advisor's built-in ones."
        ),
    ] = "auto",
    timeout: Timeout = _CHECKS * TIMEOUT,
    program: Program = None,
    output: Output = None,
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Test the kernels on every node of a Ray cluster."""
    if kernels not in ("auto", "engine", "builtin"):
        raise InputError(f"--kernels takes auto, engine or builtin, not {kernels!r}")
    db, request = _prepare(request)
    check = ["selfcheck", "--json", f"--kernels={kernels}", f"--timeout={max(TIMEOUT, timeout / _CHECKS):g}"]
    commands = [_probe_command(request), [*check, *_options(request)]]
    documents = _saved(gather(ray, commands, timeout, program), output)
    _report(db, request, members_of(db, documents), as_json, verbose, nodes=documents)


@app.command(cls=ByTopic)
@with_target
def report(
    request: Request,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Files or folders with the output of `advisor probe --json`, or - for standard input.",
        ),
    ],
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Compare saved probes, and plan a launch for each kind of node."""
    db, request = _prepare(request)
    _report(db, request, read_members(db, files), as_json, verbose)


def _prepare(request: Request) -> tuple[Catalog, Request]:
    """Whatever is wrong with the options is said before any node is asked."""
    if request.gpu or request.node or request.sysroot:
        raise InputError("fleet takes the GPUs from the nodes, so --gpu, --node and --sysroot do not apply")
    if request.sweep:
        raise InputError("fleet gives one launch for each group, so --concurrency takes one number")
    db = open_catalog(request.sites)
    identify(db, model := request.model or DEFAULT_MODEL)
    return db, replace(request, model=model)


def _probe_command(request: Request) -> list[str]:
    return ["probe", "--json", *_options(Request(python=request.python, engine_path=request.engine_path))]


def _options(request: Request) -> list[str]:
    """The request as a node's command takes it. Site folders are this machine's; a node has ADVISOR_SITE."""
    words = [f"--set={name}={value}" for name, value in request.pins.items()]
    for field in fields(request):
        value, option = getattr(request, field.name), "--" + field.name.replace("_", "-")
        if field.name not in ("pins", "sites") and value != field.default:
            words.append(option if value is True else f"{option}={value}")
    return words


def _saved(documents: list[dict[str, Any]], output: Path | None) -> list[dict[str, Any]]:
    if output:
        write_atomically(output, "".join(f"{json.dumps(each)}\n" for each in documents).encode())
    return documents


def _report(
    db: Catalog, request: Request, members: Sequence[Member], as_json: bool, verbose: bool, **more: object
) -> None:
    # These name paths on the nodes, whose snapshots already say what was found there.
    request = replace(request, python=None, engine_path=None)
    result = build_report(db, members, lambda node: advise(db, request, resolve_target(db, request, node)))
    if as_json:
        print_json(fleet_json(result) | more)
    else:
        print_fleet(result, verbose)
        steps.print_step(_next(request, result))
    raise typer.Exit(result.status)


def _next(request: Request, result: FleetReport) -> steps.Step:
    group = result.groups[0] if result.groups else None
    if result.status or not (group and group.advice):
        return steps.Step("look closer on each node that is named in a finding", ["probe", "--verbose"])
    found = group.advice.target
    alike = replace(
        request,
        gpu=found.gpu or found.arch,
        gpus=found.gpus,
        engine=found.engine,
        engine_version=found.engine_version,
        nodes=min(len(group.names), OPTIONS["nodes"][0].within[1]),
    )
    return steps.Step("plan for all the GPUs that were found", ["recommend", *steps.target(alike, plan=True)])
