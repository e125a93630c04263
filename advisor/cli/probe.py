"""`advisor probe`."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from advisor.cli import steps
from advisor.cli.options import Json, Site, Verbose, catalog
from advisor.errors import InputError, exit_status
from advisor.probe.live.collect import collecting
from advisor.target.request import Request

if TYPE_CHECKING:
    from advisor.probe.node import Node


def command(
    node_file: Annotated[
        Path | None,
        typer.Option(
            "--node", metavar="FILE", help="Read a saved probe, or the output of a tool such as nvidia-smi."
        ),
    ] = None,
    sysroot: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Probe a copy of /sys and /dev under this folder.")
    ] = None,
    python: Annotated[
        Path | None, typer.Option(metavar="EXE", help="The Python interpreter that has the engine.")
    ] = None,
    engine_path: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder that holds the engine's package.")
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Also save the driver's raw replies, without serial numbers or host names."
        ),
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Call the node this instead of its host name."),
    ] = None,
    as_json: Json = False,
    json_line: Annotated[bool, typer.Option("--json-line", help="Print the JSON on one line.")] = False,
    verbose: Verbose = False,
    site: Site = None,
) -> None:
    """Show this node's usable GPUs and its installed engines."""
    if node_file and (sysroot or record):
        raise InputError(f"--node cannot go with {'--sysroot' if sysroot else '--record'}")
    node = (
        _saved(node_file, python, engine_path, site)
        if node_file
        else _live(sysroot, python, engine_path, site, record)
    )

    from advisor.probe.snapshot import SCHEMA
    from advisor.render.node import node_json, print_node

    node = replace(node, host=host or node.host)
    if as_json or json_line:
        print(json.dumps({"schema": SCHEMA, **node_json(node)}, indent=None if json_line else 2))
    else:
        print_node(node, verbose)
        request = Request(
            model=steps.MODEL,
            node=node_file,
            sysroot=sysroot,
            python=python,
            engine_path=engine_path,
            sites=tuple(site or ()),
        )
        steps.print_step(_next(node, request))
    raise typer.Exit(exit_status(node.findings))


def _next(node: "Node", request: Request) -> steps.Step:
    if exit_status(node.findings) == 3:
        return steps.Step("see what advisor covers", ["list", "gpus"])
    if node.gpus:
        what = "choose the settings for your model (`advisor list models` has the names)"
        return steps.Step(what, ["recommend", *steps.target(request)])
    elsewhere = replace(request, gpu=steps.GPU, node=None, sysroot=None)
    return steps.Step("you can still plan for a GPU that you name", ["recommend", *steps.target(elsewhere)])


def _saved(file: Path, python: Path | None, engine_path: Path | None, site: Site) -> "Node":
    from advisor.engines.installed import find_engines
    from advisor.probe.sources import node_from_file

    node = node_from_file(db := catalog(site), file)
    return replace(node, engines=find_engines(db, python, engine_path)) if python or engine_path else node


def _live(
    sysroot: Path | None, python: Path | None, engine_path: Path | None, site: Site, record: Path | None
) -> "Node":
    with collecting(sysroot) as replies:  # the slow imports come while the driver answers
        from advisor.engines.installed import find_engines
        from advisor.probe.live.replay import replay

        engines = find_engines(db := catalog(site), python, engine_path)
    if record:
        from advisor.probe.live.recording import recording
        from advisor.support.files import write_atomically

        write_atomically(record, recording(replies, engines).encode())
    return replace(replay(db, replies), engines=engines, host=None if sysroot else os.uname().nodename)
