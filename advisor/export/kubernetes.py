"""A Deployment of the launch, and a Service in front of it."""

from advisor.export.container import HUB_CACHE, HUB_TOKEN, START_UP_S, Container
from advisor.export.exported import Exported, header
from advisor.export.yaml_text import dump, literal, present
from advisor.recommend.advice import Advice

NODE_CACHE = "/var/cache/huggingface"
TOKEN_SECRET = "hf-token"
PROBE_PERIOD_S = 30


def kubernetes(advice: Advice, container: Container) -> Exported:
    labels = {"app.kubernetes.io/name": container.name}
    metadata = {"name": container.name, "labels": labels}
    deployment = {
        "replicas": 1,
        "strategy": {"type": "Recreate"},  # a second pod would wait for the GPUs that the first one holds
        "progressDeadlineSeconds": START_UP_S,
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": _pod(container)},
    }
    service = {"selector": labels, "ports": [{"name": "http", "port": container.server.port}]}
    top = header(
        advice,
        "If the cluster has several kinds of GPU, add a nodeSelector for this one.",
        f"Downloads are kept in {NODE_CACHE} on the node.",
        f"For a gated model, put your token under `token` in a Secret named {TOKEN_SECRET}.",
        *(["The checkpoint folder must be at the same path on the node."] if container.mounts else []),
    )
    return Exported(
        top
        + dump(
            {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": deployment},
            {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": service},
        )
    )


def _pod(container: Container) -> dict[str, object]:
    paths = {f"checkpoint-{number}": path for number, path in enumerate(container.mounts)}
    mounts = [
        {"name": "shm", "mountPath": "/dev/shm"},
        {"name": "hub-cache", "mountPath": HUB_CACHE},
        *({"name": name, "mountPath": path, "readOnly": True} for name, path in paths.items()),
    ]
    return {
        # A Service named after the engine would set VLLM_PORT or SGLANG_PORT to a URL, and both read theirs.
        "enableServiceLinks": False,
        "containers": [{**_engine(container), "volumeMounts": mounts}],
        "volumes": [
            {"name": "shm", "emptyDir": {"medium": "Memory"}},
            {"name": "hub-cache", "hostPath": {"path": NODE_CACHE, "type": "DirectoryOrCreate"}},
            *({"name": name, "hostPath": {"path": path}} for name, path in paths.items()),
        ],
    }


def _engine(container: Container) -> dict[str, object]:
    access, server, launch = container.access, container.server, container.launch
    token = {"secretKeyRef": {"name": TOKEN_SECRET, "key": "token", "optional": True}}
    probe = {
        "httpGet": {"path": server.health_path, "port": "http"},
        "periodSeconds": PROBE_PERIOD_S,
        "timeoutSeconds": server.health_timeout_s,
    }
    security = {
        "capabilities": access.capabilities and {"add": access.capabilities},
        "seccompProfile": access.unconfined and {"type": "Unconfined"},
    }
    return present(
        {
            "name": container.engine,
            "image": container.image,
            "command": launch.entry,
            "args": [literal(word) for word in (launch.model, *launch.args)],
            "env": [
                {"name": HUB_TOKEN, "valueFrom": token},
                *({"name": name, "value": literal(value)} for name, value in launch.env.items()),
            ],
            "ports": [{"name": "http", "containerPort": server.port}],
            "resources": {"limits": {access.kubernetes_resource: container.gpus}},
            "securityContext": present(security),
            "startupProbe": {**probe, "failureThreshold": START_UP_S // PROBE_PERIOD_S},
            "readinessProbe": probe,
            "livenessProbe": {**probe, "failureThreshold": 10},
        }
    )
