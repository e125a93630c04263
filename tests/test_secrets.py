import pytest

from advisor.launch.sources import from_text
from advisor.support.secrets import is_secret_name, redact

SECRET = "s3samE-open"


@pytest.mark.parametrize(
    "template",
    [
        "export HF_TOKEN={}",
        "VLLM_API_KEY='{}' vllm serve m",
        'AWS_SECRET_ACCESS_KEY="{}"',
        "KEY=${{API_KEY:-{}}}",
        "--api-key {} --port 1",
        "--admin_api_key={}",
        "--hf-token \\\n  {}",
        "- --api-key\n- {}",
        '["--api-key", "{}"]',
        "  password: {}",
        "{{api-key: {}}}",
        '{{"api_key":"{}"}}',
        "- name: HF_TOKEN\n  value: {}",
        'curl -H "Authorization: Bearer {}"',
        "https://me:{}@host/path",
        "export HF_TOKEN_PROD={0} API_KEY_2={0} DB_PASSWORD_OLD={0} SECRET_VALUE={0} TOKEN2={0}",
        "hf_token_prod={0} MYSQL_PWD={0} HF_TOKENS={0}",
        "API_KEYS=({0} '{0}')\nAPI_KEYS+=(\n  {0}\n)\nTOKEN[0]={0}\nTOKEN+={0}",
        "local_pass={0} Db_Pwd='{0}' github_pat={0}",
        "PASS={}",
        "declare -A TOKENS=([a]={0} ['b']=\"{0}\")",
        "local -a user_tokens=({0} {0})\nKEYS+=({0})",
        "read -r PASSWORD <<< {0}\nprintf -v HF_TOKEN %s {0}",
        "read -r PASSWORD <<EOF\n{0}\nEOF\nHF_TOKEN=$(cat <<'END'\n{0}\nEND\n)\n",
        "--api-k {0} --hf-tok={0} --admin-api-k {0} --hf_t {0}",
        "--api-key {0} {0} --port 1",
        "{{'api_key': ['{0}', '{0}'], 'port': 8000}}",
        "Namespace(api_key=['{0}', '{0}'], port=1)",
        "- value: {}\n  name: PROXY_PASSWORD",
        "- {{value: {}, name: API_KEY_2}}",
        "api-key:\n  - {0}\n  - {0}\nport: 1",
        "  password: |\n    {0}\n    {0}\n  port: 1",
    ],
)
def test_masked_by_its_place(template):
    assert redact(template.format(SECRET)) == template.format("REDACTED")


@pytest.mark.parametrize(
    "token", ["hf_" + "aB3" * 8, "sk-" + "a1" * 12, "ghp_" + "a" * 30, "AKIA" + "A" * 16]
)
def test_masked_by_its_shape(token):
    assert redact(f"login {token} now") == "login REDACTED now"


@pytest.mark.parametrize(
    "text",
    [
        "--max-num-batched-tokens 16384 --tokenizer-mode deepseek_v41",
        '{"num_speculative_tokens": 5, "eos_token": "x", "bytes_per_token": 584}',
        "DSV4 memory calculation: unified=False, bytes_per_full_token=1102.50, available_bytes=89.13 GB",
        "--hf_overrides x --hf_config_path y",
        'export HF_TOKEN="$MINE" --api-key ${KEY}',
        "--hf-token --port 1",
        "bypass=1 compat=2 TOKENS=4096 max_tokens=5 --second-pass=on first_pass: 2",
        "for MAX_TOKENS in 1; do BATCHED_TOKENS=(2048 8192); done",
        "HF_TOKEN_PATH=/a SGLANG_MAX_TOKEN_LEN=5 --long-prefill-token-threshold 5 MAX_NUM_TOKENS=8",
        "imagePullSecrets:\n  - name: registry\nsecret:\n  secretName: hf",
        "- name: PORT\n  value: 8000\n- name: HF_TOKEN\n  valueFrom: {}",
        "secretKeyRef: {name: hf, key: token}",
        "image@sha256:0123456789abcdef0123456789abcdef",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert redact(text) == text


def test_a_known_value_goes_wherever_it_stands_unless_it_is_a_common_word():
    assert redact(f"vllm serve --name {SECRET}", [SECRET, "vllm"]) == "vllm serve --name REDACTED"


def test_names():
    assert all(map(is_secret_name, ["HF_TOKEN", "--api-key", "DB_PASS", "WANDB_API_KEY"]))
    assert not any(map(is_secret_name, ["--max-total-tokens", "--ssl-keyfile", "VLLM_BYPASS", "MONKEY"]))


@pytest.mark.timeout(20)
@pytest.mark.parametrize("unit", ["a", "token", "-", "--key ", " ", "://a:", '"token":"', "${"])
def test_a_long_line_takes_no_longer_than_its_length_warrants(unit):
    assert redact(unit * (50_000 // len(unit)) + f"\nTOKEN={SECRET}").endswith("TOKEN=REDACTED")


@pytest.mark.parametrize(
    "script",
    [
        f'K={SECRET}\nvllm serve m --api-key "$K"',
        f"vllm serve m --api-key first-key {SECRET}",
        f'K="${{1:-{SECRET}}}"\ndocker run -e HF_TOKEN="$K" vllm/vllm-openai m',
        f"huggingface-cli login --token {SECRET}\nvllm serve m",
        f"K={SECRET}\nif false; then export HF_TOKEN=$K; fi\nvllm serve m",
        f"docker login -u me -p {SECRET} registry.example\nvllm serve m",
        f"echo {SECRET} | docker login --password-stdin\nvllm serve m",
        f"curl -u me:{SECRET} localhost\nvllm serve m",
    ],
)
def test_a_secret_is_followed_to_where_it_is_written(db, script):
    assert SECRET not in from_text(db, script).mask(script)
