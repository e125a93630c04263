"""The last lines of a command's text output: what to do next, as a command that can be pasted."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from advisor.render.console import Page
from advisor.render.shell import options, packed
from advisor.support.secrets import MASK, is_secret_name, redact
from advisor.target.request import OPTIONS, Request, flag

if TYPE_CHECKING:
    from advisor.catalog.store import Catalog

MODEL, GPU = "deepseek-v4.1-flash", "mi355x"  # for a command that needs one, where the user named none


class Step(NamedTuple):
    what: str  # it completes "Next, ...:"
    words: Sequence[str]  # after `advisor`


def print_step(step: Step | None, stderr: bool = False) -> None:
    """The words after `--` are the user's own, and are left out if they hold a secret."""
    if step is None:
        return
    page, (what, words) = Page(stderr), step
    cut = words.index("--") + 1 if "--" in words else len(words)
    ours, theirs = [*map(redact, words[:cut])], words[cut:]
    line = " ".join(theirs)
    if MASK in redact(line) or any(
        is_secret_name(name) for name in re.findall(r"[\w-]+(?==)|--[\w-]+", line)
    ):
        what, theirs = f"{what}. Your own words may hold a secret, so add them again after --", ()
    page.line()
    page.text(f"Next, {what}:")
    for each in packed({}, options(["advisor", *ours, *theirs]), page.width - 2).splitlines():
        page.line("  ", page.paint(each, bold=True))


def spelled(values: Mapping[str, object]) -> list[str]:
    """Options by their flags, as words. One that is None or False is left out, and a list is repeated."""
    words = []
    for name, given in values.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                words += [name] if value is True else [name, str(value)]
    return words


def target(request: Request, plan: bool = False, without: Iterable[str] = ()) -> list[str]:
    """The options that name the same target again. With `plan`, also those that shape its plan."""
    values = {**vars(request), "pins": [f"{name}={value}" for name, value in request.pins.items()]}
    changed = (each.name for each in fields(request) if each.metadata and values[each.name] != each.default)
    names = [name for name in changed if name not in without and (plan or not OPTIONS[name][0].plans)]
    return spelled({flag(name): values[name] for name in names if name != "flags"})


def own_flags(request: Request) -> list[str]:
    return ["--", *request.flags] if request.flags else []


def path(file: object) -> str:
    """A file as an argument, which must not look like an option."""
    return f"./{file}" if re.match("-.", str(file)) else str(file)


def is_this_node(request: Request) -> bool:
    return not (request.gpu or request.node or request.sysroot)


def address(db: "Catalog", engine: str, command: str = "") -> str:
    """Where a server that `command` started on this node listens."""
    from advisor.catalog.containers import Server

    ports = re.findall(r"--port[= ](\d+)", command)
    return f"http://localhost:{ports[-1] if ports else db.index(Server)[engine].port}"


def with_a_gpu(args: Sequence[str]) -> Step:
    """The same command again, for a machine that has no GPU."""
    if {"--node", "--sysroot"} & {word.partition("=")[0] for word in args}:
        return Step("save a new probe, on a node that has GPUs", ["probe", "--json"])
    what = "name your GPU in place of this example (`advisor list gpus` has the names)"
    return Step(what, [args[0], "--gpu", GPU, *args[1:]])


def after_refusal(codes: Iterable[str], args: Sequence[str]) -> Step:
    """There was nothing to plan for."""
    lists = {
        "unsupported-architecture": "gpus",
        "model-not-covered": "models",
        "engine-not-covered": "releases",
    }
    for code in codes:
        if code in lists:
            return Step("see what advisor covers", ["list", lists[code]])
        if code == "no-gpu" and args[0] == "selfcheck":
            what = (
                "run selfcheck on the node that has the GPUs. Here you can only rehearse on an imitated one"
            )
            return Step(what, ["rehearse", "--model", MODEL, "--gpu", GPU])
        if code == "no-gpu":
            return with_a_gpu(args)
    return Step("see what this process can use", ["probe", "--verbose"])


def script_for(request: Request, model: str) -> Step:
    """Its name is one that no file has, since a pasted command must replace nothing."""
    names = (f"serve-{model}{f'-{number}' * (number > 1)}.sh" for number in itertools.count(1))
    file = next(name for name in names if not Path(name).exists())
    words = [*target(request, plan=True), "--format", "shell", "--output", file, *own_flags(request)]
    return Step("save the whole launch as a script", ["export", *words])
