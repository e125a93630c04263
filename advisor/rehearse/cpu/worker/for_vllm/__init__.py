"""Runs `vllm serve` until it would start its engine's process, and then that engine, up to its first pass."""

import contextlib
import importlib
import io
import sys
from collections.abc import Mapping
from typing import Any, NoReturn

from advisor.rehearse.cpu.worker import device, events
from advisor.rehearse.cpu.worker.events import Question
from advisor.rehearse.cpu.worker.stand_ins import (
    patch,
    preload,
    replace_everywhere,
    returning,
    stand_in_for,
    wrap,
)

NEWEST_NCCL = 990000  # 99.0.0, like the stand-ins
LIBRARIES = """
    torch._dynamo torch._inductor.pattern_matcher torch._inductor.custom_graph_pass torch.utils.cpp_extension
    torch.distributed._symmetric_memory transformers aiohttp fastapi jsonschema msgspec openai.types.chat
    openai.types.responses prometheus_client regex requests uvicorn zmq
"""


def import_libraries(setup: Question) -> None:
    """Before the stand-ins exist, so that torch and transformers never see a false Triton or torchvision."""
    preload(*LIBRARIES.split())
    importlib.import_module("transformers.utils.import_utils").is_torchvision_available()


def import_engine(setup: Question, gpu: Mapping[str, Any]) -> None:
    stand_in_for(setup["modules"][gpu["vendor"]], setup["distributions"])
    device.imitate(gpu)
    import vllm.platforms

    if gpu["vendor"] == "amd":
        from vllm.platforms.rocm import RocmPlatform as Platform
    else:
        from vllm.platforms.cuda import NonNvmlCudaPlatform as Platform
    patch(
        Platform,
        device_count=classmethod(returning(gpu["count"])),
        get_device_total_memory=classmethod(returning(gpu["memory_mib"] << 20)),
        is_cumem_allocator_available=classmethod(returning(True)),
        is_fully_connected=classmethod(returning(True)),
    )
    vllm.platforms._current_platform = Platform()
    device.claim_runtime(gpu)
    preload("vllm.utils.platform_utils")
    replace_everywhere("vllm.", cuda_is_initialized=returning(True))  # or it asks a new process about the GPU
    if gpu["vendor"] == "nvidia":
        import vllm.utils.flashinfer  # only now: it keeps the platform that it finds

        # vLLM looks at a signature, which a stand-in lacks. The FlashInfer that it pins has the kernel.
        vllm.utils.flashinfer.has_flashinfer_sm90_nope_mla = returning(True)
        replace_everywhere("vllm.", _get_runtime_nccl_version=returning(NEWEST_NCCL))
    with contextlib.redirect_stdout(io.StringIO()):
        _run_command()  # with no arguments it builds its parser, which imports most of the engine


def start(question: Question) -> None:
    from vllm import envs
    from vllm.engine.arg_utils import EngineArgs

    def configure(original: Any, arguments: Any, *args: Any, **options: Any) -> Any:
        if question["until"] == "parse":
            events.send(seen={"parsed": {name: repr(value) for name, value in vars(arguments).items()}})
        events.begin("config")
        _do_without_tokenizer(arguments)
        config = original(arguments, *args, **options)
        _take_over_from_launcher(config, question)
        return config

    for name in envs.environment_variables.keys() & question["env"].keys():
        getattr(envs, name)  # the engine reads them all before it serves
    wrap(EngineArgs, "create_engine_config", configure)
    _run_command("serve", *question["args"])


def _run_command(*args: str) -> None:
    from vllm.entrypoints.cli.main import main

    sys.argv = ["vllm", *args]
    main()


def _do_without_tokenizer(arguments: Any) -> None:
    """Of a tokenizer's mode and of a reasoning parser, only the names are looked up."""
    from vllm.config.reasoning import ReasoningConfig
    from vllm.model_executor.models import registry
    from vllm.reasoning import ReasoningParserManager
    from vllm.tokenizers.registry import TokenizerRegistry

    if arguments.reasoning_parser:
        ReasoningParserManager.get_reasoning_parser(arguments.reasoning_parser)
    if (mode := arguments.tokenizer_mode.lower()) not in ("auto", "slow", *TokenizerRegistry.tokenizers):
        TokenizerRegistry.load_tokenizer_cls(mode)
    ReasoningConfig.initialize_token_ids = returning(None)
    registry._run_in_subprocess = lambda function: function()  # a new process would have no stand-ins
    arguments.skip_tokenizer_init = arguments.language_model_only = True


def _take_over_from_launcher(config: Any, question: Question) -> None:
    """Every kind of launch goes on by choosing an executor, or on a further node by starting one."""
    from vllm.v1.executor.abstract import Executor

    def start_engine(*args: object, **options: object) -> NoReturn:
        from advisor.rehearse.cpu.worker.for_vllm import engine

        patch(Executor, **originals)
        with events.reporting_errors():
            engine.start(config, question)
        events.finish()

    originals = {name: vars(Executor)[name] for name in ("get_class", "__init__")}
    patch(Executor, **dict.fromkeys(originals, start_engine))
