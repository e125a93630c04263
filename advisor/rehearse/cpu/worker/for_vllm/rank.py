"""One of vLLM's own GPU workers, without weights, peers or forward passes."""

import contextlib
from typing import Any
from unittest import mock

from advisor.rehearse.cpu.worker import events
from advisor.rehearse.cpu.worker.for_vllm import observe
from advisor.rehearse.cpu.worker.ranks import imitate_other_ranks
from advisor.rehearse.cpu.worker.stand_ins import patch, preload, replace_everywhere, returning, wrap

USUAL_SHARE = 0.9  # of a GPU's memory, for weights and cache, where advisor has no estimate


def prepare(config: Any) -> None:
    """What all stages share, done once before they fork."""
    from vllm.model_executor import model_loader
    from vllm.model_executor.model_loader import utils

    preload("vllm.v1.worker.gpu_worker", "vllm.v1.worker.gpu.model_runner")
    utils.get_model_architecture(config.model_config)
    _join_imaginary_ranks(config.parallel_config)
    model_loader.get_model_loader(config.load_config)  # it checks the format and its options
    loader = _loader_without_weights()
    replace_everywhere(
        "vllm.",
        get_model_loader=loader,
        record_metadata_for_reloading=returning(None),  # slow, and decides nothing
        report_usage_stats=returning(None),
        start_async_worker=mock.MagicMock(),  # it rebalances the experts in a process of its own
        warmup_rocm_skinny_gemm_workspaces=returning(None),
        vmm_unavailable_reason=returning("a rehearsal plans one pool of a fixed size"),
    )
    # Humming would say which type of activations it runs. Its limits go untested, as the other libraries' do.
    replace_everywhere("vllm.", humming_executed_input_quant_key=lambda weights, wanted, **options: wanted)
    _share_no_host_memory()
    # DeepSeek-V4.1's n-gram tables need the tokenizer.
    replace_everywhere("vllm.models.deepseek_v41", Engram=_Table, RocmEngram=_Table, NgramHashState=_Table)


def load_model(worker: Any) -> None:
    from vllm.config import set_current_vllm_config
    from vllm.platforms import current_platform

    events.begin("model")
    worker.init_device()
    worker.load_model()
    with set_current_vllm_config(worker.vllm_config):
        current_platform.update_block_size_for_backend(worker.vllm_config)
    events.send(seen=observe.decisions(worker.vllm_config, worker.get_model()))


def skip_forward_passes(worker: Any, pool_bytes: int | None) -> None:
    def pool() -> int:
        weights = sum(each.numel() * each.element_size() for each in worker.get_model().parameters())
        left = int(worker.init_snapshot.total_memory * USUAL_SHARE - weights)
        size: int = worker.cache_config.kv_cache_memory_bytes or (left if pool_bytes is None else pool_bytes)
        events.changed("pool", gib=f"{size / (1 << 30):.1f}")
        return size

    from vllm.v1.worker.worker_base import CompilationTimes

    patch(worker, _maybe_get_memory_pool_context=returning(contextlib.nullcontext()))
    patch(worker, determine_available_memory=pool, compile_or_warm_up_model=returning(CompilationTimes(0, 0)))


def _share_no_host_memory() -> None:
    """HiSparse's host pool would be a file in /dev/shm, whose size on the real node is not known here."""
    import torch
    from vllm.v1.kv_offload.cpu.shared_offload_region import SharedOffloadRegion

    def allocate(region: Any, *, kv_bytes_per_chunk: int, num_chunks: int, **options: Any) -> None:
        size = num_chunks * kv_bytes_per_chunk
        if check := options.get("creator_memory_check"):
            check(size)
        events.changed("shared-memory", gib=f"{size / (1 << 30):.1f}")
        region._base = torch.empty(size, dtype=torch.int8, device="cpu")

    patch(SharedOffloadRegion, __init__=allocate)
    replace_everywhere("vllm.", pin_tensor=returning(None))


def _loader_without_weights() -> Any:
    import torch
    from vllm.model_executor.model_loader.dummy_loader import DummyModelLoader
    from vllm.model_executor.model_loader.utils import initialize_model
    from vllm.utils.torch_utils import set_default_torch_dtype

    built: list[object] = []

    class Loader(DummyModelLoader):  # type: ignore[misc]
        def __init__(self, load_config: Any) -> None:
            self.load_config = load_config

        def load_model(self, vllm_config: Any, model_config: Any, prefix: str = "") -> Any:
            if built:
                events.begin("draft")
            built.append(model_config)
            with set_default_torch_dtype(model_config.dtype), torch.device("cuda"):
                model = initialize_model(vllm_config=vllm_config, model_config=model_config, prefix=prefix)
            if vllm_config.lora_config:
                _build_expert_kernels(model)
            for module in model.modules():
                if hasattr(type(module), "build_specialized_decode"):
                    wrap(module, "build_specialized_decode", _build_mono_decode)
            return model.eval()

    return Loader


def _build_expert_kernels(model: Any) -> None:
    """LoRA wraps them, and vLLM builds them only when it has rearranged the weights."""
    from vllm.lora.layers import FusedMoE3DWithLoRA, FusedMoEWithLoRA
    from vllm.model_executor.layers.fused_moe import FusedMoEMethodBase

    try:
        for module in model.modules():
            method = vars(module).get("quant_method") or module._modules.get("quant_method")
            if isinstance(method, FusedMoEMethodBase):
                method.process_weights_after_loading(module)
    except Exception:  # that takes a real kernel library
        events.changed("lora")
        for layer in (FusedMoEWithLoRA, FusedMoE3DWithLoRA):
            patch(layer, can_replace_layer=returning(False))


def _build_mono_decode(original: Any, *args: Any, **options: Any) -> Any:
    try:
        return original(*args, **options)
    except AttributeError:  # it reads tensors that vLLM derives from the loaded weights
        events.changed("mono-decode")
        return None


class _NoCommunicator:
    def __init__(self, group: Any) -> None:
        self.all2all_manager = mock.MagicMock(world_size=group.world_size, rank=group.rank_in_group)
        self.all2all_manager.max_sms_used.return_value = None

    def __getattr__(self, name: str) -> None:
        return None


def _join_imaginary_ranks(parallel: Any) -> None:
    from vllm.distributed import parallel_state as state

    def coordinate(
        original: Any, group: Any, group_ranks: Any, local_rank: int, *args: Any, **options: Any
    ) -> None:
        original(group, group_ranks, local_rank, "fake", False, group_name=options.get("group_name"))
        group.device_communicator = _NoCommunicator(group)

    if parallel.enable_expert_parallel and parallel.all2all_backend != "allgather_reducescatter":
        events.changed("all-to-all", backend=parallel.all2all_backend)
    imitate_other_ranks("vllm.", parallel.nnodes)
    wrap(state.GroupCoordinator, "__init__", coordinate)
    parallel._coord_store_port = 0


class _Table:
    def __new__(cls, *args: object, **options: object) -> Any:
        engram = mock.MagicMock()
        engram.embed_tokens.dp_size = engram.embed_tokens.tp_size = 1
        engram.lookback_depth = 1
        return engram
