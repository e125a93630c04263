"""vLLM's recipes. Each is a menu; for each GPU we read its default variant, strategy and features."""

from collections.abc import Iterator

from advisor.catalog.recipes import RecipeGpu
from advisor.launch.formats.content import Content
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import implied, listed, variables
from advisor.launch.text.process import Arg, Setup
from advisor.launch.text.text import Text

NAME = "a vLLM recipe"
WRITABLE = False
# Each strategy's flags, by the number of nodes. Of those that a recipe offers, the first is the default.
_TP, _EP, _DP = "--tensor-parallel-size {size}", "--enable-expert-parallel", "--data-parallel-size {size}"
_STRATEGIES = {
    1: {"single_node_tp": _TP, "single_node_tep": f"{_EP} {_TP}", "single_node_dep": f"{_EP} {_DP}"},
    2: {
        "multi_node_tp": f"{_TP} --nnodes 2 --node-rank 0",
        "multi_node_dep": f"{_EP} --data-parallel-hybrid-lb {_DP} --data-parallel-size-local {{local}}",
        "multi_node_tep": f"{_EP} {_TP} --nnodes 2 --node-rank 0",
    },
}


def matches(content: Content) -> bool:
    return bool(content.root["model"]["model_id"])


def read(search: ReadContext, content: Content) -> None:
    root = content.root
    stated = root["meta"]["hardware"]
    if len(root["variants"].pairs) > 1 or root["compatible_strategies"].items[1:]:
        search.note("recipe-default-only", root["variants"].label or root["model"].label)
    for gpu in search.db.all(RecipeGpu):
        if stated[gpu.name].string == "unsupported" or not (choice := _variant(root, gpu)):
            continue
        key, variant = choice
        nodes, strategy = _strategy(root, variant, gpu)
        site = stated[gpu.name].label or root["model"].label
        own = root["strategy_overrides"][strategy]
        before = [variant, variant["hardware_overrides"][gpu.name]]
        after = [own, *_generation_layers(root, variant, own, gpu), own["hardware_overrides"][gpu.name]]
        args = listed(root["model"]["base_args"]) + _extra(before)
        layout = _STRATEGIES[nodes][strategy].format(
            size=nodes * _size(strategy, variant, own, gpu), local=gpu.gpus
        )
        args += implied(site, *layout.split()) + _extra(after)
        args += _features(root, key, strategy, gpu)
        env = variables(
            root["model"]["base_env"],
            *(layer[name] for layer in before + after for name in ("env", "extra_env")),
        )
        setup = Setup(
            variant=strategy if key == "default" else f"{key} {strategy}",
            gpu=Text.of(gpu.name).written_as(site),
            gpus=Text.of(str(gpu.gpus)),
            offer="listed" if stated[gpu.name] else "allowed",
        )
        head = [*implied(site, "vllm", "serve"), Arg((variant["model_id"] or root["model"]["model_id"]).text)]
        follow_recipe(search, head + _last_uses(args), env, setup, _image(root, variant, gpu))


def _for(choices: YamlNode, gpu: RecipeGpu) -> YamlNode:
    """The most particular of the entries for a GPU, its generation and its vendor."""
    return choices[gpu.name] or choices[gpu.generation] or choices[gpu.vendor] or choices["default"]


def _variant(root: YamlNode, gpu: RecipeGpu) -> tuple[str, YamlNode] | None:
    """The default, or else the first that is for this GPU."""
    variants = {"default": root["variants"]["default"]} | root["variants"].pairs
    allowed = [
        (key, variant)
        for key, variant in variants.items()
        if gpu.name in ([each.string for each in variant["supported_hardware"].items] or [gpu.name])
    ]
    return next(iter(allowed), None)


def _strategy(root: YamlNode, variant: YamlNode, gpu: RecipeGpu) -> tuple[int, str]:
    """The number of nodes and the strategy. Weights that are too large for one node get two."""
    compatible = [each.string for each in root["compatible_strategies"].items]
    offered = [
        name for name in compatible if _for(root["strategy_hardware"][name], gpu).string != "unsupported"
    ]
    default = root["default_strategy"].string
    too_large = (variant["vram_minimum_gb"].number or 0) > gpu.gpus * gpu.memory_gb
    for nodes in (2, 1) if too_large else (1,):
        for name in (default, default.replace("single", "multi"), *_STRATEGIES[nodes]):
            if name in offered and name in _STRATEGIES[nodes]:
                return nodes, name
    return 1, "single_node_tp"


def _size(strategy: str, variant: YamlNode, own: YamlNode, gpu: RecipeGpu) -> int:
    if strategy != "single_node_tp":
        return gpu.gpus
    stated = (node.number or _for(node, gpu).number for node in (variant["tp"], own["tp"]))
    fits_one = (variant["vram_minimum_gb"].number or gpu.memory_gb + 1) <= gpu.memory_gb
    return min(next(filter(None, stated), 1 if fits_one else gpu.gpus), gpu.gpus)


def _generation_layers(root: YamlNode, variant: YamlNode, own: YamlNode, gpu: RecipeGpu) -> list[YamlNode]:
    """A strategy's block for the generation replaces both the recipe's and the variant's."""
    blocks = [layer["hardware_overrides"] for layer in (own, root, variant)]
    first, *others = (block[gpu.generation] or block[gpu.vendor] for block in blocks)
    return [first] if first else others


def _extra(layers: list[YamlNode]) -> list[Arg]:
    return [word for layer in layers for key in ("extra_args", "vllm_args") for word in listed(layer[key])]


def _features(root: YamlNode, variant: str, strategy: str, gpu: RecipeGpu) -> Iterator[Arg]:
    off = {
        each.string
        for each in root["opt_in_features"].items + root["hardware_opt_in_features"][gpu.name].items
    }
    for name, feature in root["features"].pairs.items():
        if name in off or not _allows(feature["strategies"], strategy):
            continue
        modes = {
            key: mode
            for key, mode in feature["modes"].pairs.items()
            if _allows(mode["variants"], variant) and _for(mode["hardware"], gpu).string != "unsupported"
        }
        wanted = (
            root["variants"][variant]["default_modes"][name].string,
            feature["default_mode"].string,
            *modes,
        )
        chosen = next((modes[key] for key in wanted if key in modes), feature)
        yield from listed(_for(chosen["hardware_overrides"], gpu)["args"] or chosen["args"])


def _allows(names: YamlNode, name: str) -> bool:
    return not names.items or any(each.string == name for each in names.items)


def _last_uses(args: list[Arg]) -> list[Arg]:
    """Of a flag that several layers give, only the last use stays."""
    uses: list[list[Arg]] = []
    for arg in args:
        if arg.text.startswith("--") or not uses:
            uses = [use for use in uses if use[0].text != arg.text] + [[]]
        uses[-1].append(arg)
    return [arg for use in uses for arg in use]


def _image(root: YamlNode, variant: YamlNode, gpu: RecipeGpu) -> Text | None:
    """A plain string is NVIDIA's image, except in a block for one GPU."""
    if exact := variant["hardware_overrides"][gpu.name]["docker_image"].text:
        return exact
    for images in (variant["docker_image"], root["model"]["docker_image"]):
        image = images[gpu.vendor] or (images if gpu.vendor == "nvidia" else images[gpu.vendor])
        if text := image.text or image["cu130"].text or image["cu129"].text:
            return text
    return None
