"""Whether a launch's container can reach the GPUs that it is judged for."""

from collections.abc import Iterator

from advisor.catalog.conditions import Facts
from advisor.catalog.containers import GpuAccess
from advisor.catalog.images import image_vendor
from advisor.catalog.notices import notice, say
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.launch.model import Launch, at
from advisor.rules.certainty import mark_uncertain


def container_findings(db: Catalog, launch: Launch, facts: Facts) -> Iterator[Finding]:
    vendor, request = str(facts.get("vendor")), launch.gpu_request
    access = db.index(GpuAccess).get(vendor)
    if access is None or launch.image is None:
        return
    gpu, wanted = facts.get("product") or facts.get("arch"), access.kubernetes_resource
    # A file with a launch for each GPU may name one image for them all.
    if (theirs := image_vendor(db, launch.image)) not in (None, vendor) and not launch.offer:
        found = notice(
            db, "image-for-other-vendor", theirs=str(theirs).upper(), vendor=vendor.upper(), gpu=gpu
        )
        yield at(launch.image_span or launch.span, found)
    if launch.without_gpus:  # the host's default runtime may still pass them in
        devices = " ".join(f"--device {each}" for each in access.devices) or "--gpus all"
        finding = at(launch.image_span or launch.span, notice(db, "container-has-no-gpu", options=devices))
        yield mark_uncertain(db, finding, "depends-on-unknown", [say(db, "unseen-runtime")])
    if request is None:
        return
    if request.resource in {each.kubernetes_resource for each in db.all(GpuAccess)} - {wanted}:
        yield at(
            request.span,
            notice(db, "pod-asks-other-vendor", resource=request.resource, gpu=gpu, wanted=wanted),
        )
    elif request.resource is None:
        finding = at(request.span, notice(db, "pod-has-no-gpu", wanted=wanted))
        # Where the vendor's runtime is the default, it gives such a container every GPU of the node.
        if request.doubtful or access.driver or facts.get("executor", "ray") == "ray":
            finding = mark_uncertain(db, finding, "depends-on-unknown", [say(db, "unseen-gpu-access")])
        yield finding
