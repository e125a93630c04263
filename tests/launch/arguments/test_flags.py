"""Words as the engines' parsers take them. tests/conformance/test_inventories.py asks the parsers too."""

import pytest

VLLM, SGLANG = "vllm serve m ", "sglang serve --model-path m "
DTYPE = "--attention-config.indexer_kv_dtype"
MXFP4 = """'{"indexer_kv_dtype": "mxfp4"}'"""


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        *((VLLM + words, "--tensor-parallel-size", 8) for words in ("-tp 8", "-tp=8", "--tensor-par 8")),
        (VLLM + "--tensor_parallel_size=8", "--tensor-parallel-size", 8),
        (VLLM + "-tp 2 --tensor-parallel-size 8", "--tensor-parallel-size", 8),
        (SGLANG + "--tp 8", "--tp-size", 8),
        (SGLANG + "--tensor-parallel-size=8", "--tp-size", 8),
        (VLLM + "--max-model-len 128k", "--max-model-len", 128000),
        (VLLM + "--max-model-len 128K", "--max-model-len", 131072),
        (VLLM + "--max-model-len auto", "--max-model-len", -1),
        (VLLM + "--monokernel --no-monokernel", "--monokernel", False),
        (VLLM + "-O3", "--optimization-level", "3"),
        (VLLM + f"-ac {MXFP4}", DTYPE, "mxfp4"),
        (VLLM + "-ac.indexer_kv_dtype=mxfp4", DTYPE, "mxfp4"),
        (VLLM + "--attention_config.indexer_kv_dtype mxfp4", DTYPE, "mxfp4"),
        (
            VLLM + """-ac '{"indexer_sparse_logits": "yes"}'""",
            "--attention-config.indexer_sparse_logits",
            True,
        ),
        (VLLM + "--hf-overrides.text_config.n 4", "--hf-overrides.text_config.n", 4),
    ],
)
def test_spellings(reading, line, name, value):
    result = reading(line)
    assert result.findings == ()
    assert result.given[name].value == value


@pytest.mark.parametrize(
    "line",
    [
        "vllm serve org/m",
        "vllm serve -tp 2 org/m",
        "vllm serve --model org/m",
        "vllm serve --no-such-switch org/m",
        "sglang serve org/m --tp 2",
        "python -m sglang.launch_server --model org/m",
    ],
)
def test_the_model(reading, line):
    assert reading(line).model == "org/m"


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        (VLLM + "--tensor-paralel-size 2", "flag-unknown", "Did you mean --tensor-parallel-size?"),
        (VLLM + "--tp 2", "flag-unknown", "no flag --tp"),
        (SGLANG + "--tp_size 2", "flag-unknown", "Write --tp-size"),
        (VLLM + "--max-num 2", "flag-ambiguous", "--max-num-seqs"),
        (VLLM + "--block-size", "value-missing", "needs a value"),
        (VLLM + "--block-size big", "value-invalid", "a whole number"),
        (VLLM + "--kv-cache-dtype fp8_e4m", "value-invalid", "Did you mean fp8_e4m3?"),
        (VLLM + "--enforce-eager true", "word-unexpected", "takes no value"),
        (VLLM + "\u2013enforce-eager", "word-unexpected", "plain hyphens"),
        ("vllm serve '--model org/m'", "word-unexpected", "two words"),
        (VLLM + "-ac {indexer_kv_dtype:mxfp4}", "json-invalid", "character 2"),
        (VLLM + "-ac.indexer_kv_dtpe mxfp4", "json-key-unknown", f"Did you mean {DTYPE}?"),
        (VLLM + "-ac.indexer_logits_dtype int4", "value-invalid", "bfloat16"),
        (VLLM + "--config c.json", "config-invalid", ".yaml"),
        (VLLM + "--enable-auto-tool-choice --tool-call-parser mine", "value-invalid", "one of"),
    ],
)
def test_what_the_engine_refuses(reading, line, code, said):
    (found,) = reading(line).findings
    assert (found.code, found.effect) == (code, "fails")
    assert said in f"{found.message} {found.fix}"


@pytest.mark.parametrize(
    "line",
    [
        VLLM + '--block-size "$B" $MORE value',
        VLLM + '-ac "{\\"indexer_kv_dtype\\": \\"$D\\"}"',
        VLLM + "--enable-auto-tool-choice --tool-call-parser mine --tool-parser-plugin mine.py",
        "python -m dynamo.vllm --model m --disaggregation-mode decode",
    ],
)
def test_no_finding_rests_on_what_is_unknown(reading, line):
    assert reading(line).findings == ()


def test_the_known_keys_of_partly_known_json_count(reading):
    given = reading(VLLM + """-sc '{"method": "mtp", "num_speculative_tokens": '"$N"'}'""").given
    assert given["--speculative-config.method"].known
    assert not given["--speculative-config.num_speculative_tokens"].known


def test_a_flag_of_a_later_release(reading):
    (found,) = reading(VLLM + "--monokernel", "0.32.0").findings
    assert "arrives in 0.33.0" in found.message


@pytest.mark.parametrize(
    "words",
    [
        f"""-ac {MXFP4} --attention-config '{{"indexer_sparse_logits": true}}'""",
        f"-ac.indexer_sparse_logits true -ac {MXFP4}",
        "-ac.indexer_kv_dtype mxfp4 --attention-config.indexer_sparse_logits true",
    ],
)
def test_json_is_replaced_whole(reading, words):
    result = reading(VLLM + words)
    assert result.given["--attention-config"].value == {"indexer_sparse_logits": True}
    (found,) = result.findings
    assert (found.code, found.effect, found.repair) == ("json-keys-lost", "ignored", {DTYPE: "mxfp4"})


CONFIG = "block-size: 64\nmax_num_seqs: 8\nenforce-eager: false\nattention-config: {indexer_kv_dtype: mxfp4}"


def test_the_command_line_overrides_the_config_file(reading, saved, tmp_path):
    result = reading(saved({"a.sh": VLLM + "--block-size 128 --config c.yaml", "c.yaml": CONFIG}))
    assert [result.given[name].value for name in ("--block-size", "--max-num-seqs", DTYPE)] == [
        128,
        8,
        "mxfp4",
    ]
    assert (result.given[DTYPE].file, result.given[DTYPE].line) == (str(tmp_path / "c.yaml"), 4)


def test_a_config_file_after_an_equals_sign_is_never_read(reading, saved):
    result = reading(saved({"a.sh": VLLM + "--config=c.yaml", "c.yaml": CONFIG}))
    assert [found.code for found in result.findings] == ["config-not-read"]
    assert result.complete
    assert DTYPE not in result.given


@pytest.mark.parametrize(
    "script",
    [
        VLLM + "--config missing.yaml",
        "docker run vllm/vllm-openai m --config c.yaml",
        f"cat > c.yaml <<EOF\nblock-size: $B\nEOF\n{VLLM} --config c.yaml",
    ],
)
def test_a_config_file_that_is_not_at_hand_may_set_anything(reading, saved, script):
    result = reading(saved({"a.sh": script, "c.yaml": CONFIG}))
    assert [(found.code, found.effect) for found in result.findings] == [("config-not-found", "note")]
    assert not result.complete


POD = """kind: Pod
spec: {containers: [{image: vllm/vllm-openai, args: [m, --config, /etc/vllm/c.yaml]}]}
---
kind: ConfigMap
data:
  c.yaml: |
    port: 80
    block-size: 32
"""


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.sh", f"B=32\ncat > c.yaml <<EOF\nport: 80\nblock-size: $B\nEOF\n{VLLM} --config c.yaml", 4),
        ("a.yaml", POD, 8),
    ],
)
def test_a_config_file_that_the_input_supplies_comes_before_one_on_disk(reading, saved, name, text, line):
    given = reading(saved({name: text, "c.yaml": CONFIG})).given["--block-size"]
    assert (given.value, given.file.rpartition("/")[2], given.line) == (32, name, line)
