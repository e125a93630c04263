"""Runs kernels that were defined to be compiled in Triton's interpreter, with the GPU's number formats.

The interpreter keeps bf16 and FP8 as integers, does arithmetic on those bits, and truncates where a GPU
rounds. So here torch converts them, and the arithmetic is in float32.
"""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import torch
import triton.language as tl
from triton.runtime import interpreter
from triton.runtime.interpreter import InterpretedFunction, InterpreterBuilder, TensorHandle
from triton.runtime.jit import JITFunction

from advisor.rehearse.cpu.worker.stand_ins import patch, wrap

NARROW = {
    tl.bfloat16: torch.bfloat16,
    tl.float8e4nv: torch.float8_e4m3fn,
    tl.float8e4b8: torch.float8_e4m3fnuz,
}
_interpreted = {}
launched = set()  # by name


def begin():
    patch(
        JITFunction,
        run=_launch,
        __call__=lambda kernel, *args, **named: _of(kernel).rewrite()(*args, **named),
    )
    patch(InterpreterBuilder, cast_impl=_cast, create_fp_to_fp=_cast)
    wrap(InterpreterBuilder, "binary_op", _binary)
    wrap(
        InterpreterBuilder, "create_dot", lambda dot, self, a, b, *rest: dot(self, _wide(a), _wide(b), *rest)
    )
    wrap(
        InterpreterBuilder,
        "create_fneg",
        lambda negate, self, a: _cast(self, negate(self, _wide(a)), a.dtype),
    )
    interpreter._patch_lang(
        SimpleNamespace(__globals__={"tl": tl, "core": tl.core})
    )  # for good, and for helpers too
    builder = interpreter.interpreter_builder
    builder.options = replace(builder.options, sanitize_overflow=False)  # half of the time, and never read
    wrap(tl.core, "_type_for_tuple_values", _tuple_type)
    np.seterr(all="ignore")


def _of(kernel):
    if kernel.fn not in _interpreted:
        _interpreted[kernel.fn] = InterpretedFunction(kernel.fn)
    return _interpreted[kernel.fn]


def _launch(kernel, *args, **options):
    launched.add(kernel.__name__)
    with torch._C.DisableTorchFunction():
        return _of(kernel).run(*args, **options)


def _tuple_type(original, values, *fields):
    """The compiler makes a constant of None or a slice in a tuple, and the interpreter does not."""
    bare = (slice, type(None))
    return original([tl.constexpr(each) if isinstance(each, bare) else each for each in values], *fields)


def _wide(handle):
    if handle.dtype.scalar not in NARROW:
        return handle
    bits = torch.from_numpy(np.array(handle.data, order="C"))
    return TensorHandle(bits.view(NARROW[handle.dtype.scalar]).float().numpy(), tl.float32)


def _cast(builder, source, kind, *rounding):
    data, kind = _wide(source).data, kind.scalar
    if (dtype := NARROW.get(kind)) is None:
        return TensorHandle(data.astype(interpreter._get_np_dtype(kind)), kind)
    values = torch.from_numpy(np.array(data, dtype=np.float32, order="C"))
    if dtype.itemsize == 1:  # the GPU's conversion saturates
        values = values.clamp(-torch.finfo(dtype).max, torch.finfo(dtype).max)
    return TensorHandle(
        values.to(dtype).view(torch.uint8 if dtype.itemsize == 1 else torch.uint16).numpy(), kind
    )


def _binary(original, builder, left, right, operation):
    result = original(builder, _wide(left), _wide(right), operation)
    if result.data.dtype == bool:  # the interpreter would give a comparison its operands' type
        return TensorHandle(result.data, tl.int1)
    return _cast(builder, result, left.dtype) if left.dtype.scalar in NARROW else result
