"""What the resource around a container says of it: its role, its nodes and its GPUs."""

from collections.abc import Iterator

from advisor.catalog.gpus import gpu_mentioned, gpu_named
from advisor.catalog.store import Catalog
from advisor.launch.model import Role
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.process import Setup
from advisor.launch.text.text import Text

ROLES: dict[str, Role] = {"prefill": "prefill", "decode": "decode"}


def surroundings(db: Catalog, container: YamlNode) -> Setup:
    levels = list(container.lineage())
    limits = next(filter(None, (level["resources"]["limits"] for level in levels)), container["limits"])
    gpus = (node for key, node in limits.pairs.items() if key.rpartition("/")[2] == "gpu")
    # `subComponentType`, `type` and `multinode` are Dynamo's.
    roles = (level[key].string for level in levels for key in ("subComponentType", "type"))
    return Setup(
        role=next((ROLES[name] for name in roles if name in ROLES), None),
        nodes=next(filter(None, (level["multinode"]["nodeCount"].number for level in levels)), None),
        gpu=next(filter(None, (selected_gpu(db, level) for level in levels)), None),
        gpus=next((node.text for node in gpus), None),
    )


def selected_gpu(db: Catalog, pod: YamlNode) -> Text | None:
    """The GPU product to which a node selector or a required affinity ties the pod, if it is just one."""
    return one_gpu(db, list(_required_values(pod)))


def one_gpu(db: Catalog, values: list[YamlNode]) -> Text | None:
    """The product that these label values name, as `NVIDIA-H200` and `BM.GPU.H200.8` do, if they agree."""
    named = ((gpu_named(db, node.string) or gpu_mentioned(db, node.string), node) for node in values)
    products = {gpu.name: node for gpu, node in named if gpu}
    return next(
        (Text.of(name).written_as(node.text) for name, node in products.items() if len(products) == 1), None
    )


def _required_values(pod: YamlNode) -> Iterator[YamlNode]:
    labels = [(key, [value]) for key, value in pod["nodeSelector"].pairs.items()]
    required = pod["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]
    for term in (required["nodeSelectorTerms"] or pod["nodeSelectorTerms"]).items:
        matches = (each for each in term["matchExpressions"].items if each["operator"].string == "In")
        labels += [(each["key"].string, each["values"].items) for each in matches]
    for key, values in labels:
        if any(word in key.lower() for word in ("gpu", "accelerator", "instance-type")):
            yield from values
