"""Tensors without a GPU. Start-up reads back its small ones, so those are real, and large ones are hollow.

A tensor that is meant for the GPU lies on the CPU or on the meta device, and says that it is on the GPU.
"""

import mmap
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch.utils import _device
from torch.utils._pytree import tree_map_only

from advisor.rehearse.cpu.worker.stand_ins import is_stand_in

LARGEST_REAL = 1 << 17  # elements
GPU = torch.device("cuda", 0)
CONSTRUCTORS = _device._device_constructors()
SIZED = {
    *(torch.empty, torch.zeros, torch.ones, torch.full, torch.arange, torch.rand, torch.randn, torch.randint),
    *(torch.empty_like, torch.zeros_like, torch.ones_like, torch.full_like, torch.empty_strided),
    *(torch.Tensor.new_empty, torch.Tensor.new_zeros, torch.Tensor.new_ones, torch.Tensor.new_full),
}
FILLS = {torch.Tensor.fill_, torch.Tensor.zero_, torch.Tensor.copy_}
MOVES = {torch.Tensor.cuda: ("cuda",), torch.Tensor.cpu: ("cpu",), torch.Tensor.to: ()}
READS = {torch.Tensor.numpy, torch.Tensor.tolist, torch.Tensor.item}
ANSWERS = {torch.Tensor.is_pinned: True, torch.Tensor.record_stream: None}
Function = Callable[..., Any]


class WithoutGpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(self, func: Function, types: object, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = dict(kwargs or {})
        name = getattr(func, "__name__", "")
        if name == "__get__":
            return _attribute(func, args[0])
        if name == "__set__" and isinstance(args[1], torch.Tensor) and args[0].is_meta != args[1].is_meta:
            return None  # `parameter.data = ...` cannot change between hollow and real
        if func in ANSWERS:
            return ANSWERS[func]
        if func in MOVES:
            return _moved(args[0], [*MOVES[func], *args[1:], *kwargs.values()])
        if func is torch.Tensor.pin_memory or (func in FILLS and args[0].numel() > LARGEST_REAL):
            return args[0]
        if func in CONSTRUCTORS or func in SIZED or "device" in kwargs:
            return _made(func, args, kwargs)
        if func in READS and args[0].is_meta:
            return func(_untouched(args[0]))
        return _computed(func, args, kwargs)


def _is_gpu(place: object) -> bool:
    return type(place) is int or (isinstance(place, str | torch.device) and str(place).startswith("cuda"))


def _on_gpu(tensor: Any) -> bool:
    return hasattr(tensor.untyped_storage(), "on_gpu")


def _put_on_gpu(tensor: Any) -> Any:
    """The mark is on the storage, so views share it."""
    tensor.untyped_storage().on_gpu = True
    return tensor


def _attribute(getter: Any, tensor: Any) -> Any:
    on_gpu = {"device": GPU, "is_cuda": True, "is_cpu": False}
    name = getter.__self__.__name__
    return on_gpu[name] if name in on_gpu and _on_gpu(tensor) else getter(tensor)


def _moved(tensor: Any, given: list[Any]) -> Any:
    if given and isinstance(like := given[0], torch.Tensor):
        given = [like.dtype, GPU if _on_gpu(like) else like.device]
    dtype = next((each for each in given if isinstance(each, torch.dtype)), tensor.dtype)
    place = next((each for each in given if _is_gpu(each) or isinstance(each, str | torch.device)), None)
    to_gpu = _on_gpu(tensor) if place is None else _is_gpu(place)
    if str(place) == "meta" or (to_gpu and not _on_gpu(tensor) and tensor.numel() > LARGEST_REAL):
        tensor = tensor.to("meta")
    elif to_gpu != _on_gpu(tensor):
        tensor = _untouched(tensor) if tensor.is_meta and not to_gpu else tensor.clone()
    return _put_on_gpu(tensor.to(dtype)) if to_gpu else tensor.to(dtype)


def _made(func: Function, args: Any, kwargs: dict[str, Any]) -> Any:
    if args and is_stand_in(args[0]):  # such as a table of addresses from compiled code
        func, args = torch.zeros, (1,)
    place = kwargs.get("device")
    like = args[0] if args and isinstance(args[0], torch.Tensor) else None
    if place is None:
        place = _device.CURRENT_DEVICE if like is None else GPU if _on_gpu(like) else like.device
    if "pin_memory" in kwargs:
        kwargs["pin_memory"] = False
    hollow = str(place) == "meta" or (like is not None and like.is_meta and func not in SIZED)
    made = func(*args, **{**kwargs, "device": "meta" if hollow or func in SIZED else "cpu"})
    if made.is_meta and not hollow:
        if made.numel() <= LARGEST_REAL or (func is torch.arange and not _is_gpu(place)):
            made = func(*args, **{**kwargs, "device": "cpu"})
        elif not _is_gpu(place):
            made = _untouched(made)
    return _put_on_gpu(made) if _is_gpu(place) else made


def _untouched(like: Any) -> Any:
    """Host memory that costs nothing until it is written."""
    size = like.numel() * like.element_size()
    pages = mmap.mmap(-1, size + 1, mmap.MAP_PRIVATE)
    return torch.frombuffer(pages, dtype=torch.uint8)[:size].view(like.dtype).view(like.shape)


def _computed(func: Function, args: Any, kwargs: dict[str, Any]) -> Any:
    try:
        result = func(*args, **kwargs)
    except (RuntimeError, NotImplementedError):
        if len({each.is_meta for each in _tensors((*args, *kwargs.values()))}) < 2:
            raise
        # Whatever depends on a hollow tensor is hollow.
        hollow_args, hollow_kwargs = tree_map_only(torch.Tensor, lambda each: each.to("meta"), (args, kwargs))
        result = func(*hollow_args, **hollow_kwargs)
    outputs = [] if func in READS else _tensors([result])
    if outputs and any(map(_on_gpu, inputs := _tensors((*args, *kwargs.values())))):
        for each in outputs:
            if not any(each is other for other in inputs):  # a copy into host memory stays there
                _put_on_gpu(each)
    return result


def _tensors(values: Iterable[Any]) -> list[Any]:
    flat = (each for value in values for each in (value if type(value) in (list, tuple) else (value,)))
    return [each for each in flat if isinstance(each, torch.Tensor)]
