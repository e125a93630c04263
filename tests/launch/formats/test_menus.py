"""Files whose launches come from a menu or a matrix. All of them are synthetic."""

import pytest

from advisor import api
from advisor.launch.sources import from_file

RECIPE = """\
meta: {hardware: {h200: verified, b200: verified}}
model: {model_id: zai-org/GLM-5.2-FP8, docker_image: "vllm/vllm-openai:v0.35.0"}
variants:
  default: {}
  small: {model_id: nvidia/GLM-5.2-NVFP4, precision: nvfp4}
compatible_strategies: [single_node_tp, multi_node_tp_pp, pd_cluster]
strategy_min_gpus: {h200: {multi_node_tp_pp: 24}}
opt_in_features: [blocks]
features:
  blocks:
    strategies: [single_node_tp]
    modes:
      good: {args: [--block-size, "64"]}
      bad: {args: [--block-size, "48"], hardware: {blackwell: unsupported}}
"""
MATRIX = """\
glm-vllm:
  image: vllm/vllm-openai:v0.35.0
  model: zai-org/GLM-5.2-FP8
  model-prefix: glm5.2
  runner: cluster:h200-a
  precision: fp8
  framework: vllm
  scenarios:
    fixed-seq-len:
    - isl: 1024
      osl: 1024
      search-space:
      - {tp: 8, conc-start: 4, conc-end: 64}
      - {tp: 3, conc-list: [8, 2]}
      - {tp: 4, conc-end: 4, spec-decoding: mtp}
"""
SCRIPT = 'source "$(dirname "$0")/lib.sh"\nvllm serve $MODEL -tp $TP --max-num-seqs $CONC $LENGTH\n'


def test_every_choice_is_what_the_site_offers_for_that_gpu(db, tmp_path):
    (tmp_path / "r.yaml").write_text(RECIPE)
    launches = from_file(db, tmp_path / "r.yaml", menu_for="").launches
    offered = {
        gpu: {
            each.variant: " ".join(word.text for word in each.args)
            for each in launches
            if each.gpu.text == gpu
        }
        for gpu in ("h200", "b200")
    }
    one = ["single_node_tp", "single_node_tp blocks=good"]
    assert list(offered["h200"]) == [*one, "single_node_tp blocks=bad", "multi_node_tp_pp"]
    assert list(offered["b200"])[3:] == [f"small {name}" for name in (*one, "multi_node_tp_pp")]
    assert "--pipeline-parallel-size 3 --nnodes 3" in offered["h200"]["multi_node_tp_pp"]


@pytest.mark.parametrize("every_choice", [False, True])
def test_an_optional_feature_is_judged_when_asked(tmp_path, every_choice):
    (tmp_path / "r.yaml").write_text(RECIPE)
    (outcome,) = api.check_files(tmp_path / "r.yaml", gpu="h200", every_choice=every_choice).outcomes
    findings = outcome.verdict.findings
    assert any(each.setting == "block_size" and each.line == 14 for each in findings) == every_choice
    assert any(each.code == "recipe-default-only" for each in findings) != every_choice


@pytest.fixture
def script(tmp_path):
    folder = tmp_path / "benchmarks/single_node/fixed_seq_len"
    folder.mkdir(parents=True)
    (tmp_path / "configs").mkdir()
    (tmp_path / "configs/nvidia-master.yaml").write_text(MATRIX)
    (folder / "lib.sh").write_text('LENGTH="--max-model-len $MAX_MODEL_LEN"\n')
    (folder / "glm5.2_fp8_h200.sh").write_text(SCRIPT)
    return folder / "glm5.2_fp8_h200.sh"


def test_a_script_is_read_for_each_row_of_the_matrix_that_runs_it(db, script):
    source = from_file(db, script)
    assert [" ".join(word.text for word in each.args) for each in source.launches] == [
        f"zai-org/GLM-5.2-FP8 -tp {tp} --max-num-seqs {load} --max-model-len 2304"
        for tp, load in [(8, 64), (3, 8)]
    ]
    assert not source.writable
    verdict = api.check(script)
    assert {(each.gpu, each.engine_version) for each in verdict.launches} == {("H200", "0.35.0")}
    (finding,) = [each for each in verdict.findings if each.code == "heads-not-divisible"]
    assert finding.effect == "fails"


def test_a_script_named_after_the_engine_takes_the_rows(script):
    script.with_name("glm5.2_fp8_h200_vllm.sh").write_text(SCRIPT)
    (launch,) = api.check(script, gpu="h200").launches
    assert launch.model_guessed
