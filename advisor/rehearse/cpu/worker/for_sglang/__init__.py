"""Runs SGLang's launcher until it would start its schedulers, and then those, up to their first pass."""

import importlib
import runpy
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

LIBRARIES = """
    torch._dynamo torch._inductor.runtime.triton_helpers torch._inductor.compile_fx
    transformers.modeling_utils transformers.processing_utils transformers.models.auto.processing_auto
    transformers.models.auto.tokenization_auto compressed_tensors openai.types.responses fastapi aiohttp zmq
"""


def import_libraries(setup: Question) -> None:
    """Before torch is disguised, or they would look for the GPU."""
    stand_in_for(["torchvision"], ["torchvision"])  # SGLang imports image processors that need it
    preload(*LIBRARIES.split())


def import_engine(setup: Question, gpu: Mapping[str, Any]) -> None:
    import torch

    stand_in_for(setup["modules"][gpu["vendor"]], setup["distributions"])
    device.imitate(gpu)
    device.claim_runtime(gpu)
    torch.cuda.is_available = returning(True)
    patch(importlib.import_module("dill"), dumps=returning(b""))  # a model's config pickles a class on import
    importlib.import_module("sglang.srt.utils")
    memory = returning(gpu["memory_mib"])  # it would run the vendors' tools for these
    replace_everywhere("sglang.", get_amdgpu_memory_capacity=memory, get_nvgpu_memory_capacity=memory)
    importlib.import_module("sglang.srt.entrypoints.engine")
    preload("sglang.srt.entrypoints.http_server")


def start(question: Question) -> None:
    from sglang.srt.entrypoints.engine import Engine
    from sglang.srt.server_args import ServerArgs

    def configure(original: Any, arguments: Any) -> Any:
        if question["until"] == "parse":
            names = getattr(arguments, "__struct_fields__", None) or arguments.__dataclass_fields__
            events.send(seen={"parsed": {name: repr(getattr(arguments, name)) for name in names}})
        events.begin("config")
        patch(ServerArgs, resolve_once=original)
        return original(arguments)

    def start_schedulers(arguments: Any, ports: Any, *args: object, **options: object) -> NoReturn:
        from advisor.rehearse.cpu.worker.for_sglang import scheduler

        with events.reporting_errors():
            scheduler.start_each_stage(arguments, ports, question)
        events.finish()

    wrap(ServerArgs, "resolve_once", configure)
    patch(Engine, _launch_scheduler_processes=start_schedulers)
    replace_everywhere("sglang.", kill_process_tree=returning(None), load_plugins=returning(None))
    if question["entry"][-1] == "sglang.launch_server":
        sys.argv = ["launch_server", *question["args"]]
        runpy.run_module("sglang.launch_server", run_name="__main__")
    else:
        sys.argv = ["sglang", "serve", *question["args"]]
        importlib.import_module("sglang.cli.main").main()
