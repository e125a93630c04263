"""Which launches `check` takes for a group, and what it then says of them."""

import pytest

from advisor import api
from advisor.check import run
from advisor.check.across import with_partners
from advisor.check.checker import LaunchChecker
from advisor.launch import sources
from advisor.target.request import read_request

V4 = "vllm serve deepseek-ai/DeepSeek-V4-Flash --kv-cache-dtype fp8 -tp 4"
GLM = "vllm serve zai-org/GLM-5.3 --kv-cache-dtype fp8 --max-model-len 8192"
RANK = f"{GLM} -tp 16 --nnodes 2 --master-addr head --node-rank"
NIXL = "--kv-transfer-config.kv_connector NixlConnector --kv-transfer-config.kv_role"
PRODUCER, CONSUMER = f"{NIXL} kv_producer", f"{NIXL} kv_consumer"
IMAGE = "vllm/vllm-openai:v0.35.0 deepseek-ai/DeepSeek-V4-Flash --kv-cache-dtype fp8 -tp 4"
BOTH = {"port-used-twice", "gpus-used-twice"}


def check(text, **options):
    return api.check(text + "\n", gpu="h200", engine_version="0.35.0", **options)


def serious(text):
    return {each.code for each in check(text).findings if each.serious}


def members(text):
    return [
        [(each.role, each.node_rank, each.gpus, each.replicas) for each in deployment.members]
        for deployment in check(text).deployments
    ]


@pytest.mark.parametrize(
    ("script", "codes"),
    [
        (f"{V4} &\n{V4} &\nwait", BOTH),
        (f"nohup {V4} > a.log 2>&1 &\nsleep 5\n{V4} --port 8001", {"gpus-used-twice"}),
        (f"( {V4} | tee a.log ) &\nCUDA_VISIBLE_DEVICES=4,5,6,7 {V4}", {"port-used-twice"}),
        (f"start() {{ {V4} --port $1 & }}\nstart 8000\nstart 8001", {"gpus-used-twice"}),
        (f"for port in 8000 8001; do {V4} --port $port & done", {"gpus-used-twice"}),
        (f"{V4} &\nuntil kill -0 $!; do sleep 1; done\n{V4} --seed 1", BOTH),
        (f"ssh a {V4} &\nssh a {V4} --seed 1", {"port-used-twice"}),
        (f"docker run -d --gpus all -p 8000:8000 {IMAGE}\ndocker run -d --gpus 4 -p 8000:8000 {IMAGE}", BOTH),
        # Alternatives, one after the other, or on other hosts.
        (f'if [ "$FAST" ]; then {V4} & else {V4} --seed 1 & fi\nwait', set()),
        (f'case "$1" in a) {V4} & ;; b) {V4} --seed 1 & ;; esac', set()),
        (f"{V4}\n{V4} --seed 1", set()),
        (f"{V4} &\nbench\nkill $!\n{V4} --seed 1", set()),
        (f"for seed in 1 2; do {V4} --seed $seed & bench; stop_server; done", set()),
        (f"{V4} &\nwait\n{V4} --seed 1", set()),
        (f"ssh a {V4} &\nssh b {V4}", set()),
        (f"srun {V4} &\nsrun {V4} --seed 1", set()),
        (f'{V4} --port "$A" &\nCUDA_VISIBLE_DEVICES=$GPUS {V4} --port "$B"', set()),
        (
            f"docker run -d --gpus device=0,1,2,3 -p 8000:8000 {IMAGE}\n"
            f"docker run -d --gpus device=4,5,6,7 -p 8001:8000 {IMAGE}",
            set(),
        ),
    ],
)
def test_only_launches_that_run_on_one_host_at_once_can_clash(script, codes):
    assert serious(script) == codes


@pytest.mark.parametrize(("profiles", "codes"), [(("", ""), BOTH), (("a", "b"), set()), (("a", ""), BOTH)])
def test_compose_services_run_together_unless_their_profiles_differ(profiles, codes):
    image, command = IMAGE.split(" ", 1)
    gpus = "{resources: {reservations: {devices: [{driver: nvidia, device_ids: ['0', '1', '2', '3']}]}}}"
    services = "".join(
        f"  s{number}:\n    image: {image}\n    command: {command}\n    ports: ['8000:8000']\n"
        f"    profiles: [{profile}]\n    deploy: {gpus}\n"
        for number, profile in enumerate(profiles)
    )
    assert serious(f"services:\n{services}") == codes


def test_one_server_is_a_group_of_one():
    assert members(V4) == [[("serve", 0, 4, 1)]]


def test_replicas_are_one_deployment_and_alternatives_are_several():
    other = f"CUDA_VISIBLE_DEVICES=4,5,6,7 {V4} --port 8001"
    assert members(f"{V4} &\n{other}") == [[("serve", 0, 4, 2)]]
    assert members(f'if [ "$A" ]; then {V4}; else {other}; fi') == [[("serve", 0, 4, 1)]] * 2


def test_ranks_are_one_server_in_whatever_order_and_branch_they_stand():
    script = f'if [ "$WORKER" ]; then {RANK} 1 --headless; else {RANK} 0; fi'
    assert members(script) == [[("serve", 0, 8, 1), ("serve", 1, 8, 1)]]
    assert serious(script) == set()
    assert serious(script.replace("-tp 16", "-tp 8 -pp 2", 1)) == {"ranks-differ-in-layout"}


def test_each_rank_is_compared_with_the_head_that_is_most_like_it():
    staged = RANK.replace("-tp 16", "-tp 8 -pp 2")
    assert serious(f"{RANK} 1 --headless\n{RANK} 0\n{staged} 1 --headless\n{staged} 0") == set()


def test_a_server_whose_other_nodes_are_not_shown_is_still_whole():
    (deployment,) = check(f'{RANK} "$RANK"').deployments
    assert (deployment.layout.nodes, deployment.gpus_used) == (2, 16)


def test_sides_that_a_script_may_offer_as_alternatives_get_only_a_note():
    prefill, decode = f"{GLM} -tp 8 {PRODUCER}", f"{V4} {CONSUMER}"
    assert "sides-differ-in-model" in serious(f"{prefill}\n{decode}")
    verdict = check(f'if [ "$A" ]; then {prefill}; else {decode}; fi')
    (finding,) = [each for each in verdict.findings if each.code == "sides-differ-in-model"]
    assert (finding.effect, finding.impact, len(verdict.deployments)) == ("note", "fails", 2)


def test_each_branch_of_a_script_has_its_own_pair():
    def pair(model):
        return f"ssh a {model} {PRODUCER} &\nssh b {model} {CONSUMER}"

    script = f'if [ "$A" ]; then\n{pair(V4)}\nelse\n{pair(GLM + " -tp 8")}\nfi'
    assert serious(script) == set()
    assert members(script) == [[("prefill", 0, gpus, 1), ("decode", 0, gpus, 1)] for gpus in (4, 8)]


def test_a_difference_in_another_flag_is_named_without_its_value():
    verdict = check(f"{RANK} 0 --download-dir /private\n{RANK} 1 --headless")
    (finding,) = [each for each in verdict.findings if each.code == "ranks-differ"]
    assert "--download-dir" in finding.message and "/private" not in finding.message


def test_a_leader_worker_set_must_have_as_many_pods_as_its_command_has_nodes():
    pod = f"{{spec: {{containers: [{{image: x, command: [sh, -c, '{RANK} $LWS_WORKER_INDEX']}}]}}}}"
    manifest = (
        f"kind: LeaderWorkerSet\nspec:\n  replicas: 3\n  leaderWorkerTemplate:\n    workerTemplate: {pod}\n"
    )
    assert serious(manifest + "    size: 4") == {"group-size-differs"}
    assert members(manifest + "    size: 2") == [[("serve", 0, 8, 3), ("serve", 1, 8, 3)]]


def test_the_load_is_shared_among_replicas_and_held_against_their_caps():
    capped = f"{V4} --max-num-seqs 16"
    script = f"{capped} &\nCUDA_VISIBLE_DEVICES=4,5,6,7 {capped} --port 8001"
    verdict = check(script, concurrency=256)
    assert "32 requests of 256 will run" in verdict.findings[0].message
    assert verdict.deployments[0].max_requests == 32
    assert "requests-queue" not in {each.code for each in check(script, concurrency=32).findings}


@pytest.mark.parametrize(("spare", "found"), [({}, True), ({"other.sh": f"{V4} {PRODUCER}"}, False)])
def test_two_files_are_a_pair_if_no_third_could_be_meant(db, tmp_path, spare, found):
    files = {"prefill.sh": f"{GLM} -tp 8 {PRODUCER}", "decode.sh": f"{V4} {CONSUMER}", **spare}
    checker = LaunchChecker(db, read_request({"gpu": "h200", "engine_version": "0.35.0"}))
    read = [sources.from_text(db, text, str(tmp_path / name)) for name, text in files.items()]
    verdicts = with_partners(checker, [(source, run.check(checker, source)) for source in read])
    assert any(each.code == "sides-differ-in-model" for each in verdicts[1].findings) == found
