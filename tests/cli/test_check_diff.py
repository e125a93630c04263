from tests.support.commands import advisor_process

LAUNCH = "VLLM_ROCM_USE_AITER=1 vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 4 --api-key"


def test_a_diff_of_safe_fixes_is_masked_and_changes_no_file(tmp_path):
    (tmp_path / "a.sh").write_text(text := f"{LAUNCH} opensesame1 --load-format dummy\n")
    options = ["--gpu", "mi355x", "--engine-version", "0.35.0", "--diff", "--safe", "a.sh"]
    done = advisor_process("check", *options, cwd=tmp_path)
    changes = [f"-{LAUNCH} REDACTED --load-format dummy", f"+{LAUNCH} REDACTED"]
    assert done.stdout.splitlines() == ["--- a.sh", "+++ a.sh", "@@ -1 +1 @@", *changes]
    assert (done.returncode, (tmp_path / "a.sh").read_text()) == (1, text)
