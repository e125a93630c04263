"""What mono decode needs of a node. Its kernels need every rank and real weights, so they are not run."""

import os
import shutil
from collections.abc import Sequence

import torch

from advisor.selfcheck.child.bench import Bench
from advisor.selfcheck.child.binding import Function, Unavailable, describe, load
from advisor.selfcheck.protocol import Job, Outcome


def _met(what: str) -> Outcome:
    return Outcome("pass", f"Precondition met: {what}.")


def _unmet(what: str) -> Outcome:
    return Outcome("fail", f"Precondition not met: {what}")


def imports(job: Job, bench: Bench, modules: Sequence[str]) -> Outcome:
    for module in modules:
        try:
            load(module)
        except Exception as error:
            return _unmet(f"{module} cannot be imported. {describe(error)}")
    return _met(f"{', '.join(modules)} can be imported")


def compute_units(job: Job, bench: Bench, least: int) -> Outcome:
    count = torch.cuda.get_device_properties(bench.device).multi_processor_count
    if count < least:
        return _unmet(f"the launch needs {least} compute units and this device has {count}. Use whole GPUs.")
    return _met(f"{count} compute units, of {least} needed")


def peer_access(job: Job, bench: Bench, ranks: int) -> Outcome:
    count, own = torch.cuda.device_count(), bench.device.index
    if count < ranks:
        raise Unavailable(f"Peer access between {ranks} ranks cannot be tried on {count} GPUs.")
    peers = [
        other for other in range(count) if other != own and torch.cuda.can_device_access_peer(own, other)
    ]
    if len(peers) < ranks - 1:
        return _unmet(f"each rank reads {ranks - 1} others' memory, and this GPU can reach {len(peers)}.")
    return _met(f"this GPU can reach {len(peers)} peers")


def arch_variable(job: Job, bench: Bench) -> Outcome:
    value = os.environ.get("ARCH")
    if value and value.partition(":")[0] != bench.arch:
        return _unmet(f"ARCH={value} makes FlyDSL compile for that instead of {bench.arch}. Unset it.")
    target = Function(["flydsl.runtime.device:get_rocm_arch"])().partition(":")[0]
    if target == bench.arch:
        return _met(f"FlyDSL compiles for {target}")
    wrong = f"FlyDSL would compile for {target} instead of {bench.arch}."
    if not (os.environ.get("FLYDSL_GPU_ARCH") or shutil.which("rocm_agent_enumerator")):
        raise Unavailable(
            f"{wrong} It asks rocm_agent_enumerator, which is not on PATH. Add ROCm's bin folder."
        )
    return _unmet(f"{wrong} Set FLYDSL_GPU_ARCH={bench.arch}.")
