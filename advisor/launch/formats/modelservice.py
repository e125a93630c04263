"""Helm values for llm-d's modelservice chart."""

from advisor.launch.formats.content import Content
from advisor.launch.kubernetes.containers import follow, process_of
from advisor.launch.kubernetes.surroundings import ROLES, one_gpu, selected_gpu
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import flag, implied, model_of
from advisor.launch.text.process import Arg, Setup, Variable
from advisor.launch.text.text import Text

NAME = "a values file of llm-d-modelservice"
WRITABLE = False
# Each size under `parallelism`, with its flag and the variable that the chart sets.
_SIZES = {
    "tensor": ("--tensor-parallel-size", "TP_SIZE"),
    "data": ("--data-parallel-size", "DP_SIZE"),
    "dataLocal": ("--data-parallel-size-local", "DP_SIZE_LOCAL"),
}


def matches(content: Content) -> bool:
    root = content.root
    return bool(root["modelArtifacts"]) and any(root[role]["containers"].items for role in ROLES)


def read(search: ReadContext, content: Content) -> None:
    root = content.root
    model = root["modelArtifacts"]
    created = [
        name for name in ROLES if root[name]["containers"].items and root[name]["create"].truth is not False
    ]
    running = [name for name in created if root[name]["replicas"].string != "0"] or created
    for name in running:
        workload = root[name]
        sizes = workload["parallelism"]
        nodes = sizes["workers"].number or (sizes["data"].number or 1) // (sizes["dataLocal"].number or 1)
        nodes = max(nodes, 1) if root["multinode"].truth else 1
        given = {variable: Variable(sizes[key].text or Text.of("1")) for key, (_, variable) in _SIZES.items()}
        given["LWS_GROUP_SIZE"] = Variable(Text.of(str(nodes)))
        gpu = one_gpu(search.db, workload["acceleratorTypes"]["labelValues"].items)
        setup = Setup(
            ROLES[name] if len(running) > 1 else None,
            nodes=nodes,
            gpu=gpu or selected_gpu(search.db, workload["extraConfig"]),
            model_names=(model_of(model["uri"].text), model["name"].text),
        )
        for container in workload["containers"].items:
            with search.within(setup):
                follow(
                    search,
                    container,
                    process_of(search, container, {}, given),
                    _command(container, model, sizes),
                )


def _command(container: YamlNode, model: YamlNode, sizes: YamlNode) -> list[Arg]:
    """What the chart puts before the container's own arguments."""
    how = container["modelCommand"]
    if how.string == "custom" or container["command"].items:
        return []
    image = container["image"].string
    if how.string != "vllmServe" and not any(name in image for name in ("vllm", "llm-d-cuda", "llm-d-rocm")):
        return []
    args = [*implied(how.label or container.label, "vllm", "serve"), Arg(model_of(model["uri"].text))]
    return args + [
        word
        for key, (name, _) in _SIZES.items()
        if (sizes[key].number or 1) > 1
        for word in flag(name, sizes[key])
    ]
