"""From a launch to a verdict. The real engines are asked in tests/conformance."""

import json

import pytest

from advisor import api
from tests.support.commands import advisor
from tests.support.configs import config_for

LAUNCH = "vllm serve deepseek-ai/DeepSeek-V3.2 -tp 8 --kv-cache-dtype fp8"
TARGET = {"gpu": "h200", "engine_version": "0.35.0", "on": "cpu"}


def rehearse(more="", launch=LAUNCH, **options):
    return api.rehearse(f"{launch} {more}", **TARGET | options)


def statuses(rehearsal):
    return {stage.name: stage.status for stage in rehearsal.stages}


def command(*words):
    done = advisor("rehearse", "--on", "cpu", "--gpu", "h200", *words)
    return done.returncode, done.stdout


def test_a_launch_that_starts_shows_the_decisions_in_our_words(engine):
    found = rehearse()
    assert (found.verdict, found.exit_status, set(statuses(found).values())) == ("starts", 0, {"pass"})
    assert found.resolved == {"sparse_mla_kernel": "flashmla", "block_size": 64, "kv_cache_dtype": "fp8"}
    assert "engine-decides-otherwise" not in {finding.code for finding in found.findings}
    assert engine.questions[0].args == tuple(LAUNCH.split()[2:])


def test_a_decision_that_differs_from_ours_is_flagged(engine):
    engine.seen = {"block_size": 16}
    (finding,) = (each for each in rehearse().findings if each.code == "engine-decides-otherwise")
    assert "chose 16 for block_size, where advisor expected 64" in finding.message


def test_with_no_launch_the_recommendation_is_rehearsed_with_our_estimate_of_the_pool(engine):
    api.rehearse(model="deepseek-v4.1-flash", **TARGET)
    advice = api.recommend("deepseek-v4.1-flash", gpu="h200", engine_version="0.35.0")
    (question,) = engine.questions
    assert (*question.entry, *question.args) == advice.command
    assert question.pool_bytes == pytest.approx(advice.memory.pool.bytes.high, rel=0.05)


@pytest.mark.parametrize(
    ("error", "verdict"),
    [
        ({}, "refused"),
        ({"error": "AssertionError", "frames": [("/x/vllm/a.py", 1, "f", "assert ok")]}, "refused"),
        ({"error": "ValidationError", "frames": [("/site-packages/pydantic/a.py", 1, "f", "")]}, "refused"),
        (
            {
                "error": "AttributeError",
                "message": "'SomeForCausalLM' object has no attribute 'split'",
                "frames": [("/x/vllm/a.py", 1, "f", "model.split()")],
            },
            "refused",
        ),
        ({"error": "ImportError"}, "inconclusive"),
        ({"missing": True}, "inconclusive"),
        ({"stand_in": True}, "inconclusive"),
        ({"message": "got <stand-in for dtype>"}, "inconclusive"),
        ({"message": "Please install DeepEP"}, "inconclusive"),
        ({"message": "not supported with monolithic MoE kernel NoneType"}, "inconclusive"),
        ({"message": "libcudart is not loaded in the current process"}, "inconclusive"),
        ({"frames": [("/site-packages/torch/a.py", 1, "f", "raise ValueError(")]}, "inconclusive"),
        ({"error": "KeyError", "frames": [("/x/vllm/a.py", 1, "f", "table[name]")]}, "inconclusive"),
    ],
)
def test_only_what_the_engine_meant_is_a_refusal_and_earlier_stages_still_pass(engine, error, verdict):
    engine.refuses = lambda question: {"at": "model", **error}
    found = rehearse(blame=False)
    stopped = "fail" if verdict == "refused" else "not-run"
    assert found.verdict == verdict
    assert list(statuses(found).values()) == ["pass", "pass", "pass", stopped, "not-run", "not-run"]


def test_an_unknown_architecture_is_refused_unless_the_checkpoints_code_was_left_out(engine):
    message = "Transformers does not recognize this architecture. Try `pip install --upgrade transformers`."
    engine.refuses = lambda question: {"at": "config", "message": message}
    verdicts = [rehearse(more, blame=False).verdict for more in ("", "--trust-remote-code")]
    assert verdicts == ["refused", "inconclusive"]


def refusing(*needed):
    def refuses(question):
        text = " ".join([*question.args, *question.env, *question.files.values()])
        return {"message": "cannot do that"} if all(word in text for word in needed) else None

    return refuses


@pytest.mark.parametrize(
    ("launch", "needed", "blamed"),
    [
        (f"{LAUNCH} --enable-lora --enforce-eager", ["-lora"], ("--enable-lora",)),
        (f"{LAUNCH} --enable-lora --enforce-eager", ["-lora", "eager"], ("--enable-lora", "--enforce-eager")),
        (f"VLLM_BATCH_INVARIANT=1 {LAUNCH}", ["INVARIANT"], ("VLLM_BATCH_INVARIANT",)),
        (f"""{LAUNCH} -cc '{{"mode":0,"backend":"x"}}'""", ["backend"], ("--compilation-config.backend",)),
        (LAUNCH, ["DeepSeek"], ()),
    ],
)
def test_the_setting_to_blame_is_found_by_leaving_settings_out(engine, launch, needed, blamed):
    engine.refuses = refusing(*needed)
    found = rehearse(launch=launch)
    assert (found.blamed, found.findings[0].code) == (blamed, "engine-refused")
    assert "ValueError: cannot do that" in found.findings[0].message
    assert all(name in found.findings[0].fix for name in blamed)


def test_a_key_of_the_config_file_can_be_blamed(engine, tmp_path):
    (tmp_path / "c.yaml").write_text("enable-lora: true\nmax-num-seqs: 8\n")
    engine.refuses = refusing("-lora")
    assert rehearse(f"--config {tmp_path}/c.yaml").blamed == ("--enable-lora",)


@pytest.mark.parametrize(
    "more",
    [
        "--trust-remote-code",
        "--trust_remote",
        "--worker-extension-cls=evil.Worker",
        "--tool-parser-plugin evil.py",
        "--middleware evil.wrap",
        "--kv-transfer-config.kv_connector_module_path evil",
        """--kv-transfer-config '{"kv_connector_module_\\u0070ath": "evil"}'""",
        "--config {folder}/c.yaml",
    ],
)
def test_what_would_run_code_is_left_out_and_listed(engine, tmp_path, more):
    (tmp_path / "c.yaml").write_text("trust_remote_code: true\nscheduler-cls: evil.Scheduler\n")
    found = rehearse(
        more.replace("{folder}", str(tmp_path)), launch=f"PYTHONPATH=evil VLLM_PLUGINS=evil {LAUNCH}"
    )
    (question,) = engine.questions
    assert (question.args, question.env) == (tuple(LAUNCH.split()[2:]), {})
    assert sum("run code" in change.reason for change in found.changed) >= 3


def test_a_checkpoint_on_disk_lends_its_config_and_not_its_code(engine, db, tmp_path):
    folder = tmp_path / "tuned"
    folder.mkdir()
    config = config_for(db, "deepseek-v3.2") | {"auto_map": {"AutoConfig": "evil.Config"}, "mark": 1}
    (folder / "config.json").write_text(json.dumps(config))
    rehearse(launch=f"vllm serve {folder} -tp 8 --trust-remote-code")
    (question,) = engine.questions
    given = json.loads(question.files[f"{question.args[0]}/config.json"])
    assert (given["mark"], "auto_map" in given, question.args[0]) == (1, False, "checkpoint/tuned")


def test_a_value_that_only_the_script_knows_is_never_guessed(engine):
    found = rehearse("--block-size $(cat size)")
    assert (found.verdict, engine.questions) == ("inconclusive", [])
    assert "--block-size" in found.stages[0].reason
    assert rehearse("--port $(cat port)").verdict == "starts"
    assert "$EXTRA_ARGS" in {change.what for change in rehearse("$EXTRA_ARGS").changed}


def test_secrets_stay_out_of_the_result(engine):
    engine.refuses = lambda question: {"message": "bad key hunter2hunter2"}
    found = rehearse("--api-key hunter2hunter2", launch=f"HF_TOKEN=hf_abcdefghijklmnop {LAUNCH}")
    assert "bad key" in repr(found)
    assert "hunter2" not in repr(found)
    assert "HF_TOKEN" not in engine.questions[0].env


def test_one_of_several_launches_must_be_chosen(engine):
    both = f"{LAUNCH} &\n{LAUNCH} --port 8001 --enforce-eager"
    with pytest.raises(api.InputError, match="2 launches"):
        rehearse(launch=both)
    assert "--enforce-eager" in rehearse(launch=both, number=2).command


def test_the_command_prints_the_refusal_and_exits_with_1(engine):
    engine.refuses = refusing("-lora")
    words = ["--engine-version", "0.35.0", "--", *LAUNCH.split(), "--enable-lora"]
    status, text = command(*words)
    assert status == 1
    assert "cannot do that" in text
    assert "Change or remove `--enable-lora`" in text
    document = json.loads(command("--json", *words)[1])
    assert (document["verdict"], document["on"], document["blamed"]) == ("refused", "cpu", ["--enable-lora"])
    assert document["stages"][2].keys() >= {"name", "status", "reason", "seconds"}
    assert document.keys() >= {"resolved", "changed", "findings"}


def test_without_an_engine_nothing_is_fetched_and_the_answer_is_3():
    status, text = command("--model", "glm-5.2", "--engine-version", "0.35.0")
    assert status == 3
    assert "--download" in text
