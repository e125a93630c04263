"""Options that several commands share."""

import functools
import inspect
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from advisor.cli import completion
from advisor.errors import InputError
from advisor.support.secrets import redact
from advisor.target.request import OPTIONS, Request, flag, read_request, site_folders

if TYPE_CHECKING:  # `probe` starts its child before it imports the catalog
    from advisor.catalog.store import Catalog

Json = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show the reasons and the evidence in full.")]
Site = Annotated[list[Path] | None, typer.Option("--site", metavar="DIR", help=OPTIONS["sites"][0].help)]

UNMARKED_COMMAND = "Put -- before the launch's command, and advisor's own options before that."

_COMPLETIONS = {"model": completion.models, "gpu": completion.gpus, "engine": completion.engines}
_REPEATED = {"pins": list[str], "sites": list[Path], "flags": list[str]}


def catalog(site: list[Path] | None) -> "Catalog":
    from advisor.catalog.integrity import open_catalog

    return open_catalog(site_folders(site))


def is_command(words: Sequence[str]) -> bool:
    """Whether the words hold a server's command, typed where files belong."""
    starts = re.search(r"\b(?:vllm|sglang) serve | -m (?:vllm|sglang)\.|\bdocker run ", " ".join(words))
    return bool(starts) and not all(map(os.path.exists, words))


def _parameter(name: str) -> inspect.Parameter:
    option, kind = OPTIONS[name]
    # Typer converts only the plain types. The rest stay text until `read_request` reads them.
    typed = _REPEATED.get(name) or (kind if kind in (bool, int, Path) and not option.read else str)
    shown: dict[str, Any] = {"metavar": option.metavar or None, "help": option.help, "show_default": False}
    panel = "The layout" if option.plans else "The target"
    declared = typer.Option(flag(name), autocompletion=_COMPLETIONS.get(name), rich_help_panel=panel, **shown)
    declared = typer.Argument(**shown) if option.flag == "--" else declared
    annotation = Annotated[typed | None, declared]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=None)


def with_target(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that name a target. They reach it as its first argument, a Request."""
    return with_options(command, [name for name, (option, _) in OPTIONS.items() if not option.plans])


def with_plan(command: Callable[..., None]) -> Callable[..., None]:
    """The same, and those that shape a plan."""
    return with_options(command, list(OPTIONS))


def with_options(command: Callable[..., None], names: list[str]) -> Callable[..., None]:
    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        command(_request({name: options.pop(name) for name in names}), **options)

    keyword = inspect.Parameter.KEYWORD_ONLY
    shared = list(map(_parameter, names))
    own = [each.replace(kind=keyword) for each in inspect.signature(command).parameters.values()][1:]
    wrapper.__signature__ = inspect.Signature([*shared, *own])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in (*shared, *own)}
    return wrapper


def _request(options: dict[str, Any]) -> Request:
    flags = list(options.get("flags") or ())
    if flags and sys.argv[-len(flags) - 1 :] != ["--", *flags]:  # the parser drops the separator
        hint = "Put your own flags for the engine after --."
        hint = hint if options["model"] else f"Name the model with --model, or a launch with --from. {hint}"
        raise InputError(f"{redact(flags[0])!r} is not an option. {hint}")
    return read_request({**options, "pins": dict(map(_pin, options["pins"] or ()))})


def _pin(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals and value):
        raise InputError(f"--set takes NAME=VALUE, such as block_size=64, not {text!r}")
    return name.strip(), value.strip()
