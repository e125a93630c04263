"""`make test-verify`: sound runs and planted faults against a real SGLang server on this machine's CPU."""

import argparse
import contextlib
import sys

from advisor import api
from tests.verify import proxy
from tests.verify.real.server import serving

# A CPU is slow, so the prompts and the batches are small.
SMALL = {"max_context": 700, "mono_limit": 1}
QUICK = ["recall", "chunk-boundary", "prefix-cache", "concurrency", "decode-against-prefill"]
# Each fault with the check that must fail, and words that its reason must hold.
FAULTS = {
    "dropped-middle": (lambda real: proxy.drops_the_middle(real, 280), "recall", "Recall breaks between"),
    "mixed-replies": (lambda real: proxy.mixes_up_replies(real, gather_s=1), "concurrency", "mixed up"),
    "corrupt-hits": (proxy.corrupts_cache_hits, "prefix-cache", "hit changes the answer"),
    "death": (lambda real: proxy.dies(real, 280), "recall", "died after request"),
    "wrong-decoding": (proxy.decodes_wrongly, "decode-against-prefill", "disagrees with the prefill"),
}
SHORT = ["dropped-middle", "death"]


def shown(title, result, as_expected):
    print(f"{title}: {result.verdict}, {'as expected' if as_expected else 'NOT AS EXPECTED'}", end=" ")
    print(f"({result.sent_tokens:,} tokens, {result.seconds:.0f} s, seed {result.seed})")
    for check in result.checks:
        if "--only" not in check.reason and "had stopped" not in check.reason:
            print(f"  {check.status:8}{check.name}: {check.reason}")
    sys.stdout.flush()
    return as_expected


def sound(url, seed, only):
    result = api.verify(url, seed=seed, only=only, **SMALL)
    passed = {check.name for check in result.checks if check.status == "pass"}
    is_read = (result.server.engine, result.server.chunk_tokens) == ("sglang", 512)
    # The model is weak, so only the first seed is held to a pass of every quick check.
    return shown("sound", result, is_read and result.verdict != "fail" and (seed > 1 or passed >= set(QUICK)))


def caught(title, url, name, words, max_context=512):
    result = api.verify(url, seed=1, only=[name], mono_limit=1, max_context=max_context)
    failed = [(check.name, words in check.reason) for check in result.checks if check.status == "fail"]
    return shown(title, result, failed == [(name, True)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="one sound run and two faults, for CI")
    parser.add_argument("--runs", type=int, default=20, help="the number of sound runs")
    parser.add_argument(
        "--faults", nargs="*", choices=[*FAULTS, "wrong-rope"], default=[*FAULTS, "wrong-rope"]
    )
    parser.add_argument("--url", help="a sound server that tests.verify.real.server has started already")
    args = parser.parse_args()
    runs, faults = (1, SHORT) if args.short else (args.runs, args.faults)
    results = []
    with contextlib.nullcontext(args.url) if args.url else serving() as url:
        results += [sound(url, seed, QUICK if args.short else ()) for seed in range(1, runs + 1)]
        for title in filter(FAULTS.__contains__, faults):
            plant, name, words = FAULTS[title]
            with proxy.listening(plant(proxy.forward(url))) as faulty:
                results.append(caught(title, faulty, name, words))
    if "wrong-rope" in faults:
        with serving(wrong_rope=True) as url:
            results.append(caught("wrong-rope", url, "recall", "Recall breaks between", max_context=2400))
    print(f"{sum(results)} of {len(results)} runs were as expected.")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
