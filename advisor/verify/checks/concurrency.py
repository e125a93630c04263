"""Requests that decode together, on each side of mono decode's limit, each with a key of its own.

It fails if answers hold another request's key in two batches, or are wrong only in a batch. Its times to
the first token and between tokens are the client's, so they include the network and other people's traffic.
"""

from collections.abc import Sequence
from statistics import median

from advisor.rules.wording import listed
from advisor.verify.asking import Answer
from advisor.verify.contrast import repeat, right, score
from advisor.verify.prompts import numbers_in
from advisor.verify.results import ServerCheck, Timing
from advisor.verify.session import Session

DECODED = 64  # tokens that each request must generate, which keeps them running together
BATCH_TOKENS = 45_000


def _length(session: Session, size: int) -> int:
    room = min(BATCH_TOKENS, (session.server.pool_tokens or 1 << 40) // 2)
    return session.length(min(session.plan.sparse_length, room // size))


def cost(session: Session) -> int:
    return sum(size * (_length(session, size) + DECODED) for size in session.plan.batches)


def concurrency(session: Session) -> ServerCheck:
    plan, answers, together = session.plan, [], []
    if plan.batches == (1,):
        return ServerCheck("not-run", "The server runs one request at a time.", needed=False)
    for size in plan.batches:
        batch = _Batches(session, size)
        answers += (first := batch.together())
        together.append(_overlap(first))
        session.timings += _timing(session, first)
        if (right(first) < size or batch.mixed) and (check := batch.investigate()).status != "pass":
            return check
    sizes = listed([str(each) for each in plan.batches])
    told = f"{score(answers)} keys were recalled in batches of {sizes} requests."
    told += " The misses did not repeat as a fault would." * (right(answers) < len(answers))
    if not plan.mono_limits:
        told += " No mono-decode limit is known for this server."
    if max(together) < 2 or (plan.mono_limits and max(together) <= max(plan.mono_limits) < plan.batches[-1]):
        reason = f"{told} At most {max(together)} were seen to decode together, which is too few."
        return ServerCheck("not-run", reason, needed=False)
    return ServerCheck("pass", f"{told} Up to {max(together)} decoded together.")


class _Batches:
    def __init__(self, session: Session, size: int) -> None:
        self.asker, self.size, self.length = session.asker, size, _length(session, size)
        self.limits = session.plan.mono_limits
        self.mixed: list[tuple[Answer, Sequence[Answer]]] = []  # an answer with another's key, and its batch

    def together(self) -> list[Answer]:
        asker = self.asker
        self.haystacks = [asker.haystack(self.length) for _ in range(self.size)]
        questions = [asker.about_key(each, max_tokens=DECODED, min_tokens=DECODED) for each in self.haystacks]
        answers = asker.ask_together(questions, pinned=True)
        keys = {each.key for each in self.haystacks}
        foreign = [
            each for each in answers if (keys - {each.exchange.expected}) & set(numbers_in(each.reply.text))
        ]
        self.mixed += [(each, answers) for each in foreign[:1]]
        return answers

    def _round(self) -> tuple[list[Answer], list[Answer]]:
        answers = self.together()
        alone = [
            self.asker.ask(self.asker.about_key(each.afresh()), pinned=True) for each in self.haystacks[:16]
        ]
        return alone, answers

    def investigate(self) -> ServerCheck:
        for _ in range(4 if self.mixed else 0):
            self.together()
            if self.mixed[1:]:
                break
        contrast = None if self.mixed else repeat(self._round, least=2)
        if self.mixed:
            answer, batch = self.mixed[0]
            number = answer.exchange.number
            told = f"With {self.size} requests at once, the answer to request {number} holds another's key."
            if self.mixed[1:]:
                reason = f"Concurrent requests are mixed up. {told} That happened again with new keys."
                return ServerCheck("fail", reason, requests=tuple(each.exchange for each in batch))
            return ServerCheck("not-run", f"{told} That did not happen again with new keys.")
        assert contrast
        side = "" if not self.limits else "within" if self.size <= min(self.limits) else "above"
        fault = f"Answers go wrong in a batch{f' {side} the limit of mono decode' * bool(side)}."
        return contrast.verdict(f"with {self.size} requests at once", "one at a time", fault)


def _spans(answers: Sequence[Answer]) -> list[tuple[float, float, Answer]]:
    """When each streamed answer had its first and its last token."""
    return [
        (each.sent_at + first, each.sent_at + last, each)
        for each in answers
        if (first := each.reply.first_token_s) and (last := each.reply.last_token_s) and last > first
    ]


def _overlap(answers: Sequence[Answer]) -> int:
    spans = _spans(answers)
    return max((sum(first <= at < last for first, last, _ in spans) for at, *_ in spans), default=0)


def _timing(session: Session, answers: Sequence[Answer]) -> list[Timing]:
    """The gaps are taken from the last request to start decoding, which no prefill of ours delays."""
    spans = [span for span in _spans(answers) if span[2].reply.generated_tokens > 1]
    if not spans:
        return []
    first, last, latest = max(spans, key=lambda span: span[0])
    limits, together = session.plan.mono_limits, _overlap(answers)
    timing = Timing(
        requests=len(answers),
        decoding_together=together,
        prompt_tokens=answers[0].tokens,
        first_token_ms=round(1000 * median(start - each.sent_at for start, _, each in spans), 1),
        between_tokens_ms=round(1000 * (last - first) / (latest.reply.generated_tokens - 1), 2),
        within_mono_limit=together <= min(limits) if limits else None,
    )
    return [timing]
