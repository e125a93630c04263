"""KV pools that others measured and published, each with its launch as far as the source gives it."""

from dataclasses import dataclass, replace

from advisor.catalog.gpus import Gpu, vendor_of
from advisor.checkpoints.identify import identify
from advisor.memory import GIB, MemoryInputs, estimate


def deployment(db, model, gpu, tp, engine="vllm", release="0.30.0", **settings):
    product = db.index(Gpu)[gpu]
    vendor = vendor_of(db, product)
    hardware = MemoryInputs(
        engine, release, product.arch, vendor, identify(db, model), gpu, product.memory_mib
    )
    return replace(hardware, tp=tp, **settings)


@dataclass(frozen=True)
class Published:
    model: str
    gpu: str
    tp: int
    settings: dict  # as estimated; what is left out is the engine's default
    source: str
    gib: float | None = None
    tokens: int | None = None
    fitted: bool = True

    def comparisons(self, db):
        """The unit, the measured figure and our range, for each figure that was published."""
        pool = estimate(db, deployment(db, self.model, self.gpu, self.tp, **self.settings)).pool
        rows = [("GiB", self.gib, pool.bytes / GIB), ("tokens", self.tokens, pool.tokens)]
        return [row for row in rows if row[1] is not None]


_FP8 = {"kv_cache_dtype": "fp8", "draft_tokens": 5}
_V41 = _FP8 | {"engram_offload": True, "indexer_dtype": "fp8"}
_V41_CAPPED = _V41 | {"batched_tokens": 4096, "max_sequences": 16}
_GLM_ROCM = _FP8 | {"memory_fraction": 0.8, "context": 524288, "max_sequences": 32}
_FLASH_ROCM = {"kv_cache_dtype": "bf16", "context": 131072}
_M31 = _FP8 | {
    "release": "0.33.0",
    "indexer_dtype": "fp8",
    "draft_tokens": 7,
    "moe_backend": "triton_unfused",
    "memory_fraction": 0.85,
    "batched_tokens": 32768,
    "max_sequences": 16,
}
_RECIPE, _THREAD, _QUOTED = "vLLM recipe", "vllm-project/vllm#55221", "vLLM recipe, second-hand"

POOLS = [
    Published("DeepSeek-V4.1-Flash", "H200", 4, _V41_CAPPED, _RECIPE, gib=38.5, tokens=20_000_000),
    Published("DeepSeek-V4.1-Flash", "H200", 8, _V41, "SemiAnalysisAI/InferenceX#3310", gib=66),
    Published("DeepSeek-V4.1-Flash", "MI300X", 2, _V41_CAPPED | {"memory_fraction": 0.9},
              "SemiAnalysisAI/InferenceX#3336", gib=-13.51),
    Published("zai-org/GLM-5.3", "H200", 8, _FP8, _RECIPE, gib=23, tokens=450_000),
    Published("zai-org/GLM-5.3", "MI325X", 8, _GLM_ROCM, _RECIPE, tokens=1_477_168),
    Published("zai-org/GLM-5.3", "MI350X", 8, _GLM_ROCM, _RECIPE, tokens=2_013_072),
    Published("GLM-5.3-Flash-NVFP4", "H200 NVL", 2, {"kv_cache_dtype": "fp8"}, _THREAD, tokens=4_503_445),
    Published("GLM-5.3-Flash-NVFP4", "H200 NVL", 2, {"kv_cache_dtype": "bf16"}, _THREAD, tokens=2_532_577),
    Published("MiniMax-M3.1-Flash-Quark-MXFP4", "MI325X", 4, _M31, "InferenceX launch", tokens=6_200_000),
    Published("GLM-5.3-Flash", "MI355X", 4, _FLASH_ROCM, _QUOTED, tokens=14_920_000, fitted=False),
    Published("GLM-5.3-Flash-BF16", "MI355X", 4, _FLASH_ROCM, _QUOTED, tokens=8_870_000, fitted=False),
]  # fmt: skip
