"""Makes torch believe in a node of one kind of GPU."""

import collections
import contextlib
import enum
import importlib
import types
from collections.abc import Mapping
from typing import Any

from advisor.rehearse.cpu.worker.stand_ins import patch, returning, stand_in

COMPILED_NAMESPACES = ("_C", "_moe_C", "_rocm_C", "_flash", "deep_select", "sgl_kernel", "aiter")
COMPILED_RESULTS = {
    "get_workspace_size": returning(1024),
    "get_alignment_requirement": returning((1024, 32)),
    "get_cuda_view_from_cpu_tensor": lambda tensor: tensor.cuda(),
}
HUMMING_GEMMS = (
    "dense",
    "indexed",
    "grouped_contiguous",
    "grouped_masked",
)  # the engines compare these names
NOTHING_TO_DO = """
    set_device set_device_index set_stream synchronize empty_cache reset_peak_memory_stats init
    manual_seed manual_seed_all empty_host_cache
"""


class Memory:
    """What the imitated GPU reports as taken, in bytes."""

    used = 0


def imitate(gpu: Mapping[str, Any]) -> None:
    import torch

    amd, total = gpu["vendor"] == "amd", gpu["memory_mib"] << 20
    major, minor = gpu["capability"]
    properties = types.SimpleNamespace(
        name=gpu["name"],
        gcnArchName=f"{gpu['arch']}:sramecc+:xnack-" if amd else gpu["name"],
        major=major,
        minor=minor,
        multi_processor_count=gpu["compute_units"],
        total_memory=total,
        warp_size=64 if amd else 32,
        shared_memory_per_block_optin=(160 if amd else 227) << 10,
        L2_cache_size=50 << 20,
        is_integrated=False,
        uuid="imitated",
        **dict.fromkeys(("pci_domain_id", "pci_bus_id", "pci_device_id"), 0),
    )
    free_and_total = lambda *device: (total - Memory.used, total)  # noqa: E731
    for module in (torch.cuda, torch.accelerator):
        patch(module, **dict.fromkeys(NOTHING_TO_DO.split(), returning(None)))
        patch(module, device_count=returning(gpu["count"]), current_stream=stand_in("current_stream"))
        patch(module, memory_stats=lambda *device, **options: collections.defaultdict(int))
        for name in ("memory_allocated", "memory_reserved", "max_memory_allocated", "max_memory_reserved"):
            setattr(module, name, returning(0))
    patch(
        torch.cuda,
        get_device_properties=returning(properties),
        get_device_capability=returning((major, minor)),
        get_device_name=returning(gpu["name"]),
        current_device=returning(0),
        mem_get_info=free_and_total,
        is_bf16_supported=returning(True),
        is_current_stream_capturing=returning(False),
        device=returning(contextlib.nullcontext()),
    )
    for name in ("Stream", "ExternalStream", "Event", "stream", "default_stream", "MemPool", "use_mem_pool"):
        setattr(torch.cuda, name, stand_in(name))
    patch(torch.cuda, cudart=stand_in("cudart"), graph_pool_handle=stand_in("graph_pool_handle"))
    patch(torch, Event=stand_in("Event"), Stream=stand_in("Stream"))
    patch(
        torch.accelerator,
        current_device_index=returning(0),
        get_memory_info=free_and_total,
        device_index=returning(contextlib.nullcontext()),
    )
    patch(torch._C, _accelerator_setAllocatorSettings=returning(None))
    patch(torch.backends.cuda, preferred_blas_library=returning(None))  # a CPU build has no cuBLASLt
    _host_memory(gpu["host_memory_mib"] << 20)
    shared = returning(properties.shared_memory_per_block_optin)
    _compiled_operators(COMPILED_RESULTS | {"get_max_shared_memory_per_block_device_attribute": shared})
    patch(torch.cuda.memory, get_allocator_backend=returning("imitated"))
    _triton(gpu)
    _amd_libraries(gpu) if amd else _nvidia_libraries()


def claim_runtime(gpu: Mapping[str, Any]) -> None:
    import torch

    torch.version.hip, torch.version.cuda = ("7.2.0", None) if gpu["vendor"] == "amd" else (None, "13.0")


def _host_memory(size: int) -> None:
    psutil = importlib.import_module("psutil")
    patch(
        psutil,
        virtual_memory=returning(psutil.virtual_memory()._replace(total=size, available=size, free=size)),
    )


def _compiled_operators(results: Mapping[str, Any]) -> None:
    import torch.utils.cpp_extension

    real_operator, real_register = torch._ops._OpNamespace.__getattr__, torch.library.register_fake

    def operator(namespace: Any, name: str) -> Any:
        try:
            return real_operator(namespace, name)
        except AttributeError:
            if name.startswith("__") or not namespace.name.startswith(COMPILED_NAMESPACES):
                raise
            return results.get(name) or stand_in(name)

    def register_fake(name: object, func: Any = None, **options: Any) -> Any:
        if isinstance(name, str) and name.startswith(("_", *COMPILED_NAMESPACES)):
            return func or (lambda function: function)
        return real_register(name, func, **options)

    torch.compile = lambda function=None, **options: function or (lambda function: function)  # none is run
    torch._ops._OpNamespace.__getattr__ = operator
    torch.library.register_fake = register_fake
    torch.utils.cpp_extension.load = torch.utils.cpp_extension.load_inline = stand_in("extension")


def _triton(gpu: Mapping[str, Any]) -> None:
    import triton.backends
    import triton.runtime.driver

    major, minor = gpu["capability"]
    target = {"backend": "cuda", "arch": major * 10 + minor, "warp_size": 32}
    if gpu["vendor"] == "amd":
        target = {"backend": "hip", "arch": gpu["arch"], "warp_size": 64}
    triton.runtime.driver.active.get_current_target = returning(types.SimpleNamespace(**target))
    driver = types.SimpleNamespace(is_active=returning(True))
    triton.backends.backends = {"gpu": types.SimpleNamespace(driver=driver)}
    triton.constexpr_function = lambda function: function
    triton.cdiv = lambda a, b: -(-a // b)
    triton.next_power_of_2 = lambda n: 1 << max(int(n) - 1, 0).bit_length()


def _amd_libraries(gpu: Mapping[str, Any]) -> None:
    import aiter.ops.triton.attention
    import amdsmi
    import flydsl.runtime.device
    import torch

    aiter.get_mla_metadata_info_v1 = returning([((1,), torch.int32)] * 6)
    fp8 = torch.float8_e4m3fnuz if gpu["arch"] == "gfx942" else torch.float8_e4m3fn
    aiter.dtypes = importlib.import_module("aiter.utility.dtypes")
    patch(aiter.dtypes, fp8=fp8, fp8_e8m0=torch.float8_e8m0fnu, fp4x2=torch.float4_e2m1fn_x2)
    patch(aiter.dtypes, bf16=torch.bfloat16, fp16=torch.float16, fp32=torch.float32, i32=torch.int32)
    patch(importlib.import_module("aiter.ops.triton.utils.types"), e4m3_dtype=fp8)
    arch, units = returning(gpu["arch"]), returning(gpu["compute_units"])
    chip = importlib.import_module("aiter.jit.utils.chip_info")
    patch(chip, get_gfx=arch, get_gfx_runtime=arch, get_cu_num=units)
    # The real page rule lives in AITER; this answer accepts any multiple of 16.
    patch(
        aiter.ops.triton.attention.pa_mqa_logits_mxfp4,
        cache_format=returning({"n_per_tile": 16, "d_per_tile": 16}),
        SCHED_SLOT_CAP=1024,
        select_config=returning({"target_wgs": 256}),
    )
    # vLLM looks at this signature, and compares this limit with its own.
    patch(importlib.import_module("aiter.mla"), mla_decode_fwd=lambda *args, causal=True, **options: None)
    patch(
        importlib.import_module("aiter.ops.flydsl.kernels.hyper_connection_gated_residual.k1"), DECODE_MAX_M=8
    )
    flydsl.runtime.device.get_rocm_arch = arch
    name = gpu["name"].replace(" ", "_")
    patch(
        amdsmi,
        AmdSmiException=RuntimeError,
        amdsmi_get_processor_handles=returning(list(range(gpu["count"]))),
        amdsmi_get_gpu_asic_info=returning(
            {"target_graphics_version": gpu["arch"], "device_id": "0", "market_name": name}
        ),
    )


def _nvidia_libraries() -> None:
    patch(importlib.import_module("cutlass.cute.arch"), WARP_SIZE=32)
    kinds = enum.Enum("kinds", {name.upper(): name for name in HUMMING_GEMMS})  # type: ignore[misc]
    patch(importlib.import_module("humming.config"), GemmType=kinds)
    utils = importlib.import_module("flashinfer.utils")
    patch(utils, get_trtllm_gen_multi_ctas_kv_counter_bytes=returning(1024))
