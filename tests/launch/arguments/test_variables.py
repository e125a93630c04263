import pytest

VLLM, SGLANG = " vllm serve m", " sglang serve --model-path m"


@pytest.mark.parametrize(
    ("assignment", "engine", "value", "codes"),
    [
        ("VLLM_ROCM_USE_AITER=True", VLLM, True, []),
        ("VLLM_ROCM_USE_AITER=0", VLLM, False, []),
        ("VLLM_ROCM_USE_AITER=yes", VLLM, False, ["value-reads-false"]),
        ("VLLM_USE_DEEP_GEMM=2", VLLM, True, []),
        ("SGLANG_ENABLE_JIT_DEEPGEMM=yes", SGLANG, True, []),
    ],
)
def test_which_values_count_as_true(reading, assignment, engine, value, codes):
    result = reading(assignment + engine)
    assert result.given[assignment.partition("=")[0]].value is value
    assert [found.code for found in result.findings] == codes


def test_a_word_for_a_variable_that_is_read_as_a_number(reading):
    (found,) = reading("VLLM_USE_DEEP_GEMM=true" + VLLM).findings
    assert (found.code, found.effect, found.fix) == ("value-invalid", "fails", "Write 1.")


def test_sglang_came_to_refuse_what_it_once_ignored(reading):
    line = "SGLANG_ENABLE_JIT_DEEPGEMM=maybe" + SGLANG
    assert [reading(line, release).findings[0].effect for release in ("0.5.23", "1.0.1")] == [
        "ignored",
        "fails",
    ]


@pytest.mark.parametrize(
    ("assignment", "release", "said"),
    [
        ("VLLM_ROCM_MONO_DECODE=1", "0.31.0", "arrives in 0.32.0"),
        ("VLLM_ROCM_MONO_DECODE=1", "0.35.0", "removed in 0.33.0"),
        ("VLLM_ROCM_USE_AITRE=1", "0.35.0", "Did you mean VLLM_ROCM_USE_AITER?"),
        ("SGLANG_USE_AITER=1", "0.35.0", "a variable of SGLang"),
    ],
)
def test_a_name_that_the_release_does_not_read(reading, assignment, release, said):
    (found,) = reading(assignment + VLLM, release).findings
    assert found.effect == "ignored"
    assert said in f"{found.message} {found.fix}"


def test_strict_mode_makes_an_unknown_variable_fatal(reading):
    (found,) = reading(f"VLLM_MINE=1{VLLM} --fail-on-environ-validation").findings
    assert (found.code, found.effect) == ("variable-refused", "fails")


def test_sglangs_former_prefix(reading):
    line = "SGL_ENABLE_JIT_DEEPGEMM=0" + SGLANG
    assert reading(line, "0.5.20").given["SGLANG_ENABLE_JIT_DEEPGEMM"].value is False
    (found,) = reading(line, "1.0.1").findings
    assert found.effect == "fails"
    assert found.repair == {"SGL_ENABLE_JIT_DEEPGEMM": None, "SGLANG_ENABLE_JIT_DEEPGEMM": "0"}


@pytest.mark.parametrize(
    "assignment",
    [
        "VLLM_SERVICE_HOST=10.0.0.1",
        "VLLM_DECODE_PORT=tcp://10.0.0.1:80",
        "VLLM_PORT_8000_TCP_ADDR=10.0.0.1",
        "VLLM_BUILD_COMMIT=abc",
        "NCCL_DEBUG=INFO",
        "VLLM_USE_DEEP_GEMM=$MINE",
    ],
)
def test_other_softwares_variables_and_unknown_values_pass(reading, assignment):
    assert reading(assignment + VLLM).findings == ()


def test_a_service_called_vllm_overwrites_a_variable(reading):
    (found,) = reading("VLLM_PORT=tcp://10.0.0.1:80" + VLLM).findings
    assert found.code == "variable-is-service-link"
