"""Which settings a launch states, and which of those that it leaves out something unseen may still set."""

import pytest

from advisor.catalog.dialects import SettingNames
from advisor.catalog.inventory import release_inventory
from advisor.launch.arguments.reading import read_launch
from advisor.launch.arguments.settings import stated

IMAGE = "vllm/vllm-openai"
SERVICE = f"services:\n  a:\n    image: {IMAGE}\n    command: m\n"
POD = f"kind: Pod\nspec:\n  containers:\n    - image: {IMAGE}\n      args: [m]\n"


@pytest.fixture
def state(db, read):
    def of(text):
        (launch,) = read(text, "<stdin>").launches
        inventory = release_inventory(db, "vllm", "0.32.0")
        setting_names = SettingNames(db, inventory)
        result = stated(setting_names, launch, read_launch(db, launch, inventory))
        return result, {setting_names.name(name) for name in result.unseen_variables}

    return of


def test_values_and_their_places(state):
    result, _ = state('export VLLM_ROCM_MONO_DECODE=1\nvllm serve m -tp 4 --block-size "$B"')
    assert result.values == {"mono_decode": True, "tp": 4}
    assert result.unknown == {"block_size"}
    assert [result.places[name].line for name in ("mono_decode", "tp")] == [1, 2]
    assert not result.unseen_flags


def test_unresolved_words_may_hold_any_flag_that_is_left_out(state):
    result, _ = state("vllm serve m -tp 4 $EXTRA_FLAGS")
    assert "block_size" in result.unseen_flags
    assert result.values == {"tp": 4}


@pytest.mark.parametrize(
    "script",
    [
        "source .venv/bin/activate\nvllm serve m",
        '. "$CONDA/etc/profile.d/conda.sh"\nconda activate serve\nvllm serve m',
        'eval "$(conda shell.bash hook)"\nconda run -n serve vllm serve m',
    ],
)
def test_finding_the_interpreter_hides_no_variable(state, script):
    assert state(script)[1] == set()


@pytest.mark.parametrize("text", [f'docker run {IMAGE} m --port "$PORT"', SERVICE, POD])
def test_an_image_may_set_only_what_images_are_known_to(state, text):
    unseen = state(text)[1]
    assert "VLLM_ROCM_USE_AITER" in unseen
    assert "VLLM_ROCM_MONO_DECODE" not in unseen


@pytest.mark.parametrize(
    "text",
    [
        "source missing.sh\nvllm serve m",
        'eval "$(settings)"\nvllm serve m',
        f"docker run --env-file missing {IMAGE} m",
        f"docker run $OPTIONS {IMAGE} m",
        f"docker run --entrypoint bash {IMAGE} -c '. /etc/mine; vllm serve m'",
        "docker exec box vllm serve m",
        SERVICE + "    env_file: missing\n",
        SERVICE + "    extends: {file: missing.yaml, service: b}\n",
        POD + "      envFrom: [{secretRef: {name: s}}]\n",
        "model: m\nblock-size: 128",
    ],
)
def test_what_could_not_be_read_may_set_any_variable(state, text):
    assert "VLLM_ROCM_MONO_DECODE" in state(text)[1]
