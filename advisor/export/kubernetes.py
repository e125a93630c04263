"""A Deployment, or a LeaderWorkerSet for a server that spans nodes, and a Service in front of it.

No pod is larger than a node. A pod has no memory limit, because loading the weights can take more than it
requests, and no node selector. `HF_TOKEN` comes from the key `token` of the optional Secret `hf-token`. The
cluster needs the LeaderWorkerSet controller for several nodes, and a namespace under the baseline Pod
Security level refuses the `hostPath` volumes and AMD's security settings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.catalog.layouts import figure
from advisor.deployment.addresses import HEAD, NODE, START_UP_S, Unfilled, router_command
from advisor.deployment.model import Member
from advisor.export.container import HUB_CACHE, HUB_TOKEN, Containers
from advisor.export.exported import Exported, header, resources
from advisor.export.yaml_text import dump, literal, present
from advisor.recommend.advice import Advice

NODE_CACHE = "/var/cache/huggingface"
TOKEN_SECRET = "hf-token"
PROBE_PERIOD_S = 30
NAME = "app.kubernetes.io/name"
PART = "app.kubernetes.io/component"


def kubernetes(advice: Advice, containers: Containers) -> Exported:
    # A pod has a network of its own, and only the GPUs that it is given.
    containers = replace(containers, isolated=True)
    deployment = advice.deployment
    groups = dict(_groups(containers, deployment.members))
    documents = [each for name, ranks in groups.items() for each in _documents(containers, name, ranks)]
    sides = [
        (ranks[0], containers.service_name(name))
        for name, ranks in groups.items()
        if ranks[0].role != "serve"
    ]
    documents += _router(containers, sides) if sides else []
    notes = [
        "If the cluster has several kinds of GPU, add a nodeSelector for this one.",
        f"Downloads are kept in {NODE_CACHE} on the node.",
        f"For a gated model, put your token under `token` in a Secret named {TOKEN_SECRET}.",
        *["The checkpoint folder must be at the same path on the node."] * bool(containers.mounts),
        *["The cluster needs the LeaderWorkerSet controller."] * (deployment.layout.nodes > 1),
        *["For RDMA between the pods, add your cluster's RDMA resource to their limits."] * containers.joined,
        *[f"Send your requests to the Service {containers.name_of('router')}."] * bool(sides),
    ]
    return Exported(header(advice, *notes) + dump(*documents))


def _groups(containers: Containers, members: Sequence[Member]) -> Iterator[tuple[str, list[Member]]]:
    """The router must be able to name each prefill and decode server, so those are not replicas of one."""
    for head in (each for each in members if each.node_rank == 0):
        name, ranks = containers.name_of(head.role), [each for each in members if each.role == head.role]
        if head.role == "serve":
            yield name, ranks
        else:
            single = [replace(each, replicas=1) for each in ranks]
            yield from ((f"{name}-{number}", single) for number in range(head.replicas))


def _documents(containers: Containers, name: str, ranks: Sequence[Member]) -> Iterator[dict[str, object]]:
    head, labels = ranks[0], {NAME: name}
    metadata = {"name": name, "labels": labels}

    def template(member: Member, labels: dict[str, str]) -> dict[str, object]:
        return {"metadata": {"labels": labels}, "spec": _pod(containers, member)}

    if len(ranks) > 1:
        workers, labels = {**labels, PART: "worker"}, {**labels, PART: "leader"}
        group = {
            "size": len(ranks),
            "restartPolicy": "RecreateGroupOnPodRestart",
            "leaderTemplate": template(head, labels),
            "workerTemplate": template(ranks[1], workers),
        }
        kind = {"apiVersion": "leaderworkerset.x-k8s.io/v1", "kind": "LeaderWorkerSet"}
        yield {
            **kind,
            "metadata": metadata,
            "spec": {"replicas": head.replicas, "leaderWorkerTemplate": group},
        }
    else:
        # An extra pod would wait for the GPUs that the others hold.
        rolling = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
        strategy = rolling if head.replicas > 1 else {"type": "Recreate"}
        yield _deployment(metadata, labels, _pod(containers, head), head.replicas, strategy)
    # A LeaderWorkerSet makes a headless Service of its own name.
    yield _service({**metadata, "name": containers.service_name(name)}, labels, _ports(head))


def _router(containers: Containers, sides: Sequence[tuple[Member, str]]) -> Iterator[dict[str, object]]:
    name, router = containers.name_of("router"), containers.router
    labels, port = {NAME: name}, containers.advice.deployment.router_port
    program, *args = router_command(router, "0.0.0.0", port, sides)
    cpus, memory = (int(figure(containers.db, each)) for each in ("router-cpus", "router-gib"))
    container = {
        "name": "router",
        "image": router.image,
        "command": [program],
        "args": args,
        "ports": [{"name": "http", "containerPort": port}],
        "resources": {"requests": {"cpu": cpus, "memory": f"{memory}Gi"}},
        "readinessProbe": {"httpGet": {"path": router.ready_path, "port": "http"}},
    }
    metadata, pod = {"name": name, "labels": labels}, {"enableServiceLinks": False, "containers": [container]}
    yield _deployment(metadata, labels, pod, 1, {"type": "RollingUpdate"})
    yield _service(metadata, labels, {"http": port})


def _deployment(
    metadata: object, labels: dict[str, str], pod: object, replicas: int, strategy: object
) -> dict[str, object]:
    spec = {
        "replicas": replicas,
        "strategy": strategy,
        "progressDeadlineSeconds": START_UP_S,
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": pod},
    }
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec}


def _service(metadata: object, labels: dict[str, str], ports: dict[str, object]) -> dict[str, object]:
    spec = {"selector": labels, "ports": [{"name": name, "port": port} for name, port in ports.items()]}
    return {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec}


def _ports(member: Member) -> dict[str, object]:
    return present({"http": member.port, "bootstrap": member.bootstrap_port})


def _pod(containers: Containers, member: Member) -> dict[str, object]:
    paths = {f"checkpoint-{number}": path for number, path in enumerate(containers.mounts)}
    caches = {"hub-cache": (NODE_CACHE, HUB_CACHE)}
    caches |= {name: (f"/var/cache/{name}", path) for name, path in containers.compile_cache.items()}
    mounts = [
        {"name": "shm", "mountPath": "/dev/shm"},
        *({"name": name, "mountPath": inside} for name, (_, inside) in caches.items()),
        *({"name": name, "mountPath": path, "readOnly": True} for name, path in paths.items()),
    ]
    return {
        # A Service named after the engine would set VLLM_PORT or SGLANG_PORT to a URL, and both read theirs.
        "enableServiceLinks": False,
        "containers": [{**_engine(containers, member), "volumeMounts": mounts}],
        "volumes": [
            {"name": "shm", "emptyDir": {"medium": "Memory"}},
            *(
                {"name": name, "hostPath": {"path": outside, "type": "DirectoryOrCreate"}}
                for name, (outside, _) in caches.items()
            ),
            *({"name": name, "hostPath": {"path": path}} for name, path in paths.items()),
        ],
    }


def _engine(containers: Containers, member: Member) -> dict[str, object]:
    access, server, launch = containers.access, containers.server, containers.launch(member)
    token = {"secretKeyRef": {"name": TOKEN_SECRET, "key": "token", "optional": True}}
    probe = {
        "httpGet": {"path": server.health_path, "port": "http"},
        "periodSeconds": PROBE_PERIOD_S,
        "timeoutSeconds": server.health_timeout_s,
    }
    serving = {
        "ports": [{"name": name, "containerPort": port} for name, port in _ports(member).items()],
        "startupProbe": {**probe, "failureThreshold": START_UP_S // PROBE_PERIOD_S},
        "readinessProbe": probe,
        "livenessProbe": {**probe, "failureThreshold": 10},
    }
    security = {
        "capabilities": containers.capabilities and {"add": containers.capabilities},
        "seccompProfile": access.unconfined and {"type": "Unconfined"},
    }
    args = [_word(word) for word in (launch.model, *launch.args)]
    if member.node_rank:  # one template serves every worker
        args[args.index("--node-rank") + 1] = "$(LWS_WORKER_INDEX)"
    cpus, memory = resources(containers.db, containers.advice, member)
    return present(
        {
            "name": containers.advice.target.engine,
            "image": containers.image,
            "command": launch.entry,
            "args": args,
            "env": [
                *[{"name": HUB_TOKEN, "valueFrom": token}] * (HUB_TOKEN not in launch.env),
                *({"name": name, **_value(value)} for name, value in launch.env.items()),
            ],
            "resources": {
                "requests": {"cpu": cpus, "memory": f"{memory}Gi"},
                "limits": {access.kubernetes_resource: member.gpus},
            },
            "securityContext": present(security),
            **(serving if member.node_rank == 0 else {}),
        }
    )


def _word(word: str) -> str:
    return word.replace(HEAD, "$(LWS_LEADER_ADDRESS)") if isinstance(word, Unfilled) else literal(word)


def _value(word: str) -> dict[str, object]:
    if isinstance(word, Unfilled) and word == NODE:
        return {"valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}}
    return {"value": _word(word)}
