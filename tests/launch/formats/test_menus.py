"""Launches that come from a menu, a matrix or a job, or that cannot be followed. All are synthetic."""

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


GLM = "zai-org/GLM-5.3"


@pytest.mark.parametrize(
    "text",
    [
        f"envs: {{TP: 3}}\nrun: |\n  vllm serve {GLM} -tp $TP\n",
        f"env: [TP=3]\ncommands:\n  - export M={GLM}\n  - vllm serve $M -tp $TP\n",
        f"recipe_version: '1'\ndefaults: {{tp: 3}}\ncommand: |\n  vllm serve {GLM}\n  --tensor-p {{tp}}"
        """ -cc '{{"mode": 0}}'\n""",
    ],
)
def test_the_script_of_a_job_file_is_followed(tmp_path, text):
    (tmp_path / "job.yaml").write_text(text)
    verdict = api.check(tmp_path / "job.yaml", gpu="h200", engine_version="0.35.0")
    assert [(each.model, each.tp) for each in verdict.launches] == [("GLM-5.3", 3)]
    assert not {"json-invalid", "launch-cut-short"} & {each.code for each in verdict.findings}


@pytest.mark.parametrize(
    "text",
    [
        f'submit --engine-args "--model-path {GLM} --tp-size 8 --page-size x"',
        f'A=(vllm serve {GLM})\nA+=(--block-size x)\nssh node "$(printf \'%q \' "${{A[@]}}" | base64)"',
    ],
)
def test_words_that_cannot_be_followed_are_judged_by_themselves(text):
    verdict = api.check(text, gpu="h200", fix=True)
    assert [each.model for each in verdict.launches] == ["GLM-5.3"]
    assert {"launch-not-followed", "value-invalid"} <= {each.code for each in verdict.findings}
    assert not verdict.fully_judged
    assert "no-fit" not in [each.effect for each in verdict.findings]


def test_a_script_may_start_itself(db, tmp_path):
    (tmp_path / "a.sh").write_text(f'[ "$1" = inner ] && vllm serve {GLM}\nbash "$0" inner\n')
    assert len(from_file(db, tmp_path / "a.sh").launches) == 1


def test_files_mounted_over_the_engine_are_noticed_behind_options_that_are_not_known(db, tmp_path):
    (tmp_path / "a.sh").write_text(
        f'docker run "${{MORE[@]}}" -v ./a.py:/lib/site-packages/vllm/a.py acme/own:1 vllm serve {GLM}\n'
    )
    (launch,) = from_file(db, tmp_path / "a.sh").launches
    assert (launch.image, launch.patched) == ("acme/own:1", True)
