"""The user's own flags and variables, which a plan is made around."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from advisor.catalog.conditions import Value
from advisor.catalog.dialects import SettingNames
from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Inventory
from advisor.catalog.store import Catalog
from advisor.errors import InputError
from advisor.findings import Finding
from advisor.launch.arguments.spelling import spell
from advisor.rules.arithmetic import count
from advisor.support.records import record
from advisor.target.request import Request

# These differ between the nodes of one server, so one value cannot serve the whole plan.
JOINING = frozenset(
    {"nodes", "node_rank", "headless", "local_data_parallel", "start_rank", "data_parallel_rank"}
)
_OPTIONS = {
    **{name: name for name in ("tp", "context", "data_parallel", "pipeline_parallel", "expert_parallel")},
    "attention_data_parallel": "dp_attention",
    "decode_context_parallel": "context_parallel",
    "prefill_context_parallel": "prefill_context_parallel",
}


@record
class OwnFlags:
    settings: Mapping[str, Value] = field(default_factory=dict)
    objects: Mapping[str, Any] = field(default_factory=dict)  # JSON flags, to which the plan may add keys
    # What is not a setting stays as it was typed.
    env: Mapping[str, str] = field(default_factory=dict)
    args: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()

    def spell(self, names: SettingNames, settings: Mapping[str, Value]) -> tuple[dict[str, str], list[str]]:
        """The variables and the arguments of a launch that has `settings`, and these too."""
        valued = {name: value for name, value in settings.items() if not _stays_as_typed(names, name)}
        env, args = spell(names.inventory, {**self.objects, **names.write(valued)})
        return {**env, **self.env}, [*args, *self.args]


def read_own_flags(db: Catalog, inventory: Inventory, model: str, words: Sequence[str]) -> OwnFlags:
    """`words` are any NAME=VALUE, and then flags."""
    if not words:
        return OwnFlags()
    # Most plans have no such words, and start quicker without the parser.
    from advisor.launch.arguments.command import parse_command
    from advisor.launch.arguments.reading import read_launch
    from advisor.launch.arguments.settings import stated
    from advisor.launch.model import Launch, Word

    leading = list(itertools.takewhile(lambda word: re.match(r"[A-Za-z_]\w*=", word), words))
    env = dict(word.split("=", 1) for word in leading)
    engine, names = engine_named(db, inventory.engine), SettingNames(db, inventory)
    args = tuple(map(Word, (model, *words[len(leading) :])))
    variables = {name: Word(value) for name, value in env.items()}
    launch = Launch(engine.name, args, variables, engine.entry_points[0].name)
    reading = read_launch(db, launch, inventory)
    if reading.model != model:
        raise InputError("Name the model with --model, and not among the flags after --.")
    settings = stated(names, launch, reading).values
    if joining := JOINING & settings.keys():
        name = names.name(min(joining))
        raise InputError(f"Leave {name} out. advisor writes each node's flags itself when you pass --nodes.")

    objects = {
        name: given.value
        for name, given in reading.given.items()
        if "." not in name and isinstance(given.value, dict)
    }
    spellings = (names.spellings[name] for name in settings if not _stays_as_typed(names, name))
    respelled = {*objects, *(inventory.canonical(each.name) for each in itertools.chain(*spellings))}
    uses = [use for use in parse_command(engine, inventory, launch).uses if not use.in_file]
    taken = {0, *(index for use in uses if use.name in respelled for index in range(use.start, use.stop))}
    return OwnFlags(
        settings,
        objects,
        {name: value for name, value in env.items() if name not in respelled},
        tuple(word.text for index, word in enumerate(args) if index not in taken),
        reading.findings,
    )


def as_options(request: Request, own: OwnFlags) -> tuple[Request, OwnFlags]:
    """A flag that does what an option does is taken as that option, so that the layout follows it."""
    settings = {**own.settings}
    options: dict[str, Any] = {
        option: settings.pop(name) for name, option in _OPTIONS.items() if count(own.settings, name)
    }
    if settings.pop("dp_attention", None):
        options["dp_attention"] = options.pop("data_parallel", 1)
    if drafts := count(settings, "speculative_tokens") or count(settings, "dspark_block"):
        options["draft_tokens"] = drafts
    return replace(request, **options), replace(own, settings=settings)


def _stays_as_typed(names: SettingNames, name: str) -> bool:
    return name in names.settings and names.settings[name].stays_as_typed
