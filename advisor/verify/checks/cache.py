"""The KV cache: answers from a prefix hit, and from the far end of the pool.

`prefix-cache` sends a prompt twice and then with a new question, and the server's usage or counter must
confirm the hit. `cache-pool` needs `--thorough`, and sends new prefixes until they exceed the pool. Under
data parallelism both keep to the first rank.
"""

from dataclasses import replace

from advisor.verify.asking import Answer
from advisor.verify.contrast import Contrast, repeat, right, score
from advisor.verify.plan import CONTROL_TOKENS
from advisor.verify.prompts import QUESTIONS
from advisor.verify.results import ServerCheck
from advisor.verify.session import Session

_OFF = ServerCheck("not-run", "The server has prefix caching turned off.", needed=False)


def _hit_lengths(session: Session) -> list[int]:
    plan = session.plan
    return sorted({session.length(each) for each in (plan.sparse_length, *([131_072] * plan.thorough))})


def hit_cost(session: Session) -> int:
    return 0 if session.server.prefix_caching is False else 3 * sum(_hit_lengths(session))


def prefix_cache(session: Session) -> ServerCheck:
    if session.server.prefix_caching is False:
        return _OFF
    for length in _hit_lengths(session):
        if (check := _hit_at(session, length)).status != "pass":
            break
    return check


def _hit_at(session: Session, length: int) -> ServerCheck:
    asker = session.asker

    def one_round() -> tuple[list[Answer], list[Answer]]:
        first, second = asker.chance.sample(QUESTIONS, 2)  # so that neither wording favours a side
        haystack = asker.haystack(length)
        prompts = [replace(haystack, question=each) for each in (first, first, second)]
        cold, *cached = (asker.ask(asker.about_key(each), pinned=True) for each in prompts)
        return [cold], cached

    before = asker.counters().get("prefix_hits", 0)
    cold, cached = one_round()
    if right(cached) < len(cached):
        fault = "A prefix-cache hit changes the answer."
        return repeat(one_round).verdict("when the prompt had been sent before", "the first time", fault)
    reported = sum(each.reply.cached_tokens for each in cached)
    told = f"A key in {cold[0].tokens:,} tokens was recalled again, and after a new question."
    if reported >= length / 2:
        return ServerCheck("pass", f"{told} The two requests took {reported:,} tokens from the cache.")
    if (hits := asker.counters().get("prefix_hits", 0) - before) >= length / 2:
        counted = f"Meanwhile the server took {hits:,.0f} tokens from the cache, for all its clients."
        return ServerCheck("pass", f"{told} {counted}")
    return ServerCheck(
        "not-run", f"{told} The server reported no cache hit, so none may have happened.", needed=False
    )


def _fill(session: Session) -> tuple[int, int]:
    """The length and the number of the prompts that fill the pool."""
    pool = session.server.pool_tokens or 0
    length = session.length(max(min(pool // 100, 32_768), CONTROL_TOKENS))
    return length, pool * 21 // 20 // length + 1


def pool_cost(session: Session) -> int:
    length, count = _fill(session)
    return length * count if session.plan.thorough and session.server.prefix_caching is not False else 0


def cache_pool(session: Session) -> ServerCheck:
    """Both engines take free blocks before cached ones, so new prefixes walk through the whole pool."""
    if not session.plan.thorough:
        return ServerCheck("not-run", "It evicts everyone's cache, so it needs --thorough.", needed=False)
    if session.server.prefix_caching is False:
        return _OFF
    if (pool := session.server.pool_tokens) is None:
        return ServerCheck("not-run", "The server does not tell the size of its cache pool.", needed=False)
    length, count = _fill(session)
    answers: list[Answer] = []
    sent = [0]
    while sent[-1] <= pool * 1.05 and len(answers) < 2 * count:
        answers.append(session.asker.recall(length, pinned=True))
        sent.append(sent[-1] + answers[-1].tokens)
        start = len(answers) - 5
        # Being tried after every prompt, the statistical test is not enough without five misses in a row.
        late = Contrast(answers[:start], answers[start:], (answers[-1].exchange,))
        if start >= 5 and not right(late.suspect) and late.differs:
            fault = f"Recall fails after {sent[start]:,} new tokens have gone into the pool of {pool:,}."
            return late.verdict("from there on", "before", fault)
    told = f"{score(answers)} keys were recalled while {sent[-1]:,} tokens filled the pool of {pool:,}."
    if Contrast(suspect=answers).sound:
        return ServerCheck("pass", told)
    return ServerCheck("not-run", f"{told} The misses do not begin at one place in the pool.")
