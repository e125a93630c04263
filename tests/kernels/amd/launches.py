"""What becomes of a kernel launch with no GPU: Triton's are compiled, and the rest noted."""

import functools
import sys
from dataclasses import dataclass, field
from types import SimpleNamespace

import torch
import triton
from torch.utils._pytree import tree_leaves
from triton.backends.compiler import GPUTarget
from triton.compiler import CompiledKernel
from triton.runtime.autotuner import Autotuner
from triton.runtime.jit import JITFunction, mangle_type

from advisor.rehearse.cpu.worker.stand_ins import StandIn, patch, returning, wrap

SHARED_BYTES = {"gfx942": 64 << 10, "gfx950": 160 << 10}


@dataclass
class Launches:
    compiled: list[dict] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # functions of compiled libraries, which did nothing
    calls_aiter: bool = False  # whether one of them is AITER's


seen = Launches()


def intercept(gpu):
    target = GPUTarget("hip", gpu["arch"], 64)
    limits = {"max_shared_mem": SHARED_BYTES[gpu["arch"]], "multiprocessor_count": gpu["compute_units"]}
    triton.runtime.driver.set_active(
        SimpleNamespace(
            get_current_target=returning(target),
            get_current_device=returning(0),
            get_current_stream=returning(0),
            get_active_torch_device=returning(torch.device("cuda", 0)),
            utils=SimpleNamespace(get_device_properties=returning(limits)),
        )
    )
    for name, backend in triton.backends.backends.items():
        patch(backend.driver, is_active=staticmethod(returning(name == "amd")))
    wrap(JITFunction, "run", _launch)
    patch(CompiledKernel, __getitem__=lambda compiled, grid: functools.partial(_launch_compiled, compiled))
    wrap(Autotuner, "prune_configs", lambda prune, *args: prune(*args)[:1])
    wrap(Autotuner, "run", _tune)
    wrap(StandIn, "__call__", _note)


def _tune(run, tuner, *args, **options):
    """The first configuration that fits. On a GPU the tuner passes over the others too."""
    while True:
        try:
            return run(tuner, *args, **options)
        except triton.OutOfResources:
            if len(tuner.configs) == 1:
                raise
            tuner.configs = [each for each in tuner.configs if each is not tuner.best_config]
            tuner.cache.clear()


def _launch(run, kernel, *args, grid, warmup, **options):
    with torch._C.DisableTorchFunction():
        _load(run(kernel, *args, grid=grid, warmup=True, **options))


def _launch_compiled(compiled, *args, **options):
    """AITER compiles some kernels itself, so nothing has compared their arguments with their signature."""
    for (name, kind), argument in zip(compiled.src.signature.items(), args, strict=True):
        if str(kind).startswith("*") and mangle_type(argument) != kind:
            raise TypeError(f"{compiled.name} takes {name} as {kind}, and got {mangle_type(argument)}")
    _load(compiled)


def _load(compiled):
    kernel, shared, limit = compiled.src.fn, compiled.metadata.shared, SHARED_BYTES[compiled.metadata.arch]
    if shared > limit:
        raise triton.OutOfResources(shared, limit, f"shared memory in {compiled.name}")
    seen.compiled.append(
        {
            "name": kernel.__name__,
            "package": kernel.module.partition(".")[0],
            "gluon": kernel.is_gluon(),
            "multiplies": "v_mfma" in compiled.asm["amdgcn"],
        }
    )


def _is_absent_aiter(function):
    modules = [module for name, module in sys.modules.items() if name.partition(".")[0] == "aiter"]
    is_absent = "__file__" not in vars(sys.modules["aiter"])
    return is_absent and any(vars(module).get(function.__name__) is function for module in modules)


def _note(call, function, *args, **options):
    if any(isinstance(each, torch.Tensor) for each in tree_leaves((args, options))):
        if _is_absent_aiter(function):
            raise ImportError(f"{function.__name__} is AITER's, and ADVISOR_AITER names no checkout of it")
        seen.others.append(function.__name__)
    return call(function, *args, **options)
