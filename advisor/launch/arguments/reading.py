"""Reads a launch as the engine does."""

import re
from dataclasses import replace

from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Inventory
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.launch.arguments.command import Command, parse_command
from advisor.launch.arguments.flags import read_flags, report_stray
from advisor.launch.arguments.given import ArgumentValue, ParsedArguments
from advisor.launch.arguments.reporter import Reporter
from advisor.launch.arguments.uses import Use
from advisor.launch.arguments.variables import read_variables
from advisor.launch.model import Launch, Word

__all__ = ["ArgumentValue", "ParsedArguments", "read_launch"]


def read_launch(db: Catalog, launch: Launch, inventory: Inventory) -> ParsedArguments:
    """What the launch sets, under the inventory's names, and whatever will not work as written."""
    engine = engine_named(db, launch.engine)
    out = Reporter(db, engine, inventory)
    command = parse_command(engine, inventory, launch)
    read_flags(out, launch, command)
    read_variables(out, launch)
    flag = inventory.canonical(engine.model_flag)
    last = command.uses[-1] if command.uses else None
    open_end = command.uses.pop() if last and last.word.is_callers and not last.values else None
    positional, resolved = _positional_model(out, launch, command)
    if open_end and (positional or flag in out.given):
        out.report("arguments-taken-as-empty", None, replace(open_end.word, span=launch.span))
    elif open_end:  # the caller has to give the model, and so may give anything
        resolved = False
    if positional and (flag not in out.given or not _on_command_line(command, flag)):
        out.given[flag] = ArgumentValue(positional.text, positional.known, positional.span)
    model = out.given.get(flag)
    unread = command.config_problem is not None and command.config_problem[0] != "joined"
    return ParsedArguments(
        model=model.value if model and model.known and isinstance(model.value, str) else None,
        given=out.given,
        unknown=out.unknown,
        meant=frozenset(out.meant),
        wrapper=out.wrapper,
        complete=resolved and not unread,
        findings=tuple(_without_hopeless_repair(finding, command) for finding in out.findings),
    )


def _without_hopeless_repair(finding: Finding, command: Command) -> Finding:
    """No edit of the command line saves a launch from a refused word in its --config file."""
    place = finding.file, finding.line
    in_file = any(use.in_file and (use.word.file, use.word.line) == place for use in command.uses)
    return replace(finding, repair={}) if in_file and finding.serious else finding


def _on_command_line(command: Command, flag: str) -> bool:
    return any(use.name == flag and not use.in_file for use in command.uses)


def _positional_model(out: Reporter, launch: Launch, command: Command) -> tuple[Word | None, bool]:
    """The word that is the model, and whether every other word is accounted for."""
    entry = out.engine.entry_point(launch.entry)
    place = entry.positional_model
    # `vllm serve` turns --model into the positional word, after which there is no room for another.
    taken = place == "anywhere" and bool(entry.command) and _on_command_line(command, out.engine.model_flag)
    model = None
    resolved = True
    before = None
    for use in command.uses:
        # The parser would take '--flag value', as one word, for the model, which then fails to load.
        free = model is None and not (use.in_file or taken or use.word.text.startswith("--"))
        if use.kind == "unresolved":
            if free and use.start == 0 and place != "nowhere" and not use.values and _one_word(use.word):
                model = use.word
            else:
                resolved = False
        elif use.kind == "bare" and free and (place == "anywhere" or (place == "first" and use.start == 0)):
            model = use.word
        elif use.kind == "bare" and not launch.wrapped and not _may_belong(before):
            report_stray(out, use, before)
        before = use
    return model, resolved


def _one_word(word: Word) -> bool:
    """An unquoted `$MODEL` is taken for one word, and `$ARGS` is not."""
    return not word.splits or (
        bool(re.search(r"(?i)model|ckpt|checkpoint|path|dir", word.text))
        and not re.search(r"(?i)args|flags|opt", word.text)
    )


def _may_belong(before: Use | None) -> bool:
    """Whether the words before it may end in a flag that we cannot see."""
    return before is not None and any(word.splits for word in before.values)
