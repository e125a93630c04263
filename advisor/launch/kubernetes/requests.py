"""What Kubernetes makes of a container before any engine runs: its GPUs, and the types of its values."""

import os
import re

from advisor.catalog.notices import notice
from advisor.launch.model import GpuRequest, at
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode

# Their pods get just what the file asks for. An operator's resource may be given GPUs from elsewhere.
_PLAIN = ("Pod", "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "CronJob", "LeaderWorkerSet")
_ORDINARY = r"cpu|memory|ephemeral-storage|hugepages-.*|rdma/.*"


def gpu_request(search: ReadContext, container: YamlNode) -> GpuRequest | None:
    """None where that is not plain to see."""
    resources, levels = container["resources"], list(container.lineage())
    asked = resources["requests"].pairs | resources["limits"].pairs
    devices = {
        key: node for key, node in asked.items() if node.string != "0" and not re.fullmatch(_ORDINARY, key)
    }
    if gpu := next((key for key in devices if key.endswith("/gpu")), None):
        return GpuRequest(gpu, devices[gpu].label.span())
    pod = levels[2] if len(levels) > 2 else container
    is_whole = container["image"] and any(level["kind"].string in _PLAIN for level in levels)
    if not is_whole or resources["claims"] or any(re.search("gpu|mig", key) for key in devices):
        return None
    from_host = (volume["hostPath"]["path"].string for volume in pod["volumes"].items)
    overlaid = any(os.path.lexists(f"{search.outside.folder}/kustomization.{end}") for end in ("yaml", "yml"))
    other_ways = (
        devices,
        overlaid,
        container["securityContext"]["privileged"].truth,
        pod["runtimeClassName"],
        any(re.match(r"/dev(/?$|/(kfd|dri|nvidia))", path) for path in from_host),
        any(
            re.search("(?i)gpu|cdi", key)
            for level in levels
            for key in level["metadata"]["annotations"].pairs
        ),
    )
    return GpuRequest(None, (resources or container).label.span(), doubtful=any(other_ways))


def report_non_strings(search: ReadContext, container: YamlNode) -> None:
    """A chart may quote its values, so only a whole resource is judged."""
    if not any(level["apiVersion"] for level in container.lineage()):
        return
    values = (item["value"] for item in container["env"].items)
    for node in (*container["command"].items, *container["args"].items, *values):
        is_number = node.node and node.node.tag.endswith((":int", ":float")) and ":" not in node.string
        if is_number or node.truth is not None or node.pairs or node.is_list:
            kind = "a number" if is_number else "true or false" if node.string else "a list or a mapping"
            search.findings.append(
                at((node.text or node.label).span(), notice(search.db, "pod-needs-strings", kind=kind))
            )
