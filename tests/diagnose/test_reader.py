import bz2
import gzip
import json
import lzma
import re

import pytest

from advisor.catalog.notices import Notice
from advisor.catalog.rules import Rule
from advisor.catalog.signatures import Signature, known_faults
from advisor.catalog.store import Catalog
from advisor.diagnose import diagnose, stream
from advisor.errors import InputError
from tests.support.logs import (
    GENERIC,
    READY,
    REFUSED,
    START,
    TRAFFIC,
    failed_start,
    info,
    warning,
    worker_crash,
)

HOOK = "AttributeError: 'ROCMAiterMLASparseImpl' object has no attribute 'record_logical_topk_ready'"


def codes(diagnosis):
    return [match.finding.code for match in diagnosis.matches]


def confirmed(diagnosis):
    return {name: seen.value for name, seen in diagnosis.confirmed.items()}


def test_finds_the_real_error_under_the_generic_one_once_for_all_ranks(read):
    found = read(failed_start(HOOK))
    assert codes(found) == ["rocm-topk-hook-missing"]
    assert (found.first_error.line, found.first_error.text) == (8, HOOK)
    assert found.matches[0].finding.line == 8
    assert found.generic_error.text.startswith("RuntimeError: Engine core initialization failed")
    assert (found.failed, found.lines) == (True, 15)


def prefixed(prefix):
    return lambda text: "".join(prefix + line + "\n" for line in text.split("\n")[:-1]).encode()


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "stray bytes": lambda text: b"\xff\x00\x00" + text.encode().replace(b"Completed", b"\xe2\x96"),
    "no last newline": lambda text: text.rstrip().encode(),
    "compose": prefixed("vllm-1  | "),
    "kubernetes": prefixed("2026-12-01T10:41:07.123456789Z stderr F "),
    "ray": prefixed("\x1b[36m(RayWorkerWrapper pid=71, ip=10.0.0.2)\x1b[0m "),
    "docker json": lambda text: "".join(
        json.dumps({"log": f"{line}\n", "stream": "stderr"}) + "\n" for line in text.split("\n")[:-1]
    ).encode(),
    "coloured exception": lambda text: re.sub(
        r"(\w+Error): ", "\x1b[1;35m\\1\x1b[0m: \x1b[35m", text
    ).encode(),
    "colour inside the phrase": lambda text: text.replace("'record", "\x1b[32m'record").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_log_reads_alike(read, form):
    found = read(FORMS[form](failed_start(HOOK)))
    assert codes(found) == ["rocm-topk-hook-missing"]
    assert (found.first_error.line, found.first_error.text) == (8, HOOK)
    assert (found.lines, confirmed(found)["engine_version"]) == (15, "0.35.0")


@pytest.mark.parametrize(
    "prefix",
    [
        "",
        "[rank3]: ",
        "3: ",
        "vllm-1  | ",
        "[2026-12-01 10:41:07 TP0] ",
        "2026-12-01T10:41:07Z ",
        "47%|██ | [1s]",
    ],
)
def test_an_unknown_error_is_quoted_and_not_matched(read, prefix):
    found = read(f"{START}{prefix}pkg.errors.OddError: flux is low\n{GENERIC}")
    assert found.first_error.text == "pkg.errors.OddError: flux is low"
    assert (codes(found), found.explained, found.failed) == ([], False, True)


def test_harmless_errors_do_not_hide_the_fatal_one(read):
    log = (
        warning("Failed to import deep_ep: ImportError: no module")
        + "OSError: cannot pin a file\n"
        + READY
        + REFUSED
        + worker_crash("KeyError: 'layers.3'")
        + "[rank1]: RuntimeError: NCCL communicator was aborted\n"
    )
    assert read(log).first_error.text == "KeyError: 'layers.3'"


def test_an_old_incident_gives_way_to_the_last_one(read):
    assert (
        read(f"ValueError: early\n{TRAFFIC * 200}KeyError: 'late'\n").first_error.text == "KeyError: 'late'"
    )


def test_a_refused_request_in_a_serving_engine_is_no_failure(read):
    found = read(f"{START}{READY}ValueError: prompt is too long\n{TRAFFIC}")
    assert found.first_error.line == 3
    assert not found.failed


def test_a_generic_error_alone_is_a_failure_with_no_cause(read):
    found = read(START + GENERIC)
    assert (found.first_error, found.failed) == (None, True)


def test_the_reason_inside_a_validation_error_is_the_real_error(read):
    found = read(
        "pydantic_core.ValidationError: 1 validation error for VllmConfig\n  Value error, no such thing\n"
    )
    assert found.first_error.text == "Value error, no such thing"


def test_a_fatal_message_in_a_prompt_or_a_warning_is_not_a_failure(read):
    assert codes(read(info("Received request: prompt='what is CUDA out of memory?'"))) == []
    found = read(warning("Skipping a tactic: CUDA out of memory"))
    assert ([match.finding.effect for match in found.matches], found.failed) == (["note"], False)
    found = read(warning("CUDA out of memory") + "torch.OutOfMemoryError: CUDA out of memory\n")
    assert [(match.finding.effect, match.finding.line) for match in found.matches] == [("crashes", 2)]


@pytest.mark.parametrize(
    ("line", "code", "setting"),
    [
        ("ValueError: --monokernel needs tensor parallel size 2, 4 or 8.", "mono-decode-tp", None),
        ("ValueError: VLLM_ROCM_MONO_DECODE needs CDNA4.", "mono-decode-gpu", None),
        (
            "ValueError: --monokernel needs 256 compute units, the GPU has 32.",
            "mono-decode-compute-units",
            None,
        ),
        ("ValueError: --monokernel needs AITER's FP8 linears.", "mono-decode-refused", None),
        ("vllm: error: unrecognized arguments: --monokernel", "flag-unknown", "--monokernel"),
        (warning("Unknown vLLM environment variable detected: VLLM_X"), "variable-unknown", "VLLM_X"),
        ("ValueError: Unknown vLLM environment variable detected: VLLM_X", "variable-refused", "VLLM_X"),
        (
            "sglang serve: error: --monokernel-backend was removed in SGLang 1.0; use x",
            "name-removed",
            "--monokernel-backend",
        ),
        (
            warning(
                "VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA is set, but VLLM_ROCM_USE_AITER is off; ignoring it."
            ),
            "gluon-needs-aiter",
            "VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA",
        ),
        (
            "[TP0] [MiniMaxSparse] Backend initialized (main_attn=triton, index_topk_freq=2)",
            "topk-sharing-minimax",
            "SGLANG_MINIMAX_M3_INDEX_TOPK_FREQ",
        ),
    ],
)
def test_the_most_specific_signature_counts(read, line, code, setting):
    assert [(match.finding.code, match.finding.setting) for match in read(line).matches] == [(code, setting)]


def test_what_is_in_order_raises_nothing(read):
    log = warning("Unknown vLLM environment variable detected: VLLM_SERVICE_HOST")
    assert codes(read(f"{log}[MiniMaxSparse] Backend initialized (index_topk_freq=1)\n")) == []


def test_every_plain_signature_is_reachable(db, read):
    for fault in (fault for fault in known_faults(db) if not fault.pattern):
        for text in fault.text:
            assert codes(read(f"{text}\n")) == [fault.code], text


def test_signatures_have_codes_of_their_own(db):
    assert not set(db.index(Signature)) & {*db.index(Rule), *db.index(Notice)}


def test_every_reported_failure_is_diagnosed(read, corpus):
    lists = json.loads((corpus / "cases/failures.json").read_text()).values()
    signatures = [
        (case["error_signature"], case["engine"])
        for cases in lists
        if isinstance(cases, list)
        for case in cases
        if case.get("error_signature")
    ]
    assert signatures
    for signature, engine in signatures:
        for log in (signature, failed_start(f"RuntimeError: {signature}"))[: 1 + (engine == "vllm")]:
            (match,) = read(log).matches
            assert match.finding.serious, signature
            assert match.finding.fix, signature


def test_confirms_what_vllm_runs(read):
    lines = [
        "non-default args: {'model': 'm', 'block_size': 128}",
        "Using ROCM_AITER_MLA_SPARSE backend out of potential backends: ['ROCM_AITER_MLA_SPARSE'].",
        "Using MXFP4 indexer cache for Lightning Indexer.",
        "DSv4.1 mono decode: the whole standard backbone layers",
        "DSv4.1 mono decode layer active (decode steps of <= 48 rows)",
        "DSv4.1 mono decode off for some layers: Engram",
        "GPU KV cache size: 20,480,000 tokens, Maximum concurrency for 1,048,576 tokens per request: 19.5x",
    ]
    assert confirmed(read("".join(map(info, lines)))) == {
        "engine": "vllm",
        "model": "m",
        "block_size": 128,
        "attention_backend": "ROCM_AITER_MLA_SPARSE",  # which does not say whether Gluon runs
        "indexer_dtype": "mxfp4",
        "mono_decode": "active",
        "mono_max_rows": 48,
        "kv_tokens": 20480000,
    }


@pytest.mark.parametrize(
    "arguments", ["{'hicache_page_size': 1, 'page_size': 64}", "ServerArgs(tp_size=8, page_size=64)"]
)
def test_confirms_what_sglang_runs(read, arguments):
    log = "Set DSA backends for bfloat16 KV Cache: prefill=flashmla_sparse, decode=fa3.\n"
    log += f"server_args={arguments}\n"
    expected = {
        "engine": "sglang",
        "sparse_mla_kernel": "flash-attn",
        "kv_cache_dtype": "bf16",
        "block_size": 64,
    }
    assert confirmed(read(log)) == expected


def test_a_restart_forgets_what_the_last_run_confirmed(read):
    first = START + info("DSv4.1 mono decode layer active (decode steps of <= 48 rows)") + READY
    assert "mono_decode" not in confirmed(read(first + START))


def test_quotes_hold_no_secrets_and_are_short(read):
    found = read(
        f"OSError: 401 with HF_TOKEN=hf_Abcdefghijklmnop0123 and --api-key hunter2hunter {'x' * 9000}\n"
    )
    assert not re.search("hf_Abc|hunter2", found.first_error.text)
    assert len(found.first_error.text) < 500


@pytest.mark.parametrize("shift", range(0, len(HOOK), 17))
@pytest.mark.parametrize("filler", ["x", "\n"])
def test_a_phrase_across_two_chunks_is_found(read, shift, filler):
    count = 2 * stream.CHUNK - shift
    (match,) = read(f"{filler * count} {HOOK} {'y' * 3 * stream.CHUNK}").matches
    assert match.finding.line == (count + 1 if filler == "\n" else 1)
    assert "record_logical_topk_ready" in match.quote.text


def test_a_flood_of_one_phrase_does_not_hide_a_later_fault(read):
    found = read(warning("retry: TimeoutError: again") * 40_000 + failed_start(HOOK))
    assert (found.first_error.line, codes(found)) == (40_008, ["rocm-topk-hook-missing"])


@pytest.mark.parametrize(
    "ending", ["KeyError: 'late'\n", worker_crash("KeyError: 'late'") + TRAFFIC * 3000], ids=["last", "fatal"]
)
def test_a_flood_of_errors_does_not_hide_an_unknown_one(read, ending):
    assert read(REFUSED * 20_000 + TRAFFIC * 200 + ending).first_error.text == "KeyError: 'late'"


def test_unreadable_input_is_one_error(db, read, tmp_path):
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(InputError, match="cannot read"):
            diagnose(db, path)
    with pytest.raises(InputError, match="cannot read"):
        read(gzip.compress(TRAFFIC.encode() * 99)[:-20])


def test_a_site_adds_its_own_signature(read, tmp_path):
    (site := tmp_path / "site").mkdir()
    entry = "{code: mount, effect: fails, title: t, text: [Stale file], why: '{path} is stale', "
    entry += "evidence: [{source: wiki}]"
    (site / "ours.yaml").write_text(f"signatures: [{entry}, pattern: 'handle: (?P<path>.+)'}}]")
    assert (
        read("OSError: Stale file handle: /m\n", Catalog([site])).matches[0].finding.message == "/m is stale"
    )
    (site / "ours.yaml").write_text(f"signatures: [{entry}}}]")
    with pytest.raises(InputError, match="no group named path"):
        read("", Catalog([site]))
