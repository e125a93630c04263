"""A script that starts the deployment with `docker run`.

It passes further flags on, except `--port`, which you give to `advisor export`.
"""

import csv
import io

from advisor.deployment.model import Member
from advisor.export.container import HUB_TOKEN, Containers, hub_volumes
from advisor.export.exported import SHEBANG, Exported, header
from advisor.export.scripts import group_notes, group_script
from advisor.recommend.advice import Advice
from advisor.render.shell import one_per_line, options, quote

# Docker forwards only the port that was published, so a server on another would be out of reach.
SAME_PORT = """if [[ " $* " == *" --port"* ]]; then
  echo "This script publishes port {port}. For another, export again with: -- --port NUMBER" >&2
  exit 2
fi
"""


def docker(advice: Advice, containers: Containers) -> Exported:
    deployment = advice.deployment
    if len(deployment.processes) > 1:
        top = header(advice, *containers.notes, *group_notes(deployment))
        script = group_script(deployment, lambda each: _run(containers, each), _run_router(containers))
        return Exported(f"{SHEBANG}{top}\n{script}", executable=True)
    (process,) = deployment.processes
    top = header(advice, *containers.notes, "Arguments to this script are passed on to the engine.")
    guard = SAME_PORT.format(port=process.port)
    return Exported(f'{SHEBANG}{top}\n{guard}exec {_run(containers, process)} \\\n  "$@"\n', executable=True)


def _run(containers: Containers, process: Member) -> str:
    access, launch = containers.access, containers.launch(process)
    program, *start = (*launch.entry, launch.model)
    # --gpus takes a CSV record, so a list of devices needs quotes of its own.
    gpus = f'"device={",".join(map(str, process.devices))}"' if process.devices else str(process.gpus)
    network = [["--network", "host"], ["--ulimit", "memlock=-1"]]
    settings = [
        ["docker", "run", "--rm"],
        *([["--gpus", gpus]] if access.driver else []),
        *(["--device", device] for device in access.devices),
        *(["--group-add", group] for group in access.groups),
        *(["--cap-add", capability] for capability in containers.capabilities),
        *([["--security-opt", "seccomp=unconfined"]] if access.unconfined else []),
        ["--ipc", "host"],
        *(network if containers.joined else [["--publish", containers.published(process)]]),
        *(["--mount", _mount(path)] for path in containers.mounts),
    ]
    rest = [
        *(["--volume", f"{name}:{path}"] for name, path in containers.compile_cache.items()),
        ["--env", HUB_TOKEN],
        *(["--env", type(value)(f"{name}={value}")] for name, value in launch.env.items()),
        ["--entrypoint", program],
        [containers.image],
        start,
        *options(launch.args),
    ]
    caches = [["--volume", f'"{volume}"'] for volume in hub_volumes("$HOME")]
    return one_per_line([*_quoted(settings), *caches, *_quoted(rest)])


def _run_router(containers: Containers) -> str:
    if not (command := containers.advice.deployment.router):
        return ""
    settings = [["docker", "run", "--rm"], ["--network", "host"], ["--entrypoint", command[0]]]
    return one_per_line(_quoted([*settings, [containers.router.image], *options(command[1:])]))


def _quoted(groups: list[list[str]]) -> list[list[str]]:
    return [[quote(word) for word in group] for group in groups]


def _mount(path: str) -> str:
    """--mount takes a CSV record, and so any path; --volume cannot take one with a colon."""
    record = io.StringIO()
    csv.writer(record).writerow(["type=bind", f"source={path}", f"target={path}", "readonly"])
    return record.getvalue().removesuffix("\r\n")
