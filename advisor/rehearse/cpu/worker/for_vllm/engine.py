"""vLLM's own engine core, over an executor that has one worker for each pipeline stage."""

import threading
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any
from unittest import mock

import cloudpickle
from vllm.v1.engine.core import EngineCore
from vllm.v1.executor.abstract import Executor
from vllm.v1.worker.worker_base import WorkerWrapperBase

from advisor.rehearse.cpu.worker import events
from advisor.rehearse.cpu.worker.events import Question
from advisor.rehearse.cpu.worker.for_vllm import rank
from advisor.rehearse.cpu.worker.forks import fork, wait_for
from advisor.rehearse.cpu.worker.stand_ins import patch, wrap


def start(config: Any, question: Question) -> None:
    class Imitated(StageExecutor):
        pool_bytes = question["pool_bytes"]

    def plan_cache(original: Any, *args: Any) -> Any:
        events.begin("cache")
        planned = original(*args)
        events.begin("scheduler")
        return planned

    events.begin("model")
    parallel = config.parallel_config
    if parallel.data_parallel_size > 1:
        parallel.data_parallel_rank_local = 0
        parallel.data_parallel_index = parallel.data_parallel_rank
    patch(type(config.model_config), supports_multimodal_inputs=False)  # their processors need the tokenizer
    _do_without_connectors()
    rank.prepare(config)
    wrap(EngineCore, "_initialize_kv_caches", plan_cache)
    EngineCore(config, Imitated, False)


class StageExecutor(Executor):  # type: ignore[misc]
    """The first rank of each stage answers for the others."""

    pool_bytes: int | None

    def _init_executor(self) -> None:
        parallel = self.parallel_config
        self.width = parallel.world_size // parallel.pipeline_parallel_size
        self.stages = []
        for first in range(0, parallel.world_size, self.width):
            ours, theirs = Pipe()
            pid = fork(_serve, self.vllm_config, first, self.pool_bytes, theirs, ours)
            theirs.close()
            self.stages.append((pid, ours))
        self.collective_rpc(rank.load_model)

    def collective_rpc(
        self,
        method: str | Callable[..., Any],
        timeout: object = None,
        args: Any = (),
        kwargs: Any = None,
        **_: Any,
    ) -> list[Any]:
        replies = []
        for pid, pipe in self.stages:
            pipe.send_bytes(cloudpickle.dumps((method, args, kwargs or {})))
            try:
                reply = pipe.recv_bytes()
            except EOFError:
                wait_for(pid)
                events.leave(events.REPORTED)
            replies += [cloudpickle.loads(reply) for _ in range(self.width)]
        return replies

    def check_health(self) -> None:
        return None

    def shutdown(self) -> None:
        return None


def _serve(config: Any, number: int, pool_bytes: int | None, pipe: Connection, other_end: Connection) -> None:
    from advisor.rehearse.cpu.worker.tensors import WithoutGpu

    other_end.close()
    arguments = {
        "vllm_config": config,
        "local_rank": 0,
        "rank": number,
        "distributed_init_method": "tcp://127.0.0.1:0",
        "is_driver_worker": True,
        "shared_worker_lock": threading.Lock(),
    }
    request = pipe.recv_bytes()
    with WithoutGpu():
        with events.reporting_errors():
            worker = WorkerWrapperBase(rpc_rank=0, global_rank=number)
            worker.init_worker([arguments])
            rank.skip_forward_passes(worker.worker, pool_bytes)
        while True:
            method, args, options = cloudpickle.loads(request)
            with events.reporting_errors():
                result = (
                    getattr(worker, method)(*args, **options)
                    if isinstance(method, str)
                    else method(worker, *args, **options)
                )
                pipe.send_bytes(cloudpickle.dumps(result))
            request = pipe.recv_bytes()


def _do_without_connectors() -> None:
    """A connector's class is looked up and checked. Creating it would reach for its peers."""
    from vllm.distributed.kv_transfer.kv_connector.v1.base import KVConnectorBase_V1

    def create(kind: type, *args: Any, **options: Any) -> Any:
        events.changed("connector", connector=kind.__name__)
        connector = mock.MagicMock()
        connector.get_mem_pool_context.return_value = connector.get_handshake_metadata.return_value = None
        connector.get_finished_count.return_value = None
        return connector

    patch(KVConnectorBase_V1, __new__=create)
