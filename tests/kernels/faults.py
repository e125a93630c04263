"""Faults to put between selfcheck and a sound kernel. Each function of FAULTS takes pytest's monkeypatch."""

import ctypes
import time

import torch

from advisor.selfcheck.adapters import Adapter, KernelCall, builtin, caches
from advisor.selfcheck.protocol import FAR, FARTHEST


def _writing(monkeypatch, quantize):
    sound = caches.quantize
    for module in (caches, builtin):
        monkeypatch.setattr(module, "quantize", lambda rows, dtype: quantize(sound, rows, dtype))


def fnuz_read_as_ocp(monkeypatch):
    def quantize(sound, rows, dtype):
        values, scales = sound(rows, torch.float8_e4m3fnuz)
        return values.view(torch.float8_e4m3fn), scales

    _writing(monkeypatch, quantize)


def dropped_scale(monkeypatch):
    def quantize(sound, rows, dtype):
        values, scales = sound(rows, dtype)
        return values, torch.ones_like(scales)

    _writing(monkeypatch, quantize)


def _after_storing(monkeypatch, spoil):
    sound = Adapter.store

    def store(adapter, keys, page):
        sound(adapter, keys, page)
        spoil(adapter)
        slots = adapter.cache.table[..., None].long() * adapter.page
        slots = slots + torch.arange(adapter.page, device=keys.device)
        adapter.cache = adapter.cache._replace(slots=slots.flatten(1))

    monkeypatch.setattr(Adapter, "store", store)


def wrong_page_size(monkeypatch):
    """The kernel takes pages for half as large as they were written."""

    def spoil(adapter):
        adapter.page //= 2
        data, table, slots, extra = adapter.cache
        data, extra = (
            part if part is None else part.reshape(-1, adapter.page, part.shape[-1]) for part in (data, extra)
        )
        adapter.cache = type(adapter.cache)(data, table.repeat_interleave(2, 1), slots, extra)

    _after_storing(monkeypatch, spoil)


def wrapped_offset(monkeypatch, limit=FAR):
    """Byte offsets lose their top bit, so the reads stay inside the cache and nothing crashes."""

    def spoil(adapter):
        stride = adapter.cache.data.stride(0) * adapter.cache.data.itemsize
        table = adapter.cache.table.long() * stride % limit // stride
        adapter.cache = adapter.cache._replace(table=table.int())

    _after_storing(monkeypatch, spoil)


def wrapped_unsigned_offset(monkeypatch):
    """Byte offsets keep 32 bits, which is right up to 4 GiB."""
    wrapped_offset(monkeypatch, FARTHEST)


def unwritten_output(monkeypatch):
    """The launch is skipped. A kernel that allocates its own output still does that."""

    def call(adapter, *positional, out=None, **named):
        if out is not None:
            return lambda: out
        return lambda: torch.empty(len(positional[2]), adapter.context, device=adapter.bench.device)

    monkeypatch.setattr(Adapter, "call", call)


def one_nan(monkeypatch):
    sound = KernelCall.answer

    def answer(*arguments):
        result = sound(*arguments)
        result[(0,) * result.ndim] = torch.nan
        return result

    monkeypatch.setattr(KernelCall, "answer", answer)


FAULTS = {
    fnuz_read_as_ocp: "wrong flavour (FNUZ or OCP)",
    dropped_scale: "a scale is dropped",
    wrong_page_size: "wrong page size",
    wrapped_offset: "past 2 GiB are wrong, as with a wrapped 32-bit offset",
    wrapped_unsigned_offset: "past 4 GiB are wrong, as with a wrapped unsigned 32-bit offset",
    unwritten_output: "left unwritten",
    one_nan: "NaN or infinity in 1 of",
}


# These take a kernel's place in a child process.
def segfault(*_, **__):
    ctypes.string_at(0)


def hang(*_, **__):
    time.sleep(3600)


def device_assert(q, *_, **__):
    """On a GPU, this leaves the process unable to launch anything."""
    return q[torch.tensor([len(q)], device=q.device)].cpu()
