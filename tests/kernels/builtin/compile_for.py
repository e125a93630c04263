"""Compile, with no GPU, what the public functions would launch: python compile_for.py ARCH.

Prints JSON: for each case, its matrix instructions, the shared memory that it needs and, on SM90, how often
it waits for a matrix instruction.
"""

import json
import re
import sys
from functools import partial
from types import SimpleNamespace

import torch
import triton
from triton.backends.compiler import GPUTarget

from advisor.selfcheck.builtin import attention, indexer
from advisor.selfcheck.builtin.cache import allocate, encode, fp8_format

TARGETS = {
    "gfx942": GPUTarget("hip", "gfx942", 64),
    "gfx950": GPUTarget("hip", "gfx950", 64),
    "sm90": GPUTarget("cuda", 90, 32),
    "sm100": GPUTarget("cuda", 100, 32),
}
MATRIX_INSTRUCTION = r"\b(?:v_mfma_|wgmma\.mma_async|tcgen05\.mma|mma\.sync)[\w.:]*"


def pretend(target):
    """Make every launch compile for `target` instead of running. The returned list collects the results."""
    triton.runtime.driver.set_active(
        SimpleNamespace(
            get_current_target=lambda: target, get_current_device=lambda: 0, get_current_stream=lambda _: 0
        )
    )
    compiled = []

    def compile_only(run, *args, warmup, **options):
        compiled.append(run(*args, warmup=True, **options))

    for kernel in (attention.slots_kernel, attention.sparse_mla_kernel, indexer.indexer_logits_kernel):
        kernel.run = partial(compile_only, kernel.run)
    return compiled


def integers(*shape):
    return torch.zeros(shape, dtype=torch.int32)


def attend(heads, dim, format):
    q = torch.zeros(2, heads, dim, dtype=torch.bfloat16)
    cache = allocate(2, 64, dim, format, "cpu")
    attention.sparse_mla(
        q, cache, integers(2, 2), integers(2, 512), 1.0, lengths=integers(2), sink=torch.zeros(heads)
    )


def index(format):
    q = encode(torch.zeros(2, 32, 128), format)
    cache = allocate(2, 64, 128, format, "cpu")
    indexer.indexer_logits(q, torch.zeros(2, 32), cache, integers(2, 2), integers(2))


def main(arch):
    compiled = pretend(TARGETS[arch])
    fp8 = fp8_format(arch)
    cases = {
        "attention-64-512-bf16": partial(attend, 64, 512, "bf16"),
        "attention-128-576-bf16": partial(attend, 128, 576, "bf16"),
        "attention-128-576-fp8": partial(attend, 128, 576, fp8),
        "few-heads-8-512-fp8": partial(attend, 8, 512, fp8),
        "indexer-fp8": partial(index, fp8),
        "indexer-mxfp4": partial(index, "mxfp4"),
    }
    report = {}
    for name, launch in cases.items():
        compiled.clear()
        launch()
        assembly = "".join(kernel.asm["amdgcn" if arch.startswith("gfx") else "ptx"] for kernel in compiled)
        instructions = sorted(set(re.findall(MATRIX_INSTRUCTION, assembly)))
        report[name] = {
            "instructions": instructions,
            "shared": max(each.metadata.shared for each in compiled),
        }
        if arch == "sm90":
            report[name]["waits"] = max(kernel.asm["sass"].count("WARPGROUP.DEPBAR") for kernel in compiled)
    print(json.dumps(report))


if __name__ == "__main__":
    main(sys.argv[1])
