"""Quantised rows, and paged caches of them, as the built-in kernels read them.

A cache is `Rows` shaped [pages, page_size, ...]. Position p of a sequence is in its slot
`block_table[p // page_size] * page_size + p % page_size`.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

import torch

Format = Literal["bf16", "fp8", "fp8-fnuz", "mxfp4"]

DTYPES: dict[Format, torch.dtype] = {
    "bf16": torch.bfloat16,
    "fp8": torch.float8_e4m3fn,
    "fp8-fnuz": torch.float8_e4m3fnuz,
    "mxfp4": torch.uint8,
}
MX_GROUP = 32
_E2M1 = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)
_E8M0_BIAS = 127


class Rows(NamedTuple):
    """Vectors of `dim` numbers in one format.

    bf16:   values [..., dim], no scales
    FP8:    values [..., dim], scales [..., 1] float32
    MXFP4:  values [..., dim / 2] uint8 (two E2M1, low half first), scales [..., dim / 32] uint8 (E8M0)
    """

    values: torch.Tensor
    scales: torch.Tensor | None

    @property
    def is_mxfp4(self) -> bool:
        return bool(self.values.dtype == DTYPES["mxfp4"])

    @property
    def dim(self) -> int:
        return int(self.values.shape[-1]) * (2 if self.is_mxfp4 else 1)


def fp8_format(arch: str) -> Format:
    """The FP8 flavour that the matrix units of an architecture ("gfx942", "sm90") take."""
    return "fp8-fnuz" if arch == "gfx942" else "fp8"


def encode(x: torch.Tensor, format: Format) -> Rows:
    """Quantise along the last dimension."""
    if format == "bf16":
        return Rows(x.to(torch.bfloat16), None)
    if format == "mxfp4":
        return _encode_mxfp4(x.float())
    largest = torch.finfo(DTYPES[format]).max
    scales = x.float().abs().amax(-1, keepdim=True).clamp(min=1e-12) / largest
    return Rows((x / scales).clamp(-largest, largest).to(DTYPES[format]), scales)


def _encode_mxfp4(x: torch.Tensor) -> Rows:
    groups = x.unflatten(-1, (-1, MX_GROUP))
    peaks = groups.abs().amax(-1, keepdim=True).clamp(min=1e-12)
    exponents = torch.log2(peaks / _E2M1[-1]).ceil()
    scaled = (groups / exponents.exp2()).flatten(-2).contiguous()
    grid = torch.tensor(_E2M1, device=x.device)
    codes = torch.bucketize(scaled.abs(), (grid[1:] + grid[:-1]) / 2, out_int32=True) + 8 * (scaled < 0)
    packed = codes[..., 0::2] + 16 * codes[..., 1::2]
    return Rows(packed.to(torch.uint8), (exponents.squeeze(-1) + _E8M0_BIAS).to(torch.uint8))


def decode(rows: Rows) -> torch.Tensor:
    """The float32 numbers that `rows` stand for."""
    if rows.scales is None:
        return rows.values.float()
    if not rows.is_mxfp4:
        return rows.values.float() * rows.scales
    grid = torch.tensor(_E2M1, device=rows.values.device)
    codes = torch.stack((rows.values & 15, rows.values >> 4), -1).flatten(-2)
    scales = (rows.scales.float() - _E8M0_BIAS).exp2().repeat_interleave(MX_GROUP, -1)
    return torch.cat((grid, -grid))[codes.long()] * scales


def allocate(pages: int, page_size: int, dim: int, format: Format, device: torch.device | str) -> Rows:
    """An uninitialised cache. A result depends only on the slots that a kernel is pointed at."""
    row = encode(torch.zeros(dim), format)

    def paged(part: torch.Tensor) -> torch.Tensor:
        return torch.empty(pages, page_size, len(part), dtype=part.dtype, device=device)

    return Rows(paged(row.values), None if row.scales is None else paged(row.scales))


def write(cache: Rows, slots: torch.Tensor, rows: Rows) -> None:
    """Store `rows` [n, ...], in the cache's format, at `slots` [n]."""
    if rows.values.dtype != cache.values.dtype:
        raise ValueError(f"the cache holds {cache.values.dtype}, not {rows.values.dtype}")
    for target, source in zip(cache, rows, strict=True):
        if target is not None and source is not None:
            # As bytes, because torch cannot index every FP8 type on every device.
            target.view(torch.uint8).flatten(0, 1)[slots.long()] = source.contiguous().view(torch.uint8)
