"""Options that several commands share."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from advisor.cli import completion
from advisor.errors import InputError
from advisor.target.request import Request, read_request, site_folders

if TYPE_CHECKING:  # `probe` starts its child before it imports the catalog
    from advisor.catalog.store import Catalog

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show reasons and evidence in full.")]
Site = Annotated[
    list[Path] | None,
    typer.Option("--site", metavar="DIR", help="A folder of your own rules and data. Also: ADVISOR_SITE."),
]


def catalog(site: list[Path] | None) -> "Catalog":
    from advisor.catalog.integrity import open_catalog

    return open_catalog(site_folders(site))


def _option(kind: Any, metavar: str, text: str, **more: Any) -> Any:
    return Annotated[kind | None, typer.Option(metavar=metavar, help=text, show_default=False, **more)]


def _switch(name: str, text: str) -> Any:
    return Annotated[bool, typer.Option(name, help=text)]


_TARGET = {
    "model": _option(
        str, "NAME", "Short name, Hugging Face id, folder or config.json.", autocompletion=completion.models
    ),
    "gpu": _option(
        str, "NAME", "Product or architecture. Default: probe this node.", autocompletion=completion.gpus
    ),
    "gpus": _option(int, "N", "How many GPUs. A named GPU comes as a node of 8."),
    "node": _option(Path, "FILE", "A saved probe, or a vendor tool's output."),
    "sysroot": _option(Path, "DIR", "Probe a copy of /sys and /dev under this folder."),
    "engine": _option(
        str, "NAME", "vllm or sglang. Default: the installed one.", autocompletion=completion.engines
    ),
    "engine_version": _option(str, "VERSION", "A release or a nightly. Default: installed, else newest."),
    "engine_path": _option(Path, "DIR", "The folder that holds the engine's package."),
    "python": Annotated[
        Path | None, typer.Option("--python", metavar="EXE", help="The interpreter that has the engine.")
    ],
    "tp": _option(int, "N", "Tensor-parallel size. Default: the smallest that fits."),
    "context": _option(str, "TOKENS", "The longest context, such as 131072 or 128k."),
    "concurrency": _option(str, "N[,N...]", "Requests decoding at once; for recommend, a list compares."),
    "draft_tokens": _option(int, "N", "Speculative tokens a step; 0 is off."),
    "expert_parallel": _switch("--expert-parallel", "Experts are spread over the ranks."),
    "data_parallel": _option(int, "N", "Data-parallel size."),
    "kv_connector": _switch("--kv-connector", "A KV connector or disaggregated serving is in use."),
    "allow_lossy": _switch("--allow-lossy", "Permit choices that are known to change answers."),
    "pins": Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Pin a decision; repeatable.")
    ],
    "sites": Site,
}


def with_target(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that name a target. They reach it as its first argument, a Request."""

    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        command(_request({name: options.pop(name) for name in _TARGET}), **options)

    keyword = inspect.Parameter.KEYWORD_ONLY
    switches = {field.name for field in dataclasses.fields(Request) if field.default is False}
    shared = [
        inspect.Parameter(name, keyword, annotation=kind, default=False if name in switches else None)
        for name, kind in _TARGET.items()
    ]
    own = [each.replace(kind=keyword) for each in inspect.signature(command).parameters.values()][1:]
    wrapper.__signature__ = inspect.Signature([*shared, *own])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in (*shared, *own)}
    return wrapper


def _request(options: dict[str, Any]) -> Request:
    return read_request({**options, "pins": dict(map(_pin, options["pins"] or ()))})


def _pin(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals and value):
        raise InputError(f"--set takes NAME=VALUE, such as block_size=64, not {text!r}")
    return name.strip(), value.strip()
