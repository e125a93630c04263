"""Helm values for llm-d's modelservice chart.

`prefill` and `decode` are each a launch. The chart's own default values are not merged in.
"""

import re

from advisor.catalog.recipes import RecipeTool
from advisor.launch.formats.content import Content
from advisor.launch.kubernetes.containers import follow, process_of
from advisor.launch.kubernetes.surroundings import ROLES, one_gpu, selected_gpu
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import implied, model_of
from advisor.launch.text.process import Arg, Setup, Variable
from advisor.launch.text.text import Text

NAME = "a values file of llm-d-modelservice"
WRITABLE = False
# The variable that the chart sets for each size under `parallelism`.
_SIZES = {"tensor": "TP_SIZE", "data": "DP_SIZE", "dataLocal": "DP_SIZE_LOCAL"}


def matches(content: Content) -> bool:
    root = content.root
    return bool(root["modelArtifacts"]) and any(root[role]["containers"].items for role in ROLES)


def read(search: ReadContext, content: Content) -> None:
    root = content.with_values({".Values.modelArtifacts.name": content.root["modelArtifacts"]["name"].text})
    created = [
        name for name in ROLES if root[name]["containers"].items and root[name]["create"].truth is not False
    ]
    running = [name for name in created if root[name]["replicas"].string != "0"] or created
    for name in running:
        with search.within(Setup(ROLES[name] if running[1:] else None)):
            _read_workload(search, root[name], root["modelArtifacts"])


def _read_workload(search: ReadContext, workload: YamlNode, model: YamlNode) -> None:
    sizes, nodes = _sizes(workload["parallelism"])
    given = {variable: Variable(sizes[key]) for key, variable in _SIZES.items()}
    given |= {"LWS_GROUP_SIZE": Variable(Text.of(str(nodes))), "LWS_WORKER_INDEX": Variable(Text.of("0"))}
    gpu = one_gpu(search.db, workload["acceleratorTypes"]["labelValues"].items)
    setup = Setup(
        nodes=nodes,
        gpu=gpu or selected_gpu(search.db, workload["extraConfig"]),
        model_names=(model_of(model["uri"].text), model["name"].text),
    )
    tool = search.db.index(RecipeTool)["modelservice"]
    for container in workload["containers"].items:
        process = process_of(search, container, {}, given)
        with search.within(setup):
            follow(search, container, process, _command(tool, container, model, sizes))


def _sizes(stated: YamlNode) -> tuple[dict[str, Text], int]:
    """Each size, with those that the chart works out from the others, and the number of nodes."""
    data, local, workers = (stated[key].number for key in ("data", "dataLocal", "workers"))
    data = data or (local or 1) * (workers or 1 if local else 1)
    local = local or data // (workers or 1) or 1
    sizes = {"tensor": stated["tensor"].number or 1, "data": data, "dataLocal": local}
    texts = {
        key: Text.of(str(size)).written_as(stated[key].text or stated.label) for key, size in sizes.items()
    }
    return texts, workers or data // local or 1


def _command(tool: RecipeTool, container: YamlNode, model: YamlNode, sizes: dict[str, Text]) -> list[Arg]:
    """What the chart puts before the container's own arguments."""
    how, uri = container["modelCommand"], model["uri"].text
    if how.string == "custom" or container["command"].items:
        return []
    if how.string != "vllmServe" and not re.search("vllm|llm-d-(cuda|rocm)", container["image"].string):
        return []
    args = implied(how.label or container.label, *tool.words["start"].split())
    args += [Arg(model_of(uri))] if uri.text.startswith("hf:") else implied(uri, "/model-cache")
    for key, name in tool.values.items():
        args += [*implied(sizes[key], name), Arg(sizes[key])] if sizes[key].text != "1" else []
    return args
