"""A recommendation as a container, before it is written for Docker, Compose or Kubernetes."""

import os
import re
from dataclasses import replace
from pathlib import Path

from packaging.version import InvalidVersion

from advisor.catalog.conditions import holds, version
from advisor.catalog.containers import GpuAccess, Image, Server
from advisor.catalog.notices import fill
from advisor.catalog.store import Catalog
from advisor.deployment.model import Deployment, Member
from advisor.errors import InputError
from advisor.recommend.advice import PlannedTarget
from advisor.support.records import record

HUB_CACHE = "/root/.cache/huggingface"
HUB_TOKEN = "HF_TOKEN"
LOOPBACK = "127.0.0.1"
# Time to download several hundred GB, load it, compile kernels and capture graphs.
START_UP_S = 2 * 60 * 60

_REFERENCE = r"[A-Za-z0-9][A-Za-z0-9_.:/@-]*"


@record
class Container:
    name: str
    image: str
    engine: str
    launch: Member  # with the model's path and the flags as the container needs them
    mounts: tuple[str, ...]  # mounted read-only, each at the path that it has on the host
    gpus: int
    access: GpuAccess
    server: Server

    @property
    def published_port(self) -> str:
        return f"{LOOPBACK}:{self.server.port}:{self.server.port}"

    @property
    def notes(self) -> tuple[str, ...]:
        return (
            f"The server has no API key, so its port is published on {LOOPBACK} only.",
            f"{HUB_TOKEN} is passed on if it is set, and the Hugging Face cache is shared with the host.",
        )


def containerize(db: Catalog, target: PlannedTarget, deployment: Deployment, image: str | None) -> Container:
    (member,) = deployment.members
    if image is None:
        image = _release_image(db, target)
    elif not re.fullmatch(_REFERENCE, image):
        raise InputError(f"--image {image!r} is not an image reference such as vllm/vllm-openai:nightly")
    server = db.index(Server)[target.engine]
    mounts: tuple[str, ...] = ()
    if os.path.isdir(target.model):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        mounts = _checkpoint_paths(Path(target.model).resolve())
        member = replace(member, model=mounts[0])
    return Container(
        name=re.sub(r"[^a-z0-9]+", "-", f"{target.engine}-{target.model_name}".lower())[:63].strip("-"),
        image=image,
        engine=target.engine,
        launch=replace(member, args=(*member.args, *server.listen)),
        mounts=mounts,
        gpus=member.gpus,
        access=db.index(GpuAccess)[target.vendor],
        server=server,
    )


def _release_image(db: Catalog, target: PlannedTarget) -> str:
    facts = {"engine": target.engine, "release": target.release, "vendor": target.vendor, "arch": target.arch}
    if _is_release(target):
        for entry in db.all(Image):
            if holds(entry.when, facts):
                return fill(entry.image, facts)
    build = f"{target.engine} {target.engine_version} on {target.arch}"
    raise InputError(f"no image is known for {build}; name one with --image")


def _is_release(target: PlannedTarget) -> bool:
    """0.35.0 and 0.35.0+rocm723 are the release 0.35.0; 0.35.1.dev4 only follows its rules."""
    try:
        return version(version(target.engine_version).public) == version(target.release)
    except InvalidVersion:
        return False


def _checkpoint_paths(folder: Path) -> tuple[str, ...]:
    """The folder, then what its links lead to: a Hugging Face snapshot holds only links into `blobs`."""
    links = (Path(root, name) for root, folders, files in os.walk(folder) for name in (*folders, *files))
    targets = (Path(os.path.realpath(link)) for link in links if link.is_symlink())
    homes = {path.parent if path.parent.name == "blobs" else path for path in targets if path.exists()}
    return (str(folder), *sorted(str(home) for home in homes if not home.is_relative_to(folder)))
