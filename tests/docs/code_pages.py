"""The reference pages that come from the code: its help texts, docstrings, constants and real output."""

import contextlib
import dataclasses
import importlib
import inspect
import json
import tempfile
import typing
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.main

from advisor import api, export
from advisor.catalog.checks import KernelAdapter
from advisor.catalog.containers import Image
from advisor.catalog.programs import OtherLauncher, Programs
from advisor.catalog.topics import in_words
from advisor.check import project
from advisor.cli import build_app
from advisor.launch.formats.order import formats
from advisor.probe import pastes
from advisor.rehearse.cpu.run import Cpu
from advisor.rehearse.subject import Runtime
from advisor.target.request import OPTIONS, flag
from advisor.verify.run import CHECKS
from tests.docs.markdown import code, docstring, page, remarks, table
from tests.rehearse.conftest import SyntheticEngine
from tests.released import observe
from tests.verify.proxy import listening
from tests.verify.stand_in import StandIn

LIMITS = {
    "Bytes in a file": "support.files.MAX_BYTES",
    "Characters in a script": "launch.shell.script.MAX_LENGTH",
    "Characters in one value of a script": "launch.text.context.MAX_VALUE",
    "Levels of nesting in a script": "launch.text.context.MAX_NESTING",
    "Steps to follow one input, about one a word": "launch.text.context.MAX_STEPS",
    "Launches in one input": "launch.text.context.MAX_LAUNCHES",
    "Jobs in a srt-slurm recipe": "launch.formats.srt_jobs.MAX_JOBS",
    "Levels of nesting in YAML": "support.documents.MAX_DEPTH",
    "Values in YAML, with aliases expanded": "support.documents.MAX_NODES",
    "Devices in a snapshot or a paste": "probe.report.MAX_DEVICES",
    "Bytes in a file for `fleet report`": "fleet.members.MAX_BYTES",
}
VERIFY_LIMITS = {
    "Tokens in a run without `--thorough`": "verify.plan.DEFAULT_BUDGET",
    "Tokens in a prompt without `--thorough`": "verify.plan.DEFAULT_LONGEST",
    "Bytes in a reply": "verify.connection.MAX_REPLY_BYTES",
    "Seconds to wait for a busy server before asking again": "verify.connection.LONGEST_WAIT_S",
}
# They run in tests/released/files, on synthetic nodes.
JSON_RUNS = {
    "recommend": f"recommend {observe.V41} --gpu mi355x --concurrency 8",
    "check": "check --gpu mi355x --engine-version 0.35.0 --fix renamed.sh",
    "selfcheck": f"{observe.SELFCHECK} --kernels builtin",
    "rehearse": f"rehearse {observe.V41} --gpu h200 --on cpu",
    "verify": "verify URL --gpu h200 --dry-run",
    "probe": "probe --node nodes/h100.json",
    "diagnose": "diagnose server.log",
    "fleet report": "fleet report nodes",
}
# Their keys are data, or are listed under another command.
NOT_ENTERED = {"env", "values", "fingerprints", "packages", "names", "recommendation"}


def commands(command=None, path="advisor"):
    command = command or typer.main.get_command(build_app())
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def option_row(command, option):
    usage, meaning = option.get_help_record(command.context_class(command))
    return [f"`{usage.removesuffix(' <list[str]>').removesuffix(' <str>')}`", meaning]


def commands_page():
    header = ["Option", "Meaning"]
    shared = {flag(name) for name, (option, _) in OPTIONS.items() if not option.plans}
    layout = {flag(name) for name in OPTIONS} - shared - {"--"} | {"flags"}
    groups = {"The target": shared, "The layout": layout}
    parts, rows = [], {}
    for path, command in commands():
        given = {option.opts[0]: option_row(command, option) for option in command.params}
        parts += [f"## {path}", command.help]
        for title, names in groups.items():
            if names <= given.keys():
                rows[title] = [given.pop(name) for name in list(given) if name in names]
                parts.append(
                    f"It takes the options for [{title.lower()}](#{title.lower().replace(' ', '-')})."
                )
        parts += [table(header, given.values())] if given else []
    for title, listed in rows.items():
        parts += [f"## {title}", table(header, listed)]
    places = {**project._TOP, **project._OVERRIDE}
    keys = [
        [
            f"`{key}`",
            project._TAKES[kind],
            *("yes" if key in each else "no" for each in (project._TOP, project._OVERRIDE)),
        ]
        for key, kind in places.items()
    ]
    keys.append([code(key for key in project._TARGET if f"--{key}" in shared), "as the option", "yes", "yes"])
    parts += ["## advisor.toml", table(["Key", "Takes", "At the top", "In an `[[override]]`"], keys)]
    return page("Commands", *parts)


def limits_table(limits):
    def value(name):
        module, _, constant = name.rpartition(".")
        return getattr(importlib.import_module(f"advisor.{module}"), constant)

    return table(["What", "At most"], [[what, f"{value(name):,.0f}"] for what, name in limits.items()])


def inputs_page(db):
    readers = sorted(formats(SimpleNamespace(may_be_yaml=True)), key=lambda each: not each.WRITABLE)
    parts = []
    for reader in readers:
        parts += [f"## {reader.NAME[0].upper()}{reader.NAME[1:]}", docstring(reader)]
        parts.append("`--fix` can correct it." if reader.WRITABLE else "")
    roles = defaultdict(list)
    for each in db.all(Programs):
        roles[each.role] += each.names
    return page(
        "What `check` reads",
        *parts,
        "## Programs around a launch",
        table(["Role", "Programs"], [[role, code(names)] for role, names in roles.items()]),
        f"These engines are not covered: {code(each.engine for each in db.all(OtherLauncher))}.",
        "## Edits",
        docstring("advisor.launch.rewrite.safety"),
        "## Secrets",
        docstring("advisor.support.secrets"),
        "## Limits",
        "Input beyond these is refused with exit status 2.",
        limits_table(LIMITS),
    )


def by_module(functions):
    """A section for each module, under the names of its functions."""
    names = defaultdict(list)
    for name, function in functions.items():
        names[function.__module__].append(name)
    return [part for module, each in names.items() for part in (f"## {code(each)}", docstring(module))]


def exports_page(db):
    images = [[in_words(db, each.when), f"`{each.image}`"] for each in db.all(Image)]
    return page(
        "Export formats",
        *by_module(export._ON_HOST | export._IN_CONTAINER),
        "## All containers",
        docstring("advisor.export.container"),
        table(["When", "Image"], images),
    )


def verify_page():
    return page(
        "What `verify` tests",
        "[The guide](diagnose.md#it-answers-badly) says how to run it, and "
        "[the figures](figures.md#verify) what it has met.",
        *by_module({name: check for name, (check, _) in CHECKS.items()}),
        "## The server",
        docstring("advisor.verify.identity"),
        docstring("advisor.verify.connection"),
        limits_table(VERIFY_LIMITS),
    )


def selfcheck_page(db):
    child = "advisor.selfcheck.child"
    roles = dict.fromkeys(role for each in db.all(KernelAdapter) for role in each.roles)
    sections = {
        code(roles): "checks",
        "`retrieval`, `top-k-reuse`": "retrieval",
        "`mono-precondition-*`": "preconditions",
        "`arguments`": "parsers",
        "Inputs": "inputs",
        "Times and memory": "bench",
    }
    return page(
        "What `selfcheck` tests",
        "[The guide](node.md#3-test-the-kernels) says how to run it. [Kernel adapters](adapters.md)\n"
        "lists the engines' kernels, and how far our call of each has been tried.",
        *(part for title, name in sections.items() for part in (f"## {title}", docstring(f"{child}.{name}"))),
        "## Verdicts",
        docstring("advisor.selfcheck.verdicts"),
        "## Built-in kernels",
        docstring("advisor.selfcheck.builtin"),
    )


def fields(kind):
    """The names, and then those that have a remark."""
    names, said = [each.name for each in dataclasses.fields(kind)], remarks(kind)
    remarked = "".join(f"\n- `{name}`: {said[name]}" for name in names if said[name])
    return f"Fields: {code(names)}.\n{remarked}".rstrip()


def probe_page():
    readers = dict.fromkeys(each.__module__ for each in pastes._READERS)
    return page(
        "Nodes and snapshots",
        "## A live node",
        docstring("advisor.probe.live.collect"),
        "## Snapshots",
        docstring("advisor.probe.snapshot"),
        fields(api.Node),
        f"Each of `gpus`: {docstring(api.Device)}",
        fields(api.Device),
        "## Recordings",
        docstring("advisor.probe.live.recording"),
        "## Pasted output",
        docstring(pastes),
        "\n".join(f"- {docstring(each)}" for each in readers),
    )


def api_page():
    public = {name: getattr(api, name) for name in api.__all__}
    parts = [docstring(api)]
    for name, function in public.items():
        if inspect.isfunction(function):
            given = [
                each.replace(annotation=each.empty)
                for each in inspect.signature(function).parameters.values()
            ]
            returns = typing.get_type_hints(function)["return"]
            result = " and ".join(each.__name__ for each in typing.get_args(returns) or [returns])
            parts += [
                f"## {name}",
                f"`{name}{inspect.Signature(given)}` returns {result}.",
                docstring(function),
            ]
    kinds = {name: kind for name, kind in public.items() if inspect.isclass(kind)}
    errors = [
        [f"`{name}`", code(base.__name__ for base in kind.__bases__), docstring(kind).partition("\n\n")[0]]
        for name, kind in kinds.items()
        if issubclass(kind, Exception)
    ]
    planning = [name for name in api.Plan.__annotations__ if name not in api.Target.__annotations__]
    parts += [
        "## Keywords",
        f"The target: {code(api.Target.__annotations__)}.",
        f"For `recommend` and `export` also: {code(planning)}.",
        "## Errors",
        table(["Error", "Is a", "Meaning"], errors),
        "## Results",
    ]
    for name, kind in kinds.items():
        if dataclasses.is_dataclass(kind):
            parts += [f"### {name}", docstring(kind), fields(kind)]
    return page("The Python API, `advisor.api`", *parts)


@contextlib.contextmanager
def stand_ins():
    """A folder for `observe.advisor`, and a server's URL. A rehearsal meets a synthetic engine."""
    with (
        tempfile.TemporaryDirectory() as folder,
        listening(StandIn()) as url,
        pytest.MonkeyPatch.context() as patch,
    ):
        scratch = observe.prepare(Path(folder))
        runtime = Runtime("vllm", "0.35.0", scratch / "python", scratch)
        patch.setattr("advisor.rehearse.run.find_runtime", lambda db, request, *rest: (runtime, request))
        patch.setattr(Cpu, "ask", lambda self, runtime, question: SyntheticEngine().ask(question))
        patch.delenv("OPENAI_API_KEY", raising=False)
        yield scratch, url


def json_page():
    parts = [
        "These are the keys that `--json` prints, and [the Python API](api.md#results) says what most\n"
        "of them hold. Where there is nothing to plan for, the object has only `schema` and `findings`."
    ]
    with stand_ins() as (scratch, url):
        for command, line in JSON_RUNS.items():
            document = json.loads(observe.advisor(f"{line.replace('URL', url)} --json", scratch)[1])
            keys, places = defaultdict(dict), defaultdict(list)
            for path, value in observe.walk(document):
                if isinstance(value, dict) and value and NOT_ENTERED.isdisjoint(path.split(".")):
                    keys[path or "."] |= value
            for path, found in keys.items():
                places[code(found)].append(path)
            rows = [[code(at), found] for found, at in places.items()]
            parts += [f"## {command}", table(["In", "Keys"], rows)]
    return page("JSON", *parts)
