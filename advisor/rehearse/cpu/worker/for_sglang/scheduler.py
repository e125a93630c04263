"""SGLang's own scheduler for the first rank of each pipeline stage, without weights, peers or passes."""

import importlib
import inspect
from typing import Any
from unittest import mock

from sglang.srt.managers import scheduler
from sglang.srt.model_executor.model_runner import ModelRunner

from advisor.rehearse.cpu.worker import events
from advisor.rehearse.cpu.worker.device import Memory
from advisor.rehearse.cpu.worker.events import Question
from advisor.rehearse.cpu.worker.for_sglang import observe
from advisor.rehearse.cpu.worker.forks import fork, wait_for
from advisor.rehearse.cpu.worker.ranks import imitate_other_ranks
from advisor.rehearse.cpu.worker.stand_ins import (
    patch,
    preload,
    replace_everywhere,
    returning,
    stand_in,
    wrap,
)
from advisor.rehearse.cpu.worker.tensors import WithoutGpu


def start_each_stage(arguments: Any, ports: Any, question: Question) -> None:
    events.begin("model")
    resolved = arguments.resolved_dict()
    _join_imaginary_ranks(resolved["nnodes"])
    _load_no_weights(question["weights_bytes"])
    _do_without_tokenizer()
    _do_without_transfers()
    _compile_nothing()
    _pin_no_host_memory()
    _announce_stages()
    for stage in range(resolved["pp_size"]):
        given = {"server_args": arguments, "port_args": ports, "pp_rank": stage, "pipe_writer": None}
        given["dp_rank"] = 0 if resolved["dp_size"] > 1 else None
        if not wait_for(fork(_run_stage, given, resolved)):
            events.leave(events.REPORTED)


def _run_stage(given: dict[str, Any], resolved: dict[str, Any]) -> None:
    def construct(original: Any, built: Any, *args: Any, **options: Any) -> None:
        with events.reporting_errors():  # here, because its caller would only log an error
            original(built, *args, **options)
            events.send(seen=observe.decisions(built, resolved))
        events.leave()

    events.begin("model")
    wrap(scheduler.Scheduler, "__init__", construct)
    parameters = inspect.signature(scheduler.run_scheduler_process).parameters.values()
    ranks = {each.name: 0 for each in parameters if each.default is each.empty}
    with WithoutGpu(), events.reporting_errors():
        scheduler.run_scheduler_process(**ranks | given)


def _announce_stages() -> None:
    def announcing(stage: str) -> Any:
        def around(original: Any, *args: Any, **options: Any) -> Any:
            events.begin(stage)
            return original(*args, **options)

        return around

    def build_runner(original: Any, *args: Any, **options: Any) -> None:
        if options.get("is_draft_worker"):
            events.begin("draft")
        original(*args, **options)

    def capture_no_graphs(runner: Any, *args: Any, **options: Any) -> None:
        events.begin("scheduler")

    wrap(ModelRunner, "__init__", build_runner)
    wrap(scheduler.Scheduler, "init_memory_pools", announcing("cache"))
    patch(scheduler.Scheduler, init_all_cuda_graphs=capture_no_graphs)


def _join_imaginary_ranks(nodes: int) -> None:
    from sglang.srt.distributed import parallel_state

    def coordinate(original: Any, *args: Any, **options: Any) -> None:
        bound = inspect.signature(original).bind(*args, **options).arguments
        original(**bound | {name: False for name in bound if name.startswith("use_")})

    imitate_other_ranks("sglang.", nodes)
    wrap(parallel_state.GroupCoordinator, "__init__", coordinate)
    preload("sglang.srt.distributed.device_communicators.custom_all_reduce_v2")
    replace_everywhere(
        "sglang.",
        can_use_custom_all_reduce_v2=returning(False),
        is_full_nvlink=returning(True),
        is_one_nvlink_clique=returning(nodes == 1),
        broadcast_pyobj=lambda objects, *args, **options: objects,
    )


def _do_without_transfers() -> None:
    """The queues of a prefill or decode server are built. Its transfer engine would reach for its peers."""
    from sglang.srt.disaggregation import utils

    real = utils.get_kv_class

    def kv_class(backend: Any, kind: Any) -> Any:
        if kind.name == "KVARGS":
            return real(backend, kind)
        events.changed("connector", connector=f"The {backend.value} transfer engine")
        return lambda arguments, *args, **options: mock.MagicMock(kv_args=arguments)

    preload("sglang.srt.distributed.device_communicators.mooncake_transfer_engine")
    replace_everywhere("sglang.", get_kv_class=kv_class, init_mooncake_transfer_engine=mock.MagicMock())


def _compile_nothing() -> None:
    import torch

    patch(importlib.import_module("tvm_ffi"), Object=object)  # the n-gram corpus derives from it, with slots
    replace_everywhere("sglang.", cached_triton_kernel=returning(lambda kernel: kernel))  # LoRA's kernels
    preload("sglang.kernels.jit.utils", "sglang.srt.layers.attention.dsa.utils")
    replace_everywhere("sglang.", load_jit=stand_in("load_jit"), hadamard_preserved=returning(True))
    patch(torch, get_device_module=returning(torch.cuda))


def _pin_no_host_memory() -> None:
    import torch

    preload("sglang.srt.layers.ple_host_table")  # Qwen3.8's n-gram table
    replace_everywhere(
        "sglang.",
        _alloc_cuda_host_table=lambda shape, dtype: torch.empty(shape, dtype=dtype, device="cpu"),
        _pinned_hugepage_table=returning(None),
    )
    preload("sglang.srt.mem_cache.host_memory", "sglang.srt.mem_cache.pool_host.common")
    nothing = returning(None)  # this machine's limits say nothing of the node's
    replace_everywhere(
        "sglang.", _cgroup_memory_headroom=nothing, _cuda_host_register=nothing, _mlock_host_buffer=nothing
    )


def _load_no_weights(weights_bytes: int | None) -> None:
    from sglang.srt.model_loader import loader

    def stop_before_weights(model: Any, *args: object, **options: object) -> None:
        raise _Built(model)

    class Loader(loader.DummyModelLoader):  # type: ignore[misc]
        def __init__(self, load_config: Any, model_config: object = None) -> None:
            loader.BaseModelLoader.__init__(self, load_config)

        def load_model(self, **options: Any) -> Any:
            _skip_engram_tables(options["model_config"])
            _skip_undescribed_tower(options["model_config"].hf_config)
            try:
                return super().load_model(**options)
            except _Built as built:
                model = built.args[0]
            own = sum(each.numel() * each.element_size() for each in model.parameters())
            Memory.used = weights_bytes or Memory.used + own
            events.changed("weights-size", gib=f"{Memory.used / (1 << 30):.1f}")
            return model.eval()

    patch(loader, initialize_dummy_weights=stop_before_weights)
    replace_everywhere("sglang.", get_model_loader=lambda load_config, model_config=None: Loader(load_config))


def _skip_engram_tables(model_config: Any) -> None:
    """DeepSeek-V4.1's n-gram tables need the tokenizer, and would fill the host's memory."""
    import torch

    def table(replication: object, nbytes: int, *args: object, **options: object) -> Any:
        return mock.MagicMock(bytes=torch.empty(nbytes, dtype=torch.uint8))

    def shards(rows: int, width: int, *args: object, **options: object) -> Any:
        views = returning([torch.empty(rows, width, dtype=torch.uint8) for _ in range(2)])
        return mock.MagicMock(views=views, rows=rows, row_start=0)

    text = model_config.hf_text_config
    if size := getattr(text, "engram_compressed_vocab_size", None):
        preload("sglang.srt.layers.engram")
        token_map = returning(([0] * text.vocab_size, size))
        replace_everywhere(
            "sglang.srt.layers.engram",
            build_compressed_token_map=token_map,
            _HostTable=table,
            _PeerShards=shards,
            _GroupShards=shards,
            _sorted_host_reads=returning(False),
        )


def _skip_undescribed_tower(config: Any) -> None:
    if getattr(config, "vision_config", True) is None and hasattr(config, "language_only"):
        events.changed("vision")
        config.language_only = True
        replace_everywhere("sglang.", update_vit_attn_dummy_heads_config=returning(None))


class _Built(BaseException):
    """Carries a model out of the loader once its layers exist."""


def _do_without_tokenizer() -> None:
    def skip(original: Any, built: Any) -> None:
        built.skip_tokenizer_init = True
        original(built)

    wrap(scheduler.Scheduler, "init_tokenizer", skip)
    nothing = returning(mock.MagicMock(name="tokenizer"))
    replace_everywhere(
        "sglang.",
        get_tokenizer=nothing,
        get_processor=nothing,
        get_tokenizer_from_processor=nothing,
        create_grammar_backend=returning(None),
    )
