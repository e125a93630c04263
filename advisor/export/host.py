"""Formats for an engine that is already installed: an env file, a script and its own --config file."""

import contextlib
import json
import re

from advisor.catalog.containers import Server
from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Spec, release_inventory
from advisor.catalog.store import Catalog
from advisor.export.exported import SHEBANG, Exported, header
from advisor.export.yaml_text import dump
from advisor.recommend.advice import Advice
from advisor.render.shell import assignments, invocation, one_per_line, options, quote

# Docker keeps quotes and bash needs them for anything else, so no spelling of other values suits both.
PORTABLE_VALUE = r"[A-Za-z0-9_.,:/+=@%-]*"


def env(db: Catalog, advice: Advice) -> Exported:
    portable = {name: value for name, value in advice.env.items() if re.fullmatch(PORTABLE_VALUE, value)}
    left_out = assignments({name: value for name, value in advice.env.items() if name not in portable})
    flags = " ".join(group[0] for group in options(advice.args))
    notes = [
        "For docker --env-file, systemd's EnvironmentFile, compose, dotenv or `set -a; . FILE`.",
        "An env file cannot carry flags. The launch needs all of these too:",
        *(f"  {' '.join(map(quote, group))}" for group in invocation(advice)),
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
    return Exported(header(advice, *notes) + lines, messages=tuple(messages))


def shell(db: Catalog, advice: Advice) -> Exported:
    exports = "".join(f"export {assignment}\n" for assignment in assignments(advice.env))
    command = one_per_line([quote(word) for word in group] for group in invocation(advice))
    top = header(advice, "Arguments to this script are passed on to the engine.")
    return Exported(f'{SHEBANG}{top}\n{exports}exec {command} \\\n  "$@"\n', executable=True)


def config(db: Catalog, advice: Advice) -> Exported:
    settings: dict[str, object] = {
        db.index(Server)[advice.target.engine].config_model_key: advice.target.model
    }
    kept_out = _command_line_only(db, advice)
    for flag, *words in (group for group in options(advice.args) if group[0] not in kept_out):
        values = [_typed(word) for word in words]
        settings[flag.removeprefix("--")] = values[0] if len(values) == 1 else values or True
    # `sglang serve` looks for the model on its command line before it opens the file.
    start = " ".join(map(quote, [*advice.entry, advice.target.model, "--config", "FILE.yaml", *kept_out]))
    notes = ["Start it with a space after --config; with `=` the file is never read:", f"  {start}"]
    messages = [f"A config file cannot carry {flag}. Give it on the command line." for flag in kept_out]
    if variables := assignments(advice.env):
        notes += ["A config file cannot carry variables. The launch needs these too:", *_indented(variables)]
        messages.append(f"A config file cannot carry {', '.join(advice.env)}. Use `--format env` for them.")
    return Exported(header(advice, *notes) + dump(settings), messages=tuple(messages))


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
