"""A Compose file with a service for each process.

With several nodes, start the profile `node0` on node 0, and so on.
"""

import re
from collections import Counter

from advisor.deployment.addresses import START_UP_S, Unfilled
from advisor.deployment.model import Member
from advisor.export.container import HUB_TOKEN, Containers, hub_volumes
from advisor.export.exported import Exported, header
from advisor.export.yaml_text import dump, literal, present
from advisor.recommend.advice import Advice
from advisor.render.deployment import about_addresses


def compose(advice: Advice, containers: Containers) -> Exported:
    deployment, services, seen = advice.deployment, {}, Counter[str]()
    for process in deployment.processes:
        name = containers.name_of(process.role)
        service = _service(containers, process)
        if deployment.nodes_used > 1:
            service["profiles"] = [f"node{process.node}"]
        services[f"{name}-{seen[name]}" if len(deployment.processes) > 1 else name] = service
        seen[name] += 1
    if deployment.router:
        services[containers.name_of("router")] = _router(containers)
    notes = list(containers.notes)
    if deployment.nodes_used > 1:
        notes.append("On node 0, run `docker compose --profile node0 up`, and likewise on the other nodes.")
    notes += about_addresses(deployment)
    document = present({"services": services, "volumes": {name: {} for name in containers.compile_cache}})
    return Exported(header(advice, *notes) + dump(document))


def _service(containers: Containers, process: Member) -> dict[str, object]:
    access, server, launch = containers.access, containers.server, containers.launch(process)
    which = {"device_ids": list(map(str, process.devices))} if process.devices else {"count": process.gpus}
    gpus = {"driver": access.driver, **which, "capabilities": ["gpu"]}
    mounts = [
        {"type": "bind", "source": path, "target": path, "read_only": True}
        for path in map(literal, containers.mounts)
    ]
    # Every engine's image has Python; not every one has curl.
    url = f"http://localhost:{process.port}{server.health_path}"
    probe = f'from urllib.request import *; build_opener(ProxyHandler({{}})).open("{url}")'
    health = {
        "test": ["CMD", "python3", "-c", probe],
        "interval": "30s",
        "timeout": f"{server.health_timeout_s}s",
        "start_period": f"{START_UP_S}s",
    }
    compiled = [f"{name}:{path}" for name, path in containers.compile_cache.items()]
    service = {
        "image": containers.image,
        "entrypoint": launch.entry,
        "command": [_word(word) for word in (launch.model, *launch.args)],
        "environment": {HUB_TOKEN: None, **{name: _word(value) for name, value in launch.env.items()}},
        "deploy": access.driver and {"resources": {"reservations": {"devices": [gpus]}}},
        "devices": access.devices,
        "group_add": access.groups,
        "cap_add": containers.capabilities,
        "security_opt": access.unconfined and ["seccomp=unconfined"],
        "ipc": "host",
        "network_mode": containers.joined and "host",
        "ulimits": containers.joined and {"memlock": -1},
        "ports": not containers.joined and [containers.published(process)],
        "volumes": [*mounts, *hub_volumes("~"), *compiled],
        "healthcheck": process.node_rank == 0 and health,
    }
    return present(service)


def _router(containers: Containers) -> dict[str, object]:
    """It waits for the servers by itself."""
    deployment = containers.advice.deployment
    service = {
        "image": containers.router.image,
        "entrypoint": deployment.router[:1],
        "command": list(map(_word, deployment.router[1:])),
        "network_mode": "host",
        "profiles": deployment.nodes_used > 1 and ["node0"],
    }
    return present(service)


def _word(word: str) -> str:
    return re.sub(r"\$(\w+)", r"${\1:?is not set}", word) if isinstance(word, Unfilled) else literal(word)
