"""Formats for an engine that is already installed: an env file, a script and its own --config file.

`env` holds only the variables, for `docker --env-file`, systemd, Compose or `set -a; . FILE`. Docker keeps
quotes as part of a value and bash needs them, so a value that would need quotes is left out and named.

`config` holds only the flags, for `vllm serve MODEL --config FILE` or SGLang's equal. Its header has the
flags that it cannot carry. Neither format can hold prefill and decode servers.

`shell` holds the whole launch. For one server it passes further flags on. For several it stops them all
when one stops, and you run it on each node with `NODE_RANK` and the addresses that its header names.
"""

import contextlib
import json
import re

from advisor.catalog.containers import Server
from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Spec, release_inventory
from advisor.catalog.store import Catalog
from advisor.deployment.addresses import Unfilled
from advisor.deployment.model import Member
from advisor.errors import InputError
from advisor.export.exported import SHEBANG, Exported, header
from advisor.export.scripts import group_notes, group_script, on_host, router_line, router_notes
from advisor.export.yaml_text import dump
from advisor.recommend.advice import Advice
from advisor.render.shell import assignments, invocation, one_per_line, options, quote

# Docker keeps quotes and bash needs them for anything else, so no spelling of other values suits both.
PORTABLE_VALUE = r"[A-Za-z0-9_.,:/+=@%-]*"


def _other_processes(advice: Advice, kind: str) -> list[str]:
    """What to tell the user of a file that holds one process's settings, if such a file will do."""
    deployment, notes = advice.deployment, []
    if deployment.router:
        raise InputError(
            f"{kind} holds one server's settings, but prefill and decode servers differ. "
            "Use --format shell, sbatch, docker, compose or kubernetes."
        )
    if deployment.servers > 1:
        notes.append(f"This is one of {deployment.servers} servers. Give each its own GPUs and its own port.")
    if deployment.layout.nodes > 1:
        notes.append("Set HEAD to the address of node 0. Each node ends its command with its own flags:")
        notes += (
            f"  node {each.node_rank}: {' '.join(map(quote, _joining(advice, each)))}"
            for each in deployment.members
        )
    return notes


def _joining(advice: Advice, member: Member) -> list[str]:
    """The flags that differ by node, or that hold an address."""
    everyone = [options(each.args) for each in advice.deployment.members]
    own = (
        group
        for group in options(member.args)
        if isinstance(group[-1], Unfilled) or not all(group in groups for groups in everyone)
    )
    return [word for group in own for word in group]


def env(db: Catalog, advice: Advice) -> Exported:
    others = _other_processes(advice, "An env file")
    portable = {name: value for name, value in advice.env.items() if re.fullmatch(PORTABLE_VALUE, value)}
    left_out = assignments({name: value for name, value in advice.env.items() if name not in portable})
    flags = " ".join(group[0] for group in options(advice.args))
    notes = [
        "For docker --env-file, systemd's EnvironmentFile, compose, dotenv or `set -a; . FILE`.",
        "An env file cannot carry flags. The launch needs all of these too:",
        *(f"  {' '.join(map(quote, group))}" for group in invocation(advice.deployment.members[0])),
    ]
    messages = [
        f"An env file cannot carry these flags: {flags}. The comment at its top has the whole command."
    ]
    if left_out:
        notes += [
            "Set these yourself, since readers of env files differ on their quoting:",
            *_indented(left_out),
        ]
        messages.append(f"An env file cannot carry these values, so set them yourself: {' '.join(left_out)}")
    if not advice.env:
        notes.append("This launch needs no variables.")
    lines = "".join(f"{name}={value}\n" for name, value in portable.items())
    return Exported(header(advice, *notes, *others) + lines, messages=(*messages, *others))


def shell(db: Catalog, advice: Advice) -> Exported:
    if len((deployment := advice.deployment).processes) > 1:
        script = group_script(deployment, lambda each: on_host(db, advice, each), router_line(deployment))
        top = header(advice, *group_notes(deployment), *router_notes(db, advice))
        return Exported(f"{SHEBANG}{top}\n{script}", executable=True)
    exports = "".join(f"export {assignment}\n" for assignment in assignments(advice.env))
    command = one_per_line(
        [quote(word) for word in group] for group in invocation(advice.deployment.members[0])
    )
    top = header(advice, "Arguments to this script are passed on to the engine.")
    return Exported(f'{SHEBANG}{top}\n{exports}exec {command} \\\n  "$@"\n', executable=True)


def config(db: Catalog, advice: Advice) -> Exported:
    others = _other_processes(advice, "A config file")
    settings: dict[str, object] = {
        db.index(Server)[advice.target.engine].config_model_key: advice.target.model
    }
    kept_out = _command_line_only(db, advice)
    left_out = {*kept_out, *_joining(advice, advice.deployment.members[0])}
    for flag, *words in (group for group in options(advice.args) if group[0] not in left_out):
        values = [_typed(word) for word in words]
        settings[flag.removeprefix("--")] = values[0] if len(values) == 1 else values or True
    # `sglang serve` looks for the model on its command line before it opens the file.
    start = " ".join(map(quote, [*advice.entry, advice.target.model, "--config", "FILE.yaml", *kept_out]))
    notes = ["Start it with a space after --config; with `=` the file is never read:", f"  {start}"]
    messages = [f"A config file cannot carry {flag}. Give it on the command line." for flag in kept_out]
    if variables := assignments(advice.env):
        notes += ["A config file cannot carry variables. The launch needs these too:", *_indented(variables)]
        messages.append(f"A config file cannot carry {', '.join(advice.env)}. Use `--format env` for them.")
    return Exported(header(advice, *notes, *others) + dump(settings), messages=(*messages, *others))


def _command_line_only(db: Catalog, advice: Advice) -> list[str]:
    target = advice.target
    if not engine_named(db, target.engine).config_refuses_negatable:
        return []
    inventory = release_inventory(db, target.engine, target.release)
    return [flag for flag, *_ in options(advice.args) if (inventory.spec(flag) or Spec()).negations]


def _typed(word: str) -> object:
    """A number or a map where the engine will turn that back into the same argument; else the word."""
    with contextlib.suppress(ValueError):
        value = json.loads(word)
        if isinstance(value, dict) or (type(value) in (int, float) and str(value) == word):
            return value
    return word


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
