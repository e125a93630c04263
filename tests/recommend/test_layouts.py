"""Plans for a goal, for several nodes and for prefill and decode, and how they are sized."""

import itertools

import pytest

from advisor import api
from advisor.deployment.model import Layout
from tests.recommend.rehearse_plans import options
from tests.support.advising import V41, effects, finding, flag, recommend, synthetic_node

SGLANG = "1.0.1"
EP = {"expert_parallel": True}
L, T = "latency", "throughput"
LOADS = {L: 8, T: 256}
# The layouts of published launches.
PUBLISHED = [
    (V41, "mi355x", "0.35.0", {L: [Layout(2), Layout(4)], T: [Layout(2), Layout(4)]}),
    (V41, "mi325x", "0.35.0", {L: [Layout(8), Layout(4)], T: [Layout(2)]}),
    (V41, "h200", "0.35.0", {L: [Layout(8), Layout(4)], T: [Layout(4), Layout(4, **EP)]}),
    (V41, "mi355x", SGLANG, {L: [Layout(2)], T: [Layout(2)]}),
    (V41, "h200", SGLANG, {L: [Layout(8, **EP)], T: [Layout(8, **EP), Layout(4, **EP)]}),
    ("deepseek-v4-flash", "h200", "0.35.0", {L: [Layout(8, **EP)], T: [Layout(dp=4, **EP)]}),
    ("deepseek-v4-flash", "h200", SGLANG, {L: [Layout(4)], T: [Layout(4)]}),
    ("deepseek-v4-pro", "h200", "0.35.0", {L: [Layout(8, **EP)], T: [Layout(dp=8, **EP)]}),
    ("deepseek-v4-pro", "mi355x", SGLANG, {L: [Layout(8)], T: [Layout(8, attention_dp=8)]}),
    ("deepseek-v4-pro", "gb300", "0.35.0", {T: [Layout(dp=4, **EP)]}),
    ("glm-5.2", "mi300x", "0.35.0", {L: [Layout(8)], T: [Layout(8)]}),
    ("glm-5.3", "h200", SGLANG, {L: [Layout(8)], T: [Layout(8, attention_dp=8, **EP)]}),
    ("glm-5.3", "mi355x", SGLANG, {L: [Layout(8)], T: [Layout(8)]}),
    ("MiniMaxAI/MiniMax-M3-MXFP8", "mi355x", SGLANG, {L: [Layout(8)], T: [Layout(8)]}),
]


def layouts(advice):
    return [advice.deployment.layout, *(each.layout for each in advice.deployment.alternatives)]


@pytest.mark.parametrize(("model", "gpu", "version", "published"), PUBLISHED)
def test_a_published_layout_is_chosen_or_listed(model, gpu, version, published):
    for goal, theirs in published.items():
        assert set(theirs) <= set(layouts(recommend(model, gpu, version, goal=goal, concurrency=LOADS[goal])))


def test_two_nodes_compare_replicas_stages_and_a_wide_tp():
    found = layouts(recommend("glm-5.2", "h200", nodes=2, concurrency=16))
    assert {Layout(8), Layout(8, pp=2, nodes=2), Layout(16, nodes=2)} <= set(found)


@pytest.mark.parametrize(("model", "gpu"), [(V41, "mi355x"), ("glm-5.3", "h200"), ("minimax-m3", "mi300x")])
@pytest.mark.parametrize("version", ["0.35.0", SGLANG])
def test_a_throughput_plan_uses_every_gpu_once(model, gpu, version):
    for nodes in (1, 2, 4):
        advice = recommend(model, gpu, version, nodes=nodes)
        deployment = advice.deployment
        assert (deployment.gpus_used, effects(advice)) == (8 * nodes, {})
        places = [
            (each.node, device)
            for each in deployment.processes
            for device in each.devices or range(each.gpus)
        ]
        assert sorted(places) == list(itertools.product(range(nodes), range(8)))
        assert len({(each.node, each.port) for each in deployment.processes}) == len(deployment.processes)


def test_replicas_keep_mono_decode_where_one_server_would_lose_it():
    one, several = recommend(concurrency=32), recommend(concurrency=32, goal=L)
    assert one.decisions["mono_decode"].details["eligible"] is False
    assert (several.deployment.servers, several.decisions["mono_decode"].details["eligible"]) == (4, True)


def test_without_a_goal_the_plan_is_one_server():
    deployment = recommend(concurrency=256).deployment
    assert (deployment.servers, deployment.gpus_used, deployment.alternatives) == (1, 2, ())


@pytest.mark.parametrize("version", ["0.35.0", SGLANG])
def test_an_alternatives_options_plan_it(version):
    asked = {"model": "glm-5.3", "gpu": "h200", "version": version, "nodes": 2, "concurrency": 64}
    for other in recommend(**asked).deployment.alternatives:
        deployment = recommend(**asked, **options(other)).deployment
        assert (deployment.layout, deployment.servers) == (other.layout, other.replicas)
        assert "tokens/s" not in other.reason


def test_replicas_share_the_hosts_ram(tmp_path):
    node = synthetic_node(tmp_path, "gfx950", host_memory_mib=600 * 1024, memory_mib=294896)
    asked = {"gpu": None, "node": node, "tp": 2, "concurrency": 64}
    assert recommend(**asked).memory.engram_offload
    assert not recommend(**asked, replicas=4).memory.engram_offload


def test_data_parallel_stays_within_the_node():
    advice = recommend("glm-5.3", "h200", data_parallel=8, **EP)
    assert (advice.deployment.layout, effects(advice)) == (Layout(dp=8, **EP), {})
    assert advice.memory.pool.tokens.mid > advice.target.context  # one request fits one rank's cache
    assert effects(recommend("glm-5.3", "h200", data_parallel=8, tp=8)) == {"too-few-gpus": "no-fit"}


@pytest.mark.parametrize(("gpu", "load"), [("h100", {}), ("h200", {"concurrency": 64, "context": "128k"})])
def test_sixteen_gpus_are_two_nodes_with_joining_flags(gpu, load):
    advice = recommend("glm-5.3", gpu, gpus=16, **load)
    head, worker = advice.deployment.members
    assert (advice.target.tp, head.gpus, worker.gpus, effects(advice)) == (16, 8, 8, {})
    assert worker.args[-5:] == ("--node-rank", "1", "--master-addr", "$HEAD", "--headless")
    assert "--headless" not in head.args and flag(advice, "--nnodes") == "2"


def test_older_sglang_gets_its_own_spelling_of_dp_attention():
    old, new = (recommend("glm-5.3", "h200", version, dp_attention=8) for version in ("0.5.21", SGLANG))
    assert (flag(old, "--dp-size"), flag(new, "--attn-dp-size")) == ("8", "8")
    assert "--enable-dp-attention" in old.args and old.deployment.gpus_used == new.deployment.gpus_used == 8


def test_the_load_sets_the_caps_and_the_drafts():
    advice = recommend("glm-5.3", "h200", SGLANG, concurrency=256)
    assert (flag(advice, "--max-running-requests"), flag(advice, "--cuda-graph-max-bs-decode")) == (
        "256",
        "256",
    )
    drafts = [recommend("glm-5.3", "h200", concurrency=load).target.draft_tokens for load in (8, 64, 1024)]
    assert drafts == [5, 1, 0]
    assert recommend("glm-5.3", "h200", concurrency=256, draft_tokens=3).target.draft_tokens == 3
    busy = recommend(concurrency=1000)
    assert (flag(busy, "--max-cudagraph-capture-size"), flag(busy, "--max-num-batched-tokens")) == (
        "1024",
        "16384",
    )


def test_each_engine_counts_its_cap_in_its_own_way():
    vllm, sglang = (
        recommend("glm-5.3", "h200", each, dp_attention=8, concurrency=256) for each in ("0.35.0", SGLANG)
    )
    assert (flag(vllm, "--max-num-seqs"), flag(sglang, "--max-running-requests")) == ("32", "256")
    assert vllm.deployment.max_requests == sglang.deployment.max_requests == 256


def test_sglangs_attention_groups_do_not_share_its_default_of_48_requests():
    assert recommend("glm-5.3", "h200", SGLANG, dp_attention=8).deployment.max_requests == 256


def test_a_cap_that_memory_needs_stays_and_the_queue_is_named():
    assert (
        "64 requests of 256 will run"
        in finding(recommend(gpu="h100", concurrency=256), "requests-queue").message
    )


def test_prefill_and_decode_get_a_connector_their_own_ports_and_a_router():
    deployment = recommend(prefill=1, decode=2, concurrency=64).deployment
    assert [(each.role, each.replicas) for each in deployment.members] == [("prefill", 1), ("decode", 2)]
    assert deployment.max_requests == 64
    assert len({each.env["VLLM_NIXL_SIDE_CHANNEL_PORT"] for each in deployment.processes}) == 3
    urls = [word for word in deployment.router if word.startswith("http")]
    assert urls == [f"http://127.0.0.1:{each.port}" for each in deployment.processes]
    public = recommend(prefill=1, decode=1, flags=["--host", "0.0.0.0", "--port", "9000"]).deployment
    assert "--host 0.0.0.0 --port 9000" in " ".join(public.router)
    assert effects(recommend("glm-5.3", "h200", prefill=1, decode=1)) == {}
    assert "too-few-gpus" in effects(recommend("glm-5.3", "h200", prefill=1, decode=1, nodes=1))


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"prefill": 1}, "both --prefill and --decode"),
        ({"goal": "fast"}, "latency or throughput"),
        ({"nodes": 3, "gpus": 16}, "equal nodes"),
        ({"version": SGLANG, "tp": 4, "dp_attention": 8}, "must divide"),
        ({"flags": ["--node-rank", "1"]}, "--nodes"),
        ({"flags": "--seed 1"}, "a list of words"),
    ],
)
def test_options_that_make_no_plan_are_refused(asked, words):
    with pytest.raises(api.InputError, match=words):
        recommend(**asked)


def test_the_estimate_knows_how_each_layout_divides_the_work():
    def fit(version, *flags):
        return recommend("glm-5.3", "b300", version, tp=4, context="128k", flags=flags).memory

    plain, spread = fit("0.35.0"), fit("0.35.0", "--prefill-context-parallel-size", "2")
    assert (
        plain.weights.mid / 2 < spread.weights.mid < plain.weights.mid * 0.6
    )  # only the experts are divided
    # This release's indexer scores a rank's whole chunk at once.
    asked = {"model": "deepseek-v4-flash", "gpu": "b300", "version": "0.5.20", "tp": 4}
    chunk = ["--chunked-prefill-size", "16384"]
    whole, divided = (recommend(**asked, dp_attention=groups, flags=chunk).memory for groups in (1, 4))
    assert divided.workspace.mid < whole.workspace.mid


@pytest.mark.parametrize(
    ("version", "layout", "words"),
    [
        ("0.36.0", Layout(pcp=8, **EP), {"--prefill-context-parallel-size"}),
        (SGLANG, Layout(8, attention_cp=8), {"--enable-prefill-cp", "--attn-cp-size", "interleave"}),
    ],
)
def test_prefill_context_parallelism_is_an_alternative_for_latency(version, layout, words):
    asked = {"model": "glm-5.3", "gpu": "h200", "version": version, "goal": L, "concurrency": 8}
    plain = recommend(**asked)
    (other,) = (each for each in plain.deployment.alternatives if each.layout.prefill_ranks > 1)
    advice = recommend(**asked, **options(other))
    assert (other.layout, advice.deployment.layout, advice.deployment.gpus_used) == (layout, layout, 8)
    assert words <= set(advice.args) and effects(advice) == {}
    assert advice.memory.weights.low > plain.memory.weights.high  # every GPU repeats the attention weights


def test_sglangs_switch_alone_spreads_a_prompt_over_every_rank():
    flags = ["--enable-prefill-cp", "--cp-strategy", "interleave"]
    assert recommend("glm-5.3", "h200", SGLANG, flags=flags).deployment.layout == Layout(8, attention_cp=8)


def test_a_cap_on_the_cache_bounds_the_estimate():
    pool = recommend("minimax-m3.1-flash", "mi355x", SGLANG).memory.pool
    assert pool.tokens.low < pool.tokens.high == 14_900_000


def test_dp_attention_that_spans_nodes_keeps_whole_experts():
    found = layouts(recommend("deepseek-v4-flash", version=SGLANG, nodes=4))
    assert {each.expert_parallel for each in found if each.groups > 8} == {True}
