"""The rehearsal's imitated GPU, but with the real Triton, real tensors and, if given, AITER's own Python."""

import contextlib
import importlib
import inspect
import sys

import torch

from advisor.rehearse.cpu.worker import device, tensors
from advisor.rehearse.cpu.worker.stand_ins import (
    patch,
    preload,
    replace_everywhere,
    returning,
    stand_in,
    stand_in_for,
    wrap,
)
from tests.kernels.amd import launches

# The parts of AITER that start a compiler or ask the driver, and what they import.
AITER_STAND_INS = ["aiter.jit", "aiter.ops.enum", "aiter.dist", "aiter.ops.flydsl", "csrc", "pandas"]
_HUGE = 1 << 26  # elements


class Tensors(tensors.WithoutGpu):
    """A pool of several GiB costs only the pages that are written."""

    def __torch_function__(self, func, types, args=(), kwargs=None):
        if func in (torch.zeros, torch.zeros_like):
            like = func(*args, **{**(kwargs or {}), "device": "meta", "pin_memory": False})
            if like.numel() > _HUGE:
                return tensors._put_on_gpu(tensors._untouched(like))
        return super().__torch_function__(func, types, args, kwargs)


def imitate(engine, gpu, modules, distributions, aiter):
    preload("torch._dynamo", "transformers")  # before they can see a false library
    launches.intercept(gpu)
    stand_in_for([name for name in modules if name not in ("triton", "aiter")], distributions)
    stand_in_for(["aiter"], [])
    patch(device, _triton=returning(None))
    patch(tensors, LARGEST_REAL=1 << 62)
    device.imitate(gpu)
    if aiter:
        del sys.meta_path[0]
        _use_aiter(aiter, gpu)
    {"vllm": _vllm, "sglang": _sglang}[engine](gpu)


def _use_aiter(checkout, gpu):
    def compile_ops(module, fc_name=None, gen_fake=None, **options):
        def decorate(declaration):
            def call(*args, **named):
                inspect.signature(declaration).bind(*args, **named)
                launches.seen.calls_aiter = True
                if options.get("ffi_type") == "ctypes":  # it takes addresses, so no tensor marks the call
                    launches.seen.others.append(declaration.__name__)
                result = stand_in(declaration.__name__)(*args, **named)
                return gen_fake(*args, **named) if gen_fake else result

            call.__signature__ = inspect.signature(declaration)
            return call

        return decorate

    for name in [name for name in sys.modules if name.partition(".")[0] == "aiter"]:
        del sys.modules[name]
    stand_in_for(AITER_STAND_INS, [])
    sys.path.insert(0, checkout)
    spec = importlib.util.find_spec("aiter")
    aiter = sys.modules["aiter"] = importlib.util.module_from_spec(spec)
    patch(importlib.import_module("aiter.jit.core"), compile_ops=compile_ops, is_experimental_enabled=bool)
    patch(importlib.import_module("aiter.jit.utils.torch_guard"), torch_compile_guard=returning(lambda f: f))
    patch(
        importlib.import_module("aiter.jit.utils.chip_info"),
        **dict.fromkeys(("get_gfx", "get_gfx_runtime"), returning(gpu["arch"])),
        get_cu_num=returning(gpu["compute_units"]),
    )
    enums = {name: stand_in(name) for name in ("ActivationType", "QuantType", "MlaVersion")}
    patch(importlib.import_module("aiter.ops.enum"), __all__=[*enums], Enum=int, **enums)
    spec.loader.exec_module(aiter)


def _vllm(gpu):
    import vllm.platforms
    from vllm.platforms.rocm import RocmPlatform

    vllm.platforms._current_platform = RocmPlatform()
    device.claim_runtime(gpu)
    preload("vllm.utils.platform_utils")
    replace_everywhere("vllm.", cuda_is_initialized=returning(True))  # or it asks a new process about the GPU
    # Its own operators are registered for the GPU's tensors, and these are the CPU's.
    patch(RocmPlatform, dispatch_key="CPU")
    wrap(torch.library.Library, "impl", _register)


def _register(original, library, name, function, *args, **options):
    """torch leaves the mode of `Tensors` while it runs an operator."""

    def within(*args, **options):
        with Tensors():
            return function(*args, **options)

    return original(library, name, within if library.ns == "vllm" else function, *args, **options)


def _sglang(gpu):
    device.claim_runtime(gpu)
    torch.cuda.is_available = returning(True)
    patch(importlib.import_module("dill"), dumps=returning(b""))
    for name in ("sglang.kernels.jit.utils", "sglang.jit_kernel.utils"):
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    replace_everywhere("sglang.", load_jit=lambda name, *args, **options: _Library(name))


class _Library:
    """C++ that SGLang would compile on first use."""

    def __init__(self, name):
        self._name = name

    def __getattr__(self, function):
        return stand_in(f"{self._name}.{function}")
