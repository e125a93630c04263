"""Recommendations made by hand, which between them reach every adapter."""

from dataclasses import dataclass, replace

from packaging.version import Version

from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from advisor.deployment.model import Deployment, Layout, Member
from advisor.recommend.advice import Advice, PlannedTarget
from advisor.recommend.decisions import Decision
from advisor.selfcheck import plan

V41, V4, V32 = "deepseek-v4.1-flash", "deepseek-v4-flash", "deepseek-v3.2"
GLM_FLASH, M3, M31 = "glm-5.3-flash", "minimax-m3", "minimax-m3.1-flash"


@dataclass(frozen=True)
class Case:
    engine: str
    arch: str
    model: str
    kernel: str
    kv: str
    indexer: str
    block: int
    tp: int = 8
    since: str = "0"
    sparse_logits: bool = False
    settings: tuple[tuple[str, object], ...] = ()

    def __str__(self):
        return f"{self.arch}-{self.model}-{self.kernel}-{self.kv}-{self.indexer}"

    def advice(self, db, release=None, **facts):
        release = release or releases(db, self.engine)[-1]
        family = db.index(Model)[self.model].family
        vendor = "amd" if self.arch.startswith("gfx") else "nvidia"
        target = PlannedTarget(
            self.engine, release, release, vendor, self.arch, None, 8, self.model, self.model, family, self.tp
        )
        chosen = {"sparse_mla_kernel": self.kernel, "indexer_dtype": self.indexer, "block_size": self.block}
        runs = {**chosen, "kv_cache_dtype": self.kv, "sparse_logits": self.sparse_logits, **facts}
        args = ("--tensor-parallel-size", str(self.tp))
        launch = {"entry": (self.engine, "serve"), "model": self.model, "args": args}
        return Advice(
            target=replace(target, draft_tokens=5),
            decisions={name: Decision(value, "") for name, value in chosen.items()},
            deployment=Deployment((Member(Layout(self.tp), self.tp, **launch),)),
            facts={
                "engine": self.engine,
                "release": release,
                "vendor": vendor,
                "arch": self.arch,
                "family": family,
                "model": self.model,
                "tp": self.tp,
                **dict(self.settings),
                **{f"runs.{name}": value for name, value in runs.items()},
            },
        )

    def geometry(self, db):
        return db.index(Model)[self.model].geometry

    def jobs(self, db, release=None, **facts):
        return plan.engine_jobs(db, self.advice(db, release, **facts), self.geometry(db))


AMD = ("gfx942", "gfx950")
OPUS, UNIFIED = (("opus_prefill", True),), (("hip_kernel", "unified_kv_triton"),)
HOPPER = Case("vllm", "sm90", V41, "flashmla", "fp8", "fp8", 64)
MI355X = Case("vllm", "gfx950", V41, "gluon", "fp8", "mxfp4", 128, tp=4, since="0.32.0", sparse_logits=True)
NVFP4 = Case("sglang", "gfx950", M31, "triton", "nvfp4", "nvfp4", 128, tp=4, since="1.0.1")
MEGA = Case("vllm", "sm100", V41, "flashmla-mega", "nvfp4", "mxfp4", 128, tp=4, since="0.34.0")
CASES = (
    HOPPER,
    Case("vllm", "sm90", V41, "hopper-cute", "fp8", "fp8", 64, since="0.35.0", sparse_logits=True),
    Case("vllm", "sm90", V4, "flashmla", "fp8", "fp8", 256),
    Case("vllm", "sm90", V32, "flashmla", "fp8", "fp8", 64),
    Case("vllm", "sm90", V32, "flashmla", "bf16", "fp8", 64),
    Case("vllm", "sm90", V32, "flash-attn", "bf16", "fp8", 64),
    Case("vllm", "sm90", GLM_FLASH, "flash-attn", "bf16", "fp8", 640),
    Case("vllm", "sm90", GLM_FLASH, "flashinfer", "bf16", "fp8", 640),
    Case("vllm", "sm90", M3, "triton", "bf16", "bf16", 128),
    Case("vllm", "sm90", M3, "triton", "fp8", "fp8", 128, tp=2, since="0.32.0"),
    Case("vllm", "sm100", V32, "flashinfer", "fp8", "fp8", 64),
    Case("vllm", "sm100", V32, "flash-attn", "bf16", "fp8", 64, since="0.33.0"),
    Case("vllm", "sm100", V4, "flashmla", "fp8", "mxfp4", 256),
    Case("vllm", "sm100", V41, "flashmla", "fp8", "fp8", 128),
    MEGA,
    MI355X,
    Case("vllm", "gfx950", V41, "triton", "fp8", "fp8", 64, tp=4),
    Case("vllm", "gfx942", V4, "triton", "fp8", "fp8", 256),
    Case("vllm", "gfx950", V4, "gluon", "fp8", "fp8", 256, since="0.32.0"),
    Case("vllm", "gfx950", V32, "gluon", "fp8", "fp8", 64, since="0.32.0"),
    Case("vllm", "gfx942", V32, "aiter", "bf16", "fp8", 64),
    Case("vllm", "gfx942", V32, "aiter", "fp8", "fp8", 64),
    Case("vllm", "gfx950", GLM_FLASH, "aiter", "bf16", "fp8", 640),
    Case("vllm", "gfx950", M3, "triton", "bf16", "bf16", 128, tp=4),
    Case("vllm", "gfx942", M3, "triton", "fp8", "fp8", 128, tp=4, since="0.34.0"),
    Case("vllm", "gfx950", M3, "aiter", "fp8", "fp8", 128, tp=4),
    Case("sglang", "sm90", V41, "flashmla", "fp8", "mxfp4", 256, since="0.5.21"),
    Case("sglang", "sm90", V32, "flash-attn", "bf16", "fp8", 64),
    Case("sglang", "sm90", V32, "flashmla", "fp8", "fp8", 64),
    Case("sglang", "sm90", V32, "flashmla", "bf16", "fp8", 64),
    Case("sglang", "sm90", M3, "triton", "bf16", "bf16", 128),
    Case("sglang", "sm90", M3, "triton", "fp8", "fp8", 128, tp=2),
    Case("sglang", "sm100", V41, "flashmla", "fp8", "mxfp4", 256, tp=4, since="0.5.21"),
    Case("sglang", "sm100", V4, "flashmla", "fp8", "mxfp4", 256),
    Case("sglang", "sm100", V32, "trtllm", "fp8", "fp8", 64),
    Case("sglang", "sm100", M3, "msa", "bf16", "bf16", 128),
    Case("sglang", "gfx950", V41, "gluon", "fp8", "mxfp4", 256, tp=4, since="0.5.22"),
    Case("sglang", "gfx950", V41, "gluon", "fp8", "mxfp4", 256, tp=4, since="0.5.22", settings=OPUS),
    Case("sglang", "gfx942", V41, "triton", "fp8", "mxfp4", 256, tp=2, since="1.0.1"),
    Case("sglang", "gfx950", V4, "triton", "fp8", "fp8", 256, settings=UNIFIED),
    Case("sglang", "gfx942", V4, "tilelang", "fp8", "fp8", 256),
    Case("sglang", "gfx950", V4, "triton", "fp8", "fp8", 256),
    Case("sglang", "gfx942", V32, "triton", "bf16", "fp8", 64),
    Case("sglang", "gfx950", "glm-5.3", "triton", "fp8", "fp8", 64),
    Case("sglang", "gfx950", V32, "tilelang", "bf16", "fp8", 64),
    Case("sglang", "gfx950", M3, "triton", "bf16", "bf16", 1, tp=4),
    Case("sglang", "gfx950", M3, "triton", "bf16", "fp8", 128, tp=2),
    Case("sglang", "gfx950", GLM_FLASH, "triton", "fp8", "fp8", 256, tp=2, since="0.5.21"),
    NVFP4,
)


def cases(engine, release):
    return [case for case in CASES if case.engine == engine and Version(release) >= Version(case.since)]


def distinct_jobs(db, engine, release):
    """Each case with those of its runnable jobs that no earlier case has."""
    seen = []
    for case in cases(engine, release):
        jobs = [job for job in case.jobs(db, release) if not job.obstacle]
        if fresh := [job for job in jobs if (job.name, job.shape, job.kernels) not in seen]:
            seen += [(job.name, job.shape, job.kernels) for job in fresh]
            yield case, fresh


def amd_jobs(db, engine, release, arch):
    """One job for each adapter, role and cache type that the cases reach on `arch`."""
    found = {}
    for case in cases(engine, release):
        portable = case.kernel != "gluon" and case.indexer in ("bf16", "fp8")
        if case.arch == arch or (case.arch in AMD and portable):
            for job in replace(case, arch=arch).jobs(db, release):
                if len(job.kernels) == 1 and not (job.obstacle or job.beyond_launch):
                    found.setdefault((job.kernels[0].name, job.name, job.kernels[0].dtype), job)
    return sorted(found.values(), key=lambda job: job.kernels[0].name)


def shrunk(job):
    """The job at sizes that a CPU can manage."""
    block = job.shape.block
    picks = 32 if block == 1 else 2
    small = replace(
        job.shape,
        picks=picks,
        window=job.shape.window and 16,
        decode_rows=(4,),
        timed_rows=4,
        prefill_rows=8,
        context=256 if block == 1 else 1024,
        prefill_context=256 if block == 1 else 512,
    )
    kernels = (replace(kernel, candidates=kernel.candidates and (16, 8)) for kernel in job.kernels)
    return replace(job, shape=small, kernels=tuple(kernels))
