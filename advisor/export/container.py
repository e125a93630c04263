"""A deployment as containers, before they are written for Docker, Compose or Kubernetes.

The image follows the engine's own tag pattern, and no registry is queried. Name one with `--image` for a
nightly, or for a plugin of your own. The Hugging Face cache and the compiled kernels are kept on the host,
and a local checkpoint is mounted read-only at the same path. `HF_TOKEN` is passed on and never written to
the file.

Docker and Compose publish the port on 127.0.0.1, since the server has no API key, but on every address with
several nodes. Containers that talk to each other use the host's or the pod's network. Add your cluster's
RDMA devices yourself.
"""

import os
import re
from dataclasses import replace
from pathlib import Path

from packaging.version import InvalidVersion

from advisor.catalog.conditions import holds, version
from advisor.catalog.containers import GpuAccess, Image, Server
from advisor.catalog.engines import engine_named, match_image
from advisor.catalog.images import image_vendor
from advisor.catalog.layouts import Router
from advisor.catalog.notices import fill
from advisor.catalog.store import Catalog
from advisor.deployment.addresses import LOOPBACK
from advisor.deployment.model import Member
from advisor.errors import InputError
from advisor.recommend.advice import Advice, PlannedTarget
from advisor.render.deployment import about_router, device_mask
from advisor.support.records import record
from advisor.target.request import Request

HUB_CACHE = "/root/.cache/huggingface"
HUB_TOKEN = "HF_TOKEN"
LONGEST_NAME = 34  # with a role, a number and what a controller appends, a name stays within 63 characters

_REFERENCE = r"[A-Za-z0-9][A-Za-z0-9_.:/@-]*"


@record
class Containers:
    """What all of a deployment's containers share."""

    db: Catalog
    advice: Advice
    image: str
    mounts: tuple[str, ...]  # mounted read-only, each at the path that it has on the host
    access: GpuAccess
    server: Server
    isolated: bool = False  # each has its own network even if they are joined

    @property
    def joined(self) -> bool:
        """Whether its processes talk to each other. They then use the host's network."""
        deployment = self.advice.deployment
        return deployment.layout.nodes > 1 or bool(deployment.router)

    @property
    def capabilities(self) -> tuple[str, ...]:
        return (*self.access.capabilities, *["IPC_LOCK"] * self.joined)

    @property
    def compile_cache(self) -> dict[str, str]:
        """A volume's name, and its path in the container."""
        path = self.server.compile_cache
        return {f"{self.server.name}-compile-cache": path} if path else {}

    @property
    def router(self) -> Router:
        return self.db.index(Router)[self.server.name]

    def name_of(self, role: str) -> str:
        target = self.advice.target
        name = re.sub(r"[^a-z0-9]+", "-", f"{target.engine}-{target.model_name}".lower())[
            :LONGEST_NAME
        ].strip("-")
        return name if role == "serve" else f"{name}-{role}"

    def service_name(self, name: str) -> str:
        return f"{name}-api" if self.advice.deployment.layout.nodes > 1 else name

    def launch(self, member: Member) -> Member:
        """With the model's path, the flags and the variables as a container needs them."""
        own_network = self.isolated or not self.joined
        listen = self.server.listen if own_network and not {*self.server.listen[:1]} & {*member.args} else ()
        mask = {} if self.access.driver else device_mask(self.db, self.advice.target.vendor, member)
        model = self.mounts[0] if self.mounts else member.model
        return replace(member, model=model, args=(*member.args, *listen), env={**mask, **member.env})

    def published(self, process: Member) -> str:
        """Servers on several nodes must be in reach of their load balancer."""
        address = f"{LOOPBACK}:" * (self.advice.deployment.nodes_used == 1)
        return f"{address}{process.port}:{process.port}"

    @property
    def notes(self) -> tuple[str, ...]:
        reach = (
            f"Ports are published on {LOOPBACK} only, since a server has no API key unless you give it one."
        )
        if self.joined or self.advice.deployment.nodes_used > 1:
            reach = "Other hosts can reach these ports, so keep the nodes on a private network."
        return (
            reach,
            *["For RDMA, give the containers the device /dev/infiniband too."] * self.joined,
            f"{HUB_TOKEN} is passed on if it is set, and the Hugging Face cache is shared with the host.",
            *about_router(self.advice.deployment),
        )


def hub_volumes(home: str) -> list[str]:
    """Hugging Face's folder and its downloads, each where huggingface_hub would look for it on the host."""
    folder = f"${{HF_HOME:-${{XDG_CACHE_HOME:-{home}/.cache}}/huggingface}}"
    return [
        f"{folder}:{HUB_CACHE}",
        f"${{HF_HUB_CACHE:-${{HUGGINGFACE_HUB_CACHE:-{folder}/hub}}}}:{HUB_CACHE}/hub",
    ]


def for_image(db: Catalog, request: Request, image: str | None) -> Request:
    """The request for the engine and the release that an image's name gives."""
    match = match_image(db, image) if image else None
    if match is None:
        return request
    if request.engine and engine_named(db, request.engine) != match.engine:
        raise InputError(f"--engine is {request.engine}, but {image} is an image of {match.engine.title}.")
    asked = request.engine_version and request.engine_version.removeprefix("v").partition("+")[0]
    if match.version and asked and asked != match.version:
        raise InputError(
            f"--engine-version is {asked}, but the tag of {image} says {match.version}. Leave one out."
        )
    return replace(request, engine=match.engine.name, engine_version=request.engine_version or match.version)


def containerize(db: Catalog, advice: Advice, image: str | None) -> Containers:
    target = advice.target
    if image is None:
        image = _release_image(db, target)
    elif not re.fullmatch(_REFERENCE, image):
        raise InputError(f"--image {image!r} is not an image reference such as vllm/vllm-openai:nightly")
    if (vendor := image_vendor(db, image)) not in (None, target.vendor):
        gpu = target.gpu or target.arch
        raise InputError(
            f"{image} is built for {str(vendor).upper()} GPUs, so it cannot run on {gpu}. Name another image."
        )
    local = os.path.isdir(target.model)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
    mounts = _checkpoint_paths(Path(target.model).resolve()) if local else ()
    return Containers(
        db, advice, image, mounts, db.index(GpuAccess)[target.vendor], db.index(Server)[target.engine]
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
