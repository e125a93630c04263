"""Each check against a sound synthetic server, against its own fault, and against a weak model."""

import json
import random
import time

import pytest

from advisor.verify.contrast import Contrast
from tests.verify import proxy
from tests.verify.stand_in import StandIn, tokens


def statuses(result):
    return {each.name: each.status for each in result.checks}


def saying(message, **options):
    server = StandIn(**options)
    usual = server.say
    server.say = lambda call: message(call) or usual(call)
    return server


def test_a_sound_server_passes_every_check_of_a_default_run_within_its_stated_cost(run):
    server = StandIn(context=1 << 20, drafts=(4, 1.1)).expecting(8, 9)
    result = run(server)
    assert {name for name, status in statuses(result).items() if status != "pass"} == {"cache-pool"}
    assert (result.verdict, result.exit_status) == ("pass", 0)
    assert server.tokens <= result.sent_tokens < 1.01 * server.tokens
    assert server.tokens == pytest.approx(result.planned_tokens, rel=0.05)
    assert server.tokens < 500_000
    assert [each.requests for each in result.timings] == [8, 9]
    posted = {call.path for call in server.calls if call.body}
    assert posted == {"/v1/chat/completions", "/v1/completions", "/tokenize"}


def test_a_default_run_stays_under_a_million_tokens_when_the_longest_prompts_fail(run):
    server = StandIn(context=1 << 20)
    result = run(proxy.loses_keys(server, lambda call: len(call.text) > 330_000))
    assert statuses(result)["recall"] == "fail"
    assert 700_000 < server.tokens <= 1_000_000


def test_a_dropped_middle_is_found_and_saved(run, tmp_path):
    result, check = run(proxy.drops_the_middle(StandIn(), 2500), "recall", save=tmp_path)
    assert (check.status, result.exit_status, check.measured["depth"]) == ("fail", 1, 0.5)
    assert check.measured["last_good_tokens"] < 2750 < check.measured["first_bad_tokens"] < 3100
    assert "something shortens long prompts" in check.reason
    (request,) = json.loads(check.saved.read_text())["requests"]
    assert request["expected"] in request["body"]["messages"][0]["content"]
    assert request["expected"] not in request["reply"]


@pytest.mark.parametrize(("edge", "name"), [(1024, "top-k window"), (2048, "prefill chunk size")])
def test_the_setting_at_the_edge_is_named(run, edge, name):
    _, check = run(proxy.loses_keys(StandIn(), lambda call: len(tokens(call.text)) + 10 > edge), "recall")
    assert check.status == "fail"
    assert f"{name} lies, at {edge:,} tokens" in check.reason


def test_a_reported_bug_with_that_edge_is_named_for_its_own_model_and_gpu_only(run):
    def leads(gpu, edge):
        server = StandIn("vllm", "deepseek-ai/DeepSeek-V4-Flash")
        return run(proxy.loses_keys(server, lambda call: len(tokens(call.text)) > edge), "recall", gpu=gpu)[
            1
        ].leads

    assert "52109" in leads("mi325x", 5000)[0]
    assert leads("h200", 5000) == leads("mi325x", 1000) == ()


def test_recall_that_fades_is_not_called_a_fault(run):
    chance = random.Random(3)
    result, check = run(
        proxy.loses_keys(StandIn(), lambda call: len(call.text) > 3000 and chance.random() < 0.5), "recall"
    )
    assert (check.status, result.exit_status) == ("not-run", 3)


def test_a_single_miss_is_not_a_fault(run):
    missed = []
    server = proxy.loses_keys(
        StandIn(), lambda call: len(call.text) > 3000 and not missed and not missed.append(1)
    )
    _, check = run(server, "recall")
    assert check.status == "pass"
    assert "did not repeat" in check.reason


def test_prompts_inside_the_window_are_no_pass(run):
    _, check = run(StandIn(), "recall", max_context="1k")
    assert (check.status, check.needed) == ("not-run", True)


def test_a_fault_at_one_token_past_a_chunk_is_found(run):
    _, check = run(
        proxy.loses_keys(StandIn(), lambda call: len(tokens(call.text)) + 10 == 2049), "chunk-boundary"
    )
    assert check.status == "fail"
    assert "at 2,049 tokens" in check.reason


def test_the_key_lies_across_the_chunk_boundary(run):
    run(server := StandIn(), "chunk-boundary")
    call = next(each for each in server.calls if len(tokens(each.text)) + 10 == 4097)
    assert "".join(tokens(call.text)[2047 - 10 :][:6]).strip() == call.key


def test_corrupt_cache_hits_are_found(run):
    _, check = run(proxy.corrupts_cache_hits(StandIn()), "prefix-cache")
    assert check.status == "fail"
    assert check.requests[0].body == check.requests[1].body


def test_a_hit_that_the_server_does_not_report_is_no_pass(run):
    server = StandIn()
    _, check = run(lambda call: server.seen.clear() or server(call), "prefix-cache")
    assert (check.status, check.needed) == ("not-run", False)


def test_mixed_up_replies_are_found_above_the_limit(run):
    _, check = run(proxy.mixes_up_replies(StandIn(), above=2), "concurrency", mono_limit=2)
    assert check.status == "fail"
    assert "With 3 requests at once" in check.reason


def test_wrong_answers_in_a_batch_are_found(run):
    server = proxy.loses_keys(StandIn(), lambda call: "min_tokens" in call.body)
    _, check = run(server, "concurrency", mono_limit=3)
    assert check.status == "fail"
    assert "within the limit of mono decode" in check.reason


@pytest.mark.parametrize(("gpu", "sizes"), [("mi355x", [8, 9]), ("mi325x", [7, 8]), (None, [7, 9])])
def test_batches_lie_on_both_sides_of_the_mono_limit_that_the_rules_give(run, gpu, sizes):
    result, _ = run(StandIn("vllm", drafts=(4, 1)).expecting(*sizes), "concurrency", gpu=gpu)
    assert [each.requests for each in result.timings] == sizes


def test_the_timings_are_those_of_the_stream(run):
    server = StandIn().expecting(1, 2, pause_s=0.63)
    result, _ = run(
        lambda call: time.sleep(0.1 * ("min_tokens" in (call.body or ()))) or server(call),
        "concurrency",
        mono_limit=1,
    )
    assert [each.within_mono_limit for each in result.timings] == [True, False]
    assert result.timings[0].first_token_ms >= 100
    assert 5 < result.timings[0].between_tokens_ms < 30


def test_wrong_decoding_is_found(run):
    assert run(proxy.decodes_wrongly(StandIn()), "decode-against-prefill")[1].status == "fail"


@pytest.mark.parametrize(("ids", "words"), [(True, "24 decoded tokens"), (False, "split into other tokens")])
def test_a_continuation_that_lost_its_leading_space_is_scored_by_its_ids(run, ids, words):
    server = StandIn("vllm")
    usual = server.complete

    def complete(body):
        reply = usual(body | {"return_token_ids": ids and body.get("return_token_ids")})
        reply["choices"][0]["text"] = reply["choices"][0]["text"].lstrip()
        return reply

    server.complete = complete
    assert words in run(server, "decode-against-prefill")[1].reason
    assert all("cache_salt" in call.body for call in server.calls if call.body)


def test_drafts_that_are_never_accepted_yield_one_token_a_step(run):
    _, check = run(StandIn("vllm", drafts=(1, 1)), "draft-acceptance")
    assert check.measured == {"copying": 1, "inventing": 1}
    assert "only cost time" in check.reason


@pytest.mark.parametrize("engine", ["vllm", "sglang"])
@pytest.mark.parametrize(
    ("drafts", "status"), [((3.5, 3.5), "fail"), ((3.5, 1.2), "pass"), ((1.1, 1.1), "pass")]
)
def test_forced_acceptance_is_told_from_real_acceptance(run, engine, drafts, status):
    assert run(StandIn(engine, drafts=drafts), "draft-acceptance")[1].status == status


def test_acceptance_is_not_judged_beside_other_traffic(run):
    server = StandIn(drafts=(3.5, 3.5))

    def busy(call):
        server.generated += 500
        return server(call)

    assert run(busy, "draft-acceptance")[1].status == "not-run"


def test_malformed_tool_calls_after_a_long_context_are_found(run):
    def message(call):
        return "tools" in call.body and len(call.text) > 9000 and {"content": "<minimax:tool_call>open_door"}

    _, check = run(saying(message, model="MiniMaxAI/MiniMax-M3"), "tool-calls")
    assert check.status == "fail"
    assert "top-k frequency 4" in check.leads[0]


@pytest.mark.parametrize(("prompts", "status"), [(26, "fail"), (1000, "pass")])
def test_the_far_end_of_the_pool(run, prompts, status):
    server = StandIn(info={"max_total_num_tokens": 9000})
    _, check = run(proxy.loses_keys_after(server, prompts), "cache-pool", thorough=True)
    assert check.status == status
    assert server.tokens > 9000 if status == "pass" else "Recall fails after 4," in check.reason


def test_a_death_names_its_request_and_ends_the_run(run):
    result = run(proxy.dies(StandIn(), 2000))
    (check,) = (each for each in result.checks if each.status == "fail")
    assert check.reason.startswith("The server died after request 30 (a key at 10% of 4,09")
    assert {each.status for each in result.checks[3:]} == {"not-run"}


def test_a_weak_model_is_inconclusive_and_gets_no_long_prompt(run):
    server = saying(lambda call: {"content": "The farmer was happy about it."})
    result = run(server)
    assert (result.verdict, result.exit_status) == ("inconclusive", 3)
    assert max(len(tokens(call.text)) for call in server.calls) < 300


@pytest.mark.parametrize("text", ["", "\0\0\0", "!" * 24, " the" * 24])
def test_noise_fails_the_control(run, text):
    assert run(saying(lambda call: {"content": text}), "control")[1].status == "fail"


def test_noise_from_random_weights_is_inconclusive(run):
    server = saying(lambda call: {"content": " w4711" * 24})
    server.logprob = lambda token: -11.0
    assert set(statuses(run(server)).values()) == {"not-run"}


def test_a_model_that_must_reason_gets_the_tokens_for_it(run):
    def message(call):
        return call.body["max_tokens"] < 200 and {
            "reasoning_content": "Let me see",
            "finish_reason": "length",
        }

    assert run(saying(message), "recall")[0].verdict == "pass"


def test_an_answer_that_is_cut_off_while_reasoning_is_no_miss(run):
    def message(call):
        cut = call.body["max_tokens"] < 200 or len(call.text) > 9000
        return cut and {"reasoning": "Let me see", "finish_reason": "length"}

    _, check = run(saying(message), "recall")
    assert check.status == "not-run"
    assert "still reasoning" in check.reason


def test_unsolved_problems_are_a_doubt_and_never_a_failure(run):
    result, check = run(saying(lambda call: call.text.startswith("A shop") and {"content": "7"}), "problems")
    assert (check.status, result.verdict) == ("not-run", "inconclusive")


def test_a_seed_repeats_the_prompts_outside_the_cache(run):
    def bodies(seed):
        run(server := StandIn(), "prefix-cache", seed=seed)
        return [call.text for call in server.calls], server.calls[-2].body["cache_salt"]

    (first, salt), (again, other_salt) = bodies(5), bodies(5)
    assert first == again != bodies(6)[0]
    assert salt != other_salt


@pytest.mark.parametrize(("size", "ways"), [(3, 20), (9, 48_620)])
def test_the_chance_of_a_perfect_split(size, ways):
    hit, miss = (type("Answer", (), {"right": each}) for each in (True, False))
    assert Contrast([hit] * size, [miss] * size).chance == pytest.approx(1 / ways)
