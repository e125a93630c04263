"""Runs in each of SGLang's processes, and stands in for libraries that it never calls on a CPU."""

import importlib
import runpy
from pathlib import Path
from types import SimpleNamespace

MODULES = "triton torchvision torchaudio torchcodec xgrammar tvm_ffi tilelang numba dill timm vllm"


def no_gpu():
    raise RuntimeError("There is no GPU.")


stand_ins = runpy.run_path(str(Path(__file__).parents[4] / "advisor/rehearse/cpu/worker/stand_ins.py"))
stand_ins["stand_in_for"](MODULES.split(), MODULES.split())
triton = importlib.import_module("triton")
triton.runtime = importlib.import_module("triton.runtime")
triton.runtime.driver = SimpleNamespace(active=SimpleNamespace(get_current_target=no_gpu))
