"""What it takes to deploy an engine: its images, its server's port and a container's access to GPUs."""

from advisor.catalog.conditions import Condition
from advisor.catalog.evidence import Sources
from advisor.catalog.store import Entry


class Image(Entry):
    """The first entry whose condition holds names the image."""

    section = "images"
    key = None
    when: Condition
    image: str  # may hold {release}
    evidence: Sources


class Server(Entry):
    """An engine's HTTP server."""

    section = "servers"
    name: str  # the engine
    port: int
    listen: tuple[str, ...] = ()  # flags without which it cannot be reached from outside its container
    health_path: str
    health_timeout_s: int
    compile_cache: str = ""  # the folder in its image in which it keeps compiled kernels
    config_model_key: str  # the key that names the model in a --config file
    evidence: Sources


class GpuAccess(Entry):
    """What a container needs in order to use a vendor's GPUs."""

    section = "gpu_access"
    name: str  # the vendor
    driver: str | None = None  # the Docker device driver that hands out GPUs by count
    devices: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()
    unconfined: bool = False  # without the default seccomp profile
    kubernetes_resource: str
    device_mask: str = "CUDA_VISIBLE_DEVICES"  # the variable that keeps a process to some of the GPUs
    evidence: Sources
