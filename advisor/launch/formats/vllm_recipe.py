"""vLLM's recipes. Each is a menu of GPUs, variants, strategies and features.

The defaults are judged for the given GPU, or else for each that the recipe lists. As on the recipes' site,
weights too large for one node get two. `--every-choice` also judges each variant and strategy that the site
offers, with one opt-in feature at a time. It leaves out `pd_cluster` and the KV offload options.
"""

from collections.abc import Iterator

from advisor.catalog.gpus import gpu_named
from advisor.catalog.recipes import RecipeGpu
from advisor.launch.formats.content import Content
from advisor.launch.formats.vllm_menu import Choice, choices, keyed
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import implied, listed, variables
from advisor.launch.text.process import Arg, Setup
from advisor.launch.text.text import Text

NAME = "a vLLM recipe"
WRITABLE = False


def matches(content: Content) -> bool:
    return bool(content.root["model"]["model_id"])


def read(search: ReadContext, content: Content) -> None:
    root = content.root
    stated = root["meta"]["hardware"]
    more = root["compatible_strategies"].items[1:] or root["opt_in_features"].items
    if search.menu_for is None and (more or len(root["variants"].pairs) > 1):
        search.note("recipe-default-only", root["variants"].label or root["model"].label)
    for gpu in search.db.all(RecipeGpu):
        product = gpu_named(search.db, gpu.name)
        whole = product and product.arch == search.menu_for if search.menu_for else stated[gpu.name]
        for choice in choices(search.db, root, gpu) if stated[gpu.name].string != "unsupported" else ():
            _read_choice(search, root, gpu, choice)
            if search.menu_for is None or not whole:
                break


def _read_choice(search: ReadContext, root: YamlNode, gpu: RecipeGpu, choice: Choice) -> None:
    variant, own = root["variants"][choice.variant], root["strategy_overrides"][choice.strategy.name]
    stated = root["meta"]["hardware"][gpu.name]
    site = stated.label or root["model"].label
    before = [variant, variant["hardware_overrides"][gpu.name]]
    after = [own, *_generation_layers(root, variant, own, gpu), own["hardware_overrides"][gpu.name]]
    size = _size(choice.strategy.name, variant, own, gpu)
    layout = choice.strategy.words.format(gpus=gpu.gpus, nodes=choice.nodes, total=choice.nodes * size)
    args = (
        listed(root["model"]["base_args"]) + _extra(before) + implied(site, *layout.split()) + _extra(after)
    )
    args += _feature_args(choice, gpu)
    env = variables(
        root["model"]["base_env"], *(layer[name] for layer in before + after for name in ("env", "extra_env"))
    )
    setup = Setup(
        variant=choice.name,
        gpu=Text.of(gpu.name).written_as(site),
        gpus=Text.of(str(gpu.gpus)),
        offer="listed" if stated else "allowed",
    )
    head = [*implied(site, "vllm", "serve"), Arg((variant["model_id"] or root["model"]["model_id"]).text)]
    follow_recipe(search, head + _last_uses(args), env, setup, _image(root, variant, gpu))


def _size(strategy: str, variant: YamlNode, own: YamlNode, gpu: RecipeGpu) -> int:
    if strategy != "single_node_tp":
        return gpu.gpus
    stated = (node.number or keyed(node, gpu).number for node in (variant["tp"], own["tp"]))
    fits_one = (variant["vram_minimum_gb"].number or gpu.memory_gb + 1) <= gpu.memory_gb
    return min(next(filter(None, stated), 1 if fits_one else gpu.gpus), gpu.gpus)


def _generation_layers(root: YamlNode, variant: YamlNode, own: YamlNode, gpu: RecipeGpu) -> list[YamlNode]:
    """A strategy's block for the generation replaces both the recipe's and the variant's."""
    blocks = [layer["hardware_overrides"] for layer in (own, root, variant)]
    first, *others = (block[gpu.generation] or block[gpu.vendor] for block in blocks)
    return [first] if first else others


def _extra(layers: list[YamlNode]) -> list[Arg]:
    return [word for layer in layers for key in ("extra_args", "vllm_args") for word in listed(layer[key])]


def _feature_args(choice: Choice, gpu: RecipeGpu) -> Iterator[Arg]:
    for feature in choice.features:
        yield from listed(keyed(feature["hardware_overrides"], gpu)["args"] or feature["args"])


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
