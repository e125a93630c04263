"""A script that starts the launch with `docker run`."""

import csv
import io

from advisor.export.container import HUB_CACHE, HUB_TOKEN, Container
from advisor.export.exported import SHEBANG, Exported, header
from advisor.recommend.advice import Advice
from advisor.render.shell import one_per_line, options, quote


def docker(advice: Advice, container: Container) -> Exported:
    access = container.access
    (program, *start), flags = (
        (*container.launch.entry, container.launch.model),
        options(container.launch.args),
    )
    settings = [
        ["exec", "docker", "run", "--rm"],
        *([["--gpus", str(container.gpus)]] if access.driver else []),
        *(["--device", device] for device in access.devices),
        *(["--group-add", group] for group in access.groups),
        *(["--cap-add", capability] for capability in access.capabilities),
        *([["--security-opt", "seccomp=unconfined"]] if access.unconfined else []),
        ["--ipc", "host"],
        ["--publish", container.published_port],
        *(["--mount", _mount(path)] for path in container.mounts),
    ]
    launch = [
        ["--env", HUB_TOKEN],
        *(["--env", f"{name}={value}"] for name, value in advice.env.items()),
        ["--entrypoint", program],
        [container.image],
        start,
        *flags,
    ]
    cache = ["--volume", f'"${{HF_HOME:-$HOME/.cache/huggingface}}:{HUB_CACHE}"']
    command = one_per_line([*_quoted(settings), cache, *_quoted(launch), ['"$@"']])
    top = header(advice, *container.notes, "Arguments to this script are passed on to the engine.")
    return Exported(f"{SHEBANG}{top}\n{command}\n", executable=True)


def _quoted(groups: list[list[str]]) -> list[list[str]]:
    return [[quote(word) for word in group] for group in groups]


def _mount(path: str) -> str:
    """--mount takes a CSV record, and so any path; --volume cannot take one with a colon."""
    record = io.StringIO()
    csv.writer(record).writerow(["type=bind", f"source={path}", f"target={path}", "readonly"])
    return record.getvalue().removesuffix("\r\n")
