"""Cuts a checkpoint's config.json down to a few layers of one rank.

It keeps the fewest layers that hold one of each kind. Heads, widths and the number of experts select
kernels, so they stay as a rank has them. A launch that may not fit keeps all its layers, so that the engine
judges its real size.
"""

import copy
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from advisor.catalog.miniatures import ConfigCut, MiniatureRule
from advisor.rehearse.results import Change
from advisor.support.records import record

Config = dict[str, Any]
CONFIG = "config.json"
# Under expert parallelism a rank's router still scores every expert, which one GPU alone cannot imitate.
# This is the smallest count that every family's routing takes.
FEW_EXPERTS = 32


class NoMiniatureError(Exception):
    """The message says why this launch cannot be rehearsed on these GPUs."""


@record
class Cut:
    """How far to cut. Each number is that of the ranks which the real launch divides that part over."""

    all_layers: bool = False
    attention_ranks: int = 1
    dense_ranks: int = 1
    expert_ranks: int = 1
    whole_experts: bool = False  # expert parallelism: the ranks divide the experts, and not their width
    least_heads: int = 0


@record
class Miniature:
    files: Mapping[str, Config]  # by name
    changed: tuple[Change, ...]
    absorbed: tuple[str, ...]  # the keys of the launch's overrides that are now part of `config`

    @property
    def config(self) -> Config:
        return self.files[CONFIG]


def shrink(
    rule: MiniatureRule, files: Mapping[str, Mapping[str, Any]], overrides: Config, cut: Cut
) -> Miniature:
    """`overrides` are the launch's own changes to the config. Those of other keys are left to the engine."""
    editors = {
        name: _shrunk(_Editor(name, files[name], overrides if name == CONFIG else {}), keys, rule.layers, cut)
        for name, keys in {CONFIG: rule, **rule.other_configs}.items()
        if name in files
    }
    absorbed = tuple(dict.fromkeys(editors[CONFIG].absorbed))
    others = list(editors)[1:]
    if absorbed and others:
        raise NoMiniatureError(
            f"The launch overrides {absorbed[0]}, which the miniature sets in {others[0]}. Run with --on cpu."
        )
    reasons: dict[str, list[str]] = {}
    for reason, keys in (note for editor in editors.values() for note in editor.notes):
        reasons.setdefault(reason, []).extend(keys)
    return Miniature(
        {name: editor.config for name, editor in editors.items()}
        | {name: {} for name in rule.empty_files if others},
        tuple(Change(", ".join(dict.fromkeys(keys)), reason) for reason, keys in reasons.items()),
        absorbed,
    )


def _shrunk(editor: "_Editor", rule: ConfigCut, kept: int, cut: Cut) -> "_Editor":
    editor.config.pop("auto_map", None)  # it names the checkpoint's own code, which the miniature lacks
    layers = editor.get(rule.layer_count)
    if not isinstance(layers, int):
        raise NoMiniatureError(f"The checkpoint's {editor.file} has no {rule.layer_count}.")
    # Overrides of these become the config's own.
    editor.edit([rule.layer_count, *rule.expert_counts], lambda same: same)
    if layers > kept and not cut.all_layers:
        _cut_layers(editor, rule, layers, kept)
        editor.note(f"The miniature has {kept} of the {layers} layers, with at least one of each kind.")

    _divide_heads(editor, rule, cut)
    editor.divide(rule.repeated_heads, cut.attention_ranks, repeated=True)
    editor.divide(rule.dense_widths, cut.dense_ranks)
    editor.divide(() if cut.whole_experts else rule.expert_widths, cut.expert_ranks)
    editor.note("These are the sizes of one rank. The vocabulary is not divided.")
    if cut.whole_experts:
        editor.edit(rule.expert_counts, lambda count: min(count, FEW_EXPERTS))
        editor.note(
            f"{FEW_EXPERTS} whole experts stand for one rank's share, so other routing kernels may run."
        )

    for key, size in rule.tables.items():
        editor.edit([key], lambda _, size=size: size)
    editor.edit(rule.vocabulary_sizes, lambda _: editor.get("vocab_size"))
    editor.note("The look-up tables are small, so the memory that the real ones need is not exercised.")
    return editor


def _divide_heads(editor: "_Editor", rule: ConfigCut, cut: Cut) -> None:
    ranks = cut.attention_ranks
    if cut.least_heads and (heads := editor.get(rule.heads[0])) < cut.least_heads * ranks:
        ranks = max(heads // cut.least_heads, 1)
    editor.divide(rule.heads, ranks)
    if ranks != cut.attention_ranks:
        reason = (
            f"The miniature has {heads // ranks} heads, because the engine pads a rank's "
            f"{heads // cut.attention_ranks} for its attention kernel, and would not pad them on one GPU."
        )
        editor.note(reason, rule.heads)


def _cut_layers(editor: "_Editor", rule: ConfigCut, layers: int, kept: int) -> None:
    editor.edit([rule.layer_count], lambda _: kept)
    editor.edit(rule.per_layer, lambda old: old if isinstance(old, int) else old[:kept] + old[layers:])
    editor.edit(rule.layer_numbers, lambda old: [number for number in old if number < kept])
    editor.edit(rule.last_layers, lambda old: [max(number - layers + kept, 0) for number in old])
    for key, value in rule.pattern.items():
        editor.edit([key], lambda _, value=value: value)
    for part in (editor.config, editor.text)[: 1 + (editor.text is not editor.config)]:
        if "quantization_config" in part:
            part["quantization_config"] = _renumbered(part["quantization_config"], layers, kept)


def _renumbered(scheme: Any, layers: int, kept: int) -> Any:
    """A quantization scheme names modules by layer, and the draft's layers follow the model's last."""

    def number(item: Any) -> int:
        found = re.search(r"\blayers\.(\d+)", item) if isinstance(item, str) else None
        return int(found[1]) if found else 0

    if isinstance(scheme, list):
        return [_renumbered(item, layers, kept) for item in scheme if not kept <= number(item) < layers]
    if isinstance(scheme, dict):
        return {
            _renumbered(key, layers, kept): _renumbered(value, layers, kept)
            for key, value in scheme.items()
            if not kept <= number(key) < layers
        }
    if (old := number(scheme)) >= layers:
        return scheme.replace(f"layers.{old}", f"layers.{old - layers + kept}")
    return scheme


class _Editor:
    def __init__(self, file: str, config: Mapping[str, Any], overrides: Config) -> None:
        self.file, self.config, self.overrides = file, copy.deepcopy(dict(config)), overrides
        self.text: Config = self.config.get("text_config") or self.config
        self.notes: list[tuple[str, list[str]]] = []
        self.absorbed: list[str] = []
        self._edited: list[str] = []

    def get(self, key: str) -> Any:
        overrides = {} if {key, f"text_config.{key}"} & {*self.absorbed} else self.overrides
        places = (overrides.get("text_config"), overrides, self.text)
        return next((value for place in places if (value := _at(place, key)) is not None), None)

    def edit(self, keys: Iterable[str], change: Callable[..., Any]) -> None:
        for key in keys:
            old = self.get(key)
            try:
                if old is None:
                    continue
                new = change(old)
                parent, _, last = key.rpartition(".")
                (_at(self.text, parent) if parent else self.text)[last] = new
            except TypeError as error:
                raise NoMiniatureError(
                    f"{key} in the checkpoint's {self.file} has an unusual form."
                ) from error
            if key in self.config:  # some exports repeat the keys of text_config beside it
                self.config[key] = new
            self.absorbed += [name for name in (key, f"text_config.{key}") if _at(self.overrides, name)]
            self._edited += [key] if new != old else []

    def divide(self, keys: Iterable[str], ranks: int, repeated: bool = False) -> None:
        def share(total: int) -> int:
            if total % ranks and not (repeated and ranks % total == 0):
                raise NoMiniatureError(
                    f"{key} is {total}, which {ranks} ranks cannot share evenly, so no miniature has one "
                    "rank's shapes. Run with --on cpu to see what the engine makes of that."
                )
            return max(total // ranks, 1)

        for key in keys:
            self.edit([key], share)

    def note(self, reason: str, kept: Iterable[str] = ()) -> None:
        """List the keys that were edited since the last note and those that were `kept`, if there are any."""
        if keys := [*self._edited, *kept]:
            self.notes.append((reason, keys))
        self._edited = []


def _at(value: Any, key: str) -> Any:
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value
