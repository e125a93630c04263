"""What the site of vLLM's recipes lets a user pick for one GPU."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from advisor.catalog.recipes import RecipeGpu, RecipeStrategy
from advisor.catalog.store import Catalog
from advisor.launch.text.nodes import YamlNode

_FOR_BLACKWELL = ("nvfp4", "fp4")  # the precisions of variants that are offered for nothing else


class Choice(NamedTuple):
    name: str
    variant: str
    strategy: RecipeStrategy
    nodes: int
    features: list[YamlNode]  # those that are on. Of one that has modes, the mode


def choices(db: Catalog, root: YamlNode, gpu: RecipeGpu) -> Iterator[Choice]:
    """Each variant with each strategy, and with each feature's mode in turn. The default comes first."""
    variants = {"default": root["variants"]["default"]} | root["variants"].pairs
    for key, variant in variants.items():
        for strategy, nodes in _strategies(db, root, variant, gpu) if _is_for(variant, gpu) else ():
            for picked, features in _features(root, key, strategy.name, gpu):
                name = f"{'' if key == 'default' else key} {strategy.name} {picked}".strip()
                yield Choice(name, key, strategy, nodes, features)


def keyed(entries: YamlNode, gpu: RecipeGpu) -> YamlNode:
    """The most particular of the entries for a GPU, its generation and its vendor."""
    return entries[gpu.name] or entries[gpu.generation] or entries[gpu.vendor] or entries["default"]


def _allows(names: YamlNode, name: str) -> bool:
    return not names.items or any(each.string == name for each in names.items)


def _is_for(variant: YamlNode, gpu: RecipeGpu) -> bool:
    needs = variant["precision_hardware"]
    implied = "blackwell" if not needs and variant["precision"].string in _FOR_BLACKWELL else ""
    return (
        _allows(variant["supported_hardware"], gpu.name)
        and needs["brand"].string.lower() in ("", gpu.vendor)
        and (needs["generation"].string or implied) in ("", gpu.generation)
    )


def _strategies(
    db: Catalog, root: YamlNode, variant: YamlNode, gpu: RecipeGpu
) -> list[tuple[RecipeStrategy, int]]:
    """Each with its number of nodes. Weights that are too large for one node get two, if the recipe can."""
    known, default = db.index(RecipeStrategy), root["default_strategy"].string
    compatible = [each.string for each in root["compatible_strategies"].items]
    offered = []
    for name in dict.fromkeys((default, default.replace("single", "multi"), *known)):
        gate = keyed(root["strategy_hardware"][name], gpu).string
        if name in known and (gate != "unsupported" if gate else name in compatible):
            nodes = max(-(-_fewest_gpus(root, name, gpu) // gpu.gpus), 1 + known[name].multi_node)
            offered += [(known[name], nodes)] if known[name].multi_node or nodes == 1 else []
    offered.sort(key=lambda each: each[0].multi_node)
    too_large = (variant["vram_minimum_gb"].number or 0) > gpu.gpus * gpu.memory_gb
    spread = [each for each in offered if each[0].multi_node and too_large]
    return spread or offered or [(known["single_node_tp"], 1)]


def _fewest_gpus(root: YamlNode, strategy: str, gpu: RecipeGpu) -> int:
    stated = root["strategy_min_gpus"]
    return max(each.number or each[strategy].number or 0 for each in (stated, stated[gpu.name]))


def _features(
    root: YamlNode, variant: str, strategy: str, gpu: RecipeGpu
) -> Iterator[tuple[str, list[YamlNode]]]:
    """The defaults, and then with one more feature or another mode, which is named."""
    lists = root["opt_in_features"].items, root["hardware_opt_in_features"][gpu.name].items
    off = {each.string for each in itertools.chain(*lists)}
    modes = {
        name: _modes(feature, root["variants"][variant]["default_modes"][name].string, variant, gpu)
        for name, feature in root["features"].pairs.items()
        if _allows(feature["strategies"], strategy)
    }
    usual = {name: next(iter(each.values())) for name, each in modes.items() if name not in off}
    yield "", list(usual.values())
    for name, each in modes.items():
        for key, mode in list(each.items())[name in usual :]:
            on = usual | {name: mode}
            yield f"{name}={key}" if key else name, [on[other] for other in modes if other in on]


def _modes(feature: YamlNode, preferred: str, variant: str, gpu: RecipeGpu) -> dict[str, YamlNode]:
    """The default first. A feature without modes is its own only one."""
    allowed = {
        key: mode
        for key, mode in feature["modes"].pairs.items()
        if _allows(mode["variants"], variant) and keyed(mode["hardware"], gpu).string != "unsupported"
    }
    order = (preferred, feature["default_mode"].string, *allowed)
    return {key: allowed[key] for key in order if key in allowed} or {"": feature}
