"""A Compose file with the launch as its one service."""

from advisor.export.container import HUB_CACHE, HUB_TOKEN, START_UP_S, Container
from advisor.export.exported import Exported, header
from advisor.export.yaml_text import dump, literal, present
from advisor.recommend.advice import Advice


def compose(advice: Advice, container: Container) -> Exported:
    access, server, launch = container.access, container.server, container.launch
    gpus = {"driver": access.driver, "count": container.gpus, "capabilities": ["gpu"]}
    mounts = [
        {"type": "bind", "source": path, "target": path, "read_only": True}
        for path in map(literal, container.mounts)
    ]
    # Every engine's image has Python; not every one has curl.
    url = f"http://localhost:{server.port}{server.health_path}"
    probe = f'from urllib.request import *; build_opener(ProxyHandler({{}})).open("{url}")'
    service = {
        "image": container.image,
        "entrypoint": launch.entry,
        "command": [literal(word) for word in (launch.model, *launch.args)],
        "environment": {HUB_TOKEN: None, **{name: literal(value) for name, value in launch.env.items()}},
        "deploy": access.driver and {"resources": {"reservations": {"devices": [gpus]}}},
        "devices": access.devices,
        "group_add": access.groups,
        "cap_add": access.capabilities,
        "security_opt": access.unconfined and ["seccomp=unconfined"],
        "ipc": "host",
        "ports": [container.published_port],
        "volumes": [*mounts, f"${{HF_HOME:-~/.cache/huggingface}}:{HUB_CACHE}"],
        "healthcheck": {
            "test": ["CMD", "python3", "-c", probe],
            "interval": "30s",
            "timeout": f"{server.health_timeout_s}s",
            "start_period": f"{START_UP_S}s",
        },
    }
    return Exported(header(advice, *container.notes) + dump({"services": {container.name: present(service)}}))
