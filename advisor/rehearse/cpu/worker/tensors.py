"""Tensors without a GPU. Start-up reads back its small ones, so those are real, and large ones are hollow."""

import mmap
from collections.abc import Callable
from typing import Any

import torch
from torch.utils import _device
from torch.utils._pytree import tree_leaves, tree_map_only

LARGEST_REAL = 1 << 17  # elements
GPU = torch.device("cuda", 0)
CONSTRUCTORS = _device._device_constructors()
SIZED = {
    *(torch.empty, torch.zeros, torch.ones, torch.full, torch.arange, torch.rand, torch.randn, torch.randint),
    *(torch.empty_like, torch.zeros_like, torch.ones_like, torch.full_like, torch.empty_strided),
    *(torch.Tensor.new_empty, torch.Tensor.new_zeros, torch.Tensor.new_ones, torch.Tensor.new_full),
}
FILLS = {torch.Tensor.fill_, torch.Tensor.zero_, torch.Tensor.copy_}
STAYS = {torch.Tensor.cuda, torch.Tensor.pin_memory}
READS = {torch.Tensor.cpu, torch.Tensor.numpy, torch.Tensor.tolist, torch.Tensor.item}


class WithoutGpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(
        self, func: Callable[..., Any], types: object, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = dict(kwargs or {})
        name = getattr(func, "__name__", "")
        if name == "__get__":
            return _attribute(func, args[0])
        if name == "__set__" and isinstance(args[1], torch.Tensor) and args[0].is_meta != args[1].is_meta:
            return None  # `parameter.data = ...` cannot change between hollow and real
        if func in STAYS:
            return args[0]
        if func is torch.Tensor.is_pinned:
            return True
        if func is torch.Tensor.to:
            return _moved(args[0], args[1:], kwargs)
        if func in FILLS and args[0].numel() > LARGEST_REAL:
            return args[0]
        if func in CONSTRUCTORS or func in SIZED or "device" in kwargs:
            return _made(func, args, kwargs)
        return _computed(func, args, kwargs)


def _is_gpu(place: object) -> bool:
    return type(place) is int or (isinstance(place, str | torch.device) and str(place).startswith("cuda"))


def _attribute(getter: Any, tensor: Any) -> Any:
    name = getter.__self__.__name__
    if name == "is_cuda":
        return True
    return GPU if name == "device" and tensor.is_meta else getter(tensor)


def _moved(tensor: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    """It stays real or hollow. Only its type may change."""
    given = [each.dtype if isinstance(each, torch.Tensor) else each for each in (*args, *kwargs.values())]
    dtype = next((each for each in given if isinstance(each, torch.dtype)), tensor.dtype)
    return (tensor.to("meta") if tensor.numel() > LARGEST_REAL and any(map(_is_gpu, given)) else tensor).to(
        dtype
    )


def _made(func: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
    place = kwargs.get("device")
    if place is None:
        like = args[0] if args and isinstance(args[0], torch.Tensor) else None
        place = _device.CURRENT_DEVICE if like is None else GPU if like.is_meta else None
    if "pin_memory" in kwargs:
        kwargs["pin_memory"] = False
    if str(place) == "meta":
        return func(*args, **{**kwargs, "device": "meta"})
    if func in SIZED and (hollow := func(*args, **{**kwargs, "device": "meta"})).numel() > LARGEST_REAL:
        if _is_gpu(place):
            return hollow
        if func is not torch.arange:
            return _untouched(hollow)
    return func(*args, **{**kwargs, "device": "cpu"})


def _untouched(like: Any) -> Any:
    """Host memory that costs nothing until it is written."""
    no_reserve = 0x4000
    pages = mmap.mmap(-1, like.numel() * like.element_size(), mmap.MAP_SHARED | no_reserve)
    return torch.frombuffer(pages, dtype=torch.uint8).view(like.dtype).view(like.shape)


def _computed(func: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
    if func in READS and args[0].is_meta:
        return func(_untouched(args[0]) if args[0].numel() else torch.empty_like(args[0], device="cpu"))
    try:
        return func(*args, **kwargs)
    except (RuntimeError, NotImplementedError):
        tensors = [each for each in tree_leaves((args, kwargs)) if isinstance(each, torch.Tensor)]
        if len({each.is_meta for each in tensors}) < 2:
            raise
    # Whatever depends on a hollow tensor is hollow.
    args, kwargs = tree_map_only(torch.Tensor, lambda each: each.to("meta"), (args, kwargs))
    return func(*args, **kwargs)
