"""Kubernetes manifests, with the resources of Dynamo, LeaderWorkerSet, KServe, OME and KubeRay.

Any container in any resource is read, with `$(NAME)`, its limits and the ConfigMaps of the same file. A
node selector or a required affinity that names one product gives the GPU. The flags by which an operator
joins nodes are not judged.

An LLMInferenceService is taken to use KServe's own preset. An InferenceService needs its serving runtime in
the same file. `--fix` changes neither.
"""

from advisor.launch.formats import ray_serve
from advisor.launch.formats.content import Content
from advisor.launch.kubernetes import groups, kserve
from advisor.launch.kubernetes.containers import Maps, containers, follow_all
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.artefacts import SCRIPT_SUFFIXES
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import implied
from advisor.launch.text.process import Arg, Setup

NAME = "a Kubernetes manifest"
WRITABLE = True  # unless an operator writes the command


def matches(content: Content) -> bool:
    return any(document["kind"] or any(containers(document)) for document in content.documents)


def read(search: ReadContext, content: Content) -> None:
    resources = [item for document in content.documents for item in document["items"].items or [document]]
    maps, runtimes = {}, {}
    used = {resource["spec"]["predictor"]["model"]["runtime"].string for resource in resources} - {""}
    for resource in resources:
        kind, name = resource["kind"].string, resource["metadata"]["name"].string
        kserve.refuse_misspelt(search, resource, used)
        if kind == "ConfigMap":
            maps[name] = resource["data"].pairs
            search.written |= {key: node.text for key, node in resource["data"].pairs.items()}
        elif kind == "Secret":
            search.secrets.update(
                node.string.strip() for key in ("data", "stringData") for node in resource[key].pairs.values()
            )
        elif kind.endswith("ServingRuntime") and name in used:
            runtimes[name] = resource
    for resource in resources:
        if resource not in runtimes.values():
            first, replicas = len(search.found), resource["spec"]["replicas"].number or 1
            _read_resource(search, resource, runtimes, maps)
            search.place(first, beside=frozenset(range(first)), host=None, devices=None, replicas=replicas)
    if not search.found and not any(any(containers(resource)) for resource in resources):
        _read_scripts(search, maps)


def _read_scripts(search: ReadContext, maps: Maps) -> None:
    """The scripts of ConfigMaps whose pods are in another file."""
    for key, node in (pair for data in maps.values() for pair in data.items()):
        if key.lower().endswith(SCRIPT_SUFFIXES) or node.string.startswith("#!") or "." not in key:
            follow_recipe(search, [*implied(node.label, "bash", "-c"), Arg(node.text)], {}, Setup())


def _read_resource(
    search: ReadContext, resource: YamlNode, runtimes: dict[str, YamlNode], maps: Maps
) -> None:
    kind, spec = resource["kind"].string, resource["spec"]
    if spec["leaderWorkerTemplate"]:
        groups.read_leader_worker_set(search, resource, maps)
    elif resource["apiVersion"].string.startswith("ome.io/"):
        for component in spec.pairs.values():
            groups.read_ome(search, component, maps)
    elif kind == "LLMInferenceService":
        kserve.read_llm_service(search, resource, maps)
    elif kind == "InferenceService":
        kserve.read_service(search, resource, runtimes, maps)
    elif spec["serveConfigV2"]:
        ray_serve.read_embedded(search, spec["serveConfigV2"])
    else:
        follow_all(search, resource, maps)
