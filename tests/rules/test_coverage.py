"""Outside what is covered, advisor names what is not covered, gives no advice and blames nobody."""

import json
import sys

import pytest

from advisor import api
from advisor.catalog.facts import Fact
from advisor.catalog.families import Family
from advisor.catalog.integrity import open_catalog
from advisor.catalog.models import Model
from advisor.checkpoints.identify import identify
from advisor.errors import NotCovered, exit_status
from advisor.selfcheck.plan import engine_jobs

GLM = "vllm serve zai-org/GLM-5.2-FP8 -tp 8 --max-model-len 65536"
# A site's model as the first release took it: its family is only a name.
NEW_MODEL = """
models:
  - name: acme-1
    title: Acme-1
    family: acme
    model_types: [acme]
    architectures: [AcmeForCausalLM]
    checkpoints: [acme/Acme-1]
    quantization: bf16
    max_context: 65536
    geometry: {layers: 4, hidden_size: 1024, vocab_size: 1000, heads: 16, kv_heads: 8, head_dim: 128,
               rope_dim: 64, index_heads: 4, index_dim: 128, topk: 512, kv_rows: 4, index_rows: 4%s}
    evidence: [{source: synthetic}]
"""
EXPERTS = ", experts: 8, expert_size: 256"
DESCRIBED = """
families:
  - name: acme
    covered: [{engine: [vllm], release: {since: "0.33.0"}}]
    features: {attention: mla, selection: tokens, has.experts: false, has.recurrent_layers: false,
               has.engram_tables: false, has.attention_sinks: false}
    config_sections: [body]
    config_keys:
      layers: depth
      kv_rows: {key: kinds, where: {not: [window]}}
      index_rows: {key: kinds, where: [indexed], over: pool}
"""


@pytest.fixture
def site(tmp_path):
    def write(text):
        (tmp_path / "site").mkdir()
        (tmp_path / "site/acme.yaml").write_text(text)
        return [tmp_path / "site"]

    return write


def not_covered(*args, **target):
    with pytest.raises(NotCovered) as raised:
        api.recommend(*args, **target)
    assert exit_status(raised.value.findings) == 3
    return str(raised.value)


def test_a_covered_family_states_every_feature_and_has_a_model(db):
    features = {name for name in db.index(Fact) if name.startswith("has.")} | {"attention", "selection"}
    covered = [family for family in db.all(Family) if family.covered]
    assert [family.name for family in covered if not features <= family.features.keys()] == []
    assert {family.name for family in covered} == {model.family for model in db.all(Model)}


@pytest.mark.parametrize(
    ("gpu", "named"),
    [
        ("sm120", "sm120"),
        ("dgx-spark", "GB10"),
        ("NVIDIA GB10", "GB10"),
        ("NVIDIA RTX PRO 6000 Blackwell Server Edition", "RTX PRO 6000"),
        ("rtxpro6000", "RTX PRO 6000"),
        ("a100", "A100"),
    ],
)
def test_a_gpu_is_not_covered_by_name(gpu, named):
    assert named in not_covered("glm-5.2", gpu=gpu)
    verdict = api.check(GLM, gpu=gpu)
    assert (verdict.exit_status(strict=True), verdict.launches[0].runs) == (3, {})


def test_an_old_snapshot_that_called_its_gpu_a_failure_is_only_not_covered(tmp_path):
    finding = {"code": "unsupported-architecture", "effect": "fails", "message": "Found 1 x sm120."}
    snapshot = {"schema": 1, "gpus": [{"arch": "sm120"}], "findings": [finding]}
    (tmp_path / "node.json").write_text(json.dumps(snapshot))
    assert "sm120" in not_covered("glm-5.2", node=tmp_path / "node.json")


def test_a_pasted_gpu_is_not_covered(tmp_path):
    (tmp_path / "paste").write_text("GPU 0: NVIDIA GB10 (UUID: GPU-00000000-0000-0000-0000-000000000000)\n")
    assert "GB10 (sm121)" in not_covered("glm-5.2", node=tmp_path / "paste")


def test_a_rule_about_a_models_kernels_is_no_failure_on_another_gpu():
    launch = "vllm serve deepseek-ai/DeepSeek-V4-Flash -tp 8 --block-size 128"
    assert api.check(launch, gpu="h200").exit_status() == 1
    verdict = api.check(launch, gpu="sm120")
    (finding,) = (each for each in verdict.findings if each.code == "block-size-v4")
    assert (finding.effect, finding.impact, finding.repair, verdict.exit_status()) == ("note", "fails", {}, 3)


@pytest.mark.parametrize(
    "launch", [f"{GLM} --no-such-flag", "sglang serve deepseek-ai/DeepSeek-V4.1-Flash --tp 8"]
)
def test_what_the_engine_refuses_on_any_gpu_still_fails(launch):
    release = "0.5.20" if launch.startswith("sglang") else "0.35.0"
    assert api.check(launch, gpu="sm120", engine_version=release).exit_status() == 1


@pytest.mark.parametrize(
    ("engine", "title"), [("TRTLLM", "TensorRT-LLM"), ("tensorrt_llm", "TensorRT-LLM"), ("atom", "ATOM")]
)
def test_an_engine_is_not_covered_by_name(engine, title):
    assert f"{title} is not covered" in not_covered("glm-5.2", gpu="h200", engine=engine)


def test_a_snapshots_other_engine_counts_only_without_a_covered_one(tmp_path):
    def snapshot(*names):
        engines = [{"name": name, "version": "0.35.0"} for name in names]
        document = {"schema": 1, "gpus": [{"arch": "gfx950"}] * 8, "engines": engines}
        (tmp_path / "node.json").write_text(json.dumps(document))
        return tmp_path / "node.json"

    assert "ATOM" in not_covered("glm-5.2", node=snapshot("atom"))
    assert api.recommend("glm-5.2", node=snapshot("atom", "vllm")).target.engine == "vllm"


def test_callers_of_the_first_release_still_catch_it():
    assert issubclass(NotCovered, api.Unsupported) and issubclass(NotCovered, api.InputError)


def test_a_sites_model_of_a_new_family_opens_and_gets_no_advice(site):
    sites = site(NEW_MODEL % EXPERTS)
    assert "Acme-1 is not covered" in not_covered("acme-1", gpu="h200", sites=sites)
    verdict = api.check("vllm serve acme/Acme-1 --block-size 48", gpu="h200", sites=sites)
    assert [each.code for each in verdict.findings if each.effect != "note"] == []
    assert (verdict.exit_status(), verdict.launches[0].runs) == (3, {})
    assert api.recommend("glm-5.2", gpu="h200", sites=sites).target.family == "dsa"


def test_a_site_that_wrote_rows_for_its_family_keeps_its_advice(site):
    rows = """
outcomes:
  - fact: runs.sparse_mla_kernel
    cases: [{when: {family: [acme]}, value: triton}]
    evidence: [{source: synthetic}]
"""
    advice = api.recommend("acme-1", gpu="h200", sites=site(NEW_MODEL % EXPERTS + rows))
    assert advice.facts["runs.sparse_mla_kernel"] == "triton"


def test_a_described_family_needs_no_code_and_no_experts(site, tmp_path):
    sites = site(NEW_MODEL % "" + DESCRIBED)
    body = {"depth": 3, "kinds": ["indexed", "window", "shared", "indexed"], "pool": 4}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "acme", "body": body}))
    advice = api.recommend(tmp_path, gpu="mi355x", sites=sites)
    assert advice.facts["runs.sparse_mla_kernel"] in ("aiter", "gluon")
    geometry = identify(open_catalog(sites), str(tmp_path)).geometry
    assert (geometry.layers, geometry.kv_rows, geometry.index_rows, geometry.experts) == (3, 2, 0.25, 0)
    assert "with vLLM 0.32.0" in not_covered("acme-1", gpu="h200", engine_version="0.32.0", sites=sites)
    assert "with SGLang" in not_covered("acme-1", gpu="h200", engine="sglang", sites=sites)


def test_a_misspelt_figure_is_refused(site):
    with pytest.raises(api.InputError, match="'layer' is not a field of a geometry"):
        api.recommend("glm-5.2", gpu="h200", sites=site(DESCRIBED.replace("layers: depth", "layer: depth")))


def test_a_product_may_have_fewer_gpus_in_a_node(site):
    sites = site("gpus: [{name: Quad, arch: sm90, gpus_per_node: 4, evidence: [{source: synthetic}]}]")
    counts = [
        api.recommend("deepseek-v4-flash", gpu=gpu, sites=sites).target.gpus for gpu in ("quad", "h200")
    ]
    assert counts == [4, 8]


def test_an_environment_with_only_another_engine_is_not_covered(tmp_path, monkeypatch):
    (tmp_path / "tensorrt_llm-1.3.0.dist-info").mkdir()
    (tmp_path / "tensorrt_llm-1.3.0.dist-info/METADATA").write_text("Name: tensorrt_llm\nVersion: 1.3.0\n")
    monkeypatch.setattr("sys.path", [".", str(tmp_path), *sys.path])
    assert "TensorRT-LLM" in not_covered("glm-5.2", gpu="h200")
    assert api.recommend("glm-5.2", gpu="h200", engine="vllm").target.engine == "vllm"


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({"model_type": "kimi_k3", "architectures": ["KimiK31ForConditionalGeneration"]}, "Kimi-K3.1"),
        ({"model_type": "step5"}, "Step-5"),
        # Its language model has the type of Hy4-preview, which is covered.
        (
            {"text_config": {"model_type": "hy_v4"}, "architectures": ["HYV4VLForConditionalGeneration"]},
            "Hy4",
        ),
    ],
)
def test_a_recognised_config_is_not_covered_by_name(tmp_path, config, named):
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert not_covered(tmp_path, gpu="b200").startswith(named)


def test_a_recognised_model_fails_only_where_the_engine_refuses_it():
    launch = "vllm serve moonshotai/Kimi-K3.1-Pro -tp 8"
    verdicts = [api.check(launch, gpu="b200", engine_version=release) for release in ("0.33.0", "0.34.0")]
    assert [verdict.exit_status() for verdict in verdicts] == [1, 3]
    assert "0.34.0" in verdicts[0].findings[0].fix
    with pytest.raises(api.Unsupported) as raised:
        api.recommend("Kimi-K3.1", gpu="b200", engine_version="0.33.0")
    assert exit_status(raised.value.findings) == 1


def test_a_tag_may_mean_another_format_for_one_model(db):
    formats = [identify(db, name).quantization for name in ("tencent/Hy4-preview-FP8", "zai-org/GLM-5-FP8")]
    assert formats == ["mxfp8", "fp8"]


@pytest.mark.parametrize("engine", ["vllm", "sglang"])
def test_selfcheck_does_not_take_an_mla_kernel_for_another_kind_of_attention(db, engine):
    advice = api.recommend("qwen3.8-flash-next", gpu="h200", engine=engine)
    jobs = engine_jobs(db, advice, identify(db, "qwen3.8-flash-next").geometry)
    assert jobs and [job.name for job in jobs if not job.obstacle] == []
