"""Decoding: its tokens against the prefill's scores, and draft acceptance on easy and impossible text.

`decode-against-prefill` scores greedy tokens again with `echo`, and fails if too many lie far below the
best. `draft-acceptance` fails if random text is accepted nearly as well as a copy, and needs `/metrics` and
an idle server. The limits of both are judgements, and were not measured on FP8 or FP4 models.
"""

import math
import zlib
from typing import NamedTuple

from advisor.verify.asking import COMPLETIONS, Answer, Question
from advisor.verify.checks.control import is_unsure
from advisor.verify.connection import Refused
from advisor.verify.plan import CONTROL_TOKENS
from advisor.verify.prompts import filler
from advisor.verify.results import ServerCheck
from advisor.verify.session import Session

DECODED, FEWEST, DRAFTED, ROUNDS = 24, 4, 200, 3
FAR = 2.0  # a logprob this far below the best one is no rounding error: the token is 7 times less likely


class _Unscored(Exception):
    pass


class _Scored(NamedTuple):
    decoded: Answer
    scoring: Question
    scored: Answer
    gaps: list[float]  # how far each decoded token lies below the prefill's best


def _scored_length(session: Session) -> int:
    """Scoring keeps the logits of the whole prompt, which can exhaust a server's spare memory."""
    return session.length(min(session.plan.sparse_length, 5120) if session.plan.thorough else CONTROL_TOKENS)


def scoring_cost(session: Session) -> int:
    return 2 * (_scored_length(session) + DECODED)


def decode_against_prefill(session: Session) -> ServerCheck:
    try:
        return _compare(session)
    except Refused as error:
        return ServerCheck("not-run", f"The server does not score prompts. {error}", needed=False)
    except _Unscored as error:
        return ServerCheck("not-run", str(error), needed=False)


def _compare(session: Session) -> ServerCheck:
    first = _decode_and_score(session)
    if not _is_far(first.gaps, FAR):
        told = f"{len(first.gaps)} decoded tokens were scored again by a prefill."
        if is_unsure(first.decoded.reply.logprobs.token_logprobs):
            return ServerCheck(
                "not-run", f"{told} The model finds no token likely, so that shows nothing.", needed=False
            )
        worst = max(first.gaps)
        reason = f"{told} The furthest lay {worst:.2g} below the best logprob."
        return ServerCheck("pass", reason, measured={"largest_logprob_gap": round(min(worst, 9999), 6)})
    again = _gaps(first.decoded, session.asker.ask(first.scoring))
    noise = max(
        (abs(a - b) for a, b in zip(first.gaps, again, strict=False) if math.isfinite(a - b)), default=0
    )
    limit = max(FAR, 4 * noise)
    rounds = [_decode_and_score(session) for _ in range(ROUNDS)]
    gaps = [gap for each in rounds for gap in each.gaps]
    told = (
        f"With new prompts, {sum(gap > limit for gap in gaps)} of {len(gaps)} greedy tokens lay more than "
        f"{limit:.2g} below the prefill's best logprob. Two prefills of one text differ by {noise:.2g}."
    )
    far = sum(_is_far(each.gaps, limit) for each in rounds)
    if far == ROUNDS:
        shown = (rounds[0].decoded.exchange, rounds[0].scored.exchange)
        return ServerCheck("fail", f"Decoding disagrees with the prefill. {told}", requests=shown)
    return ServerCheck("not-run" if far else "pass", told)


def _is_far(gaps: list[float], limit: float) -> bool:
    return sum(gap > limit for gap in gaps) >= max(len(gaps) / 8, 1)


def _decode_and_score(session: Session) -> _Scored:
    """The prompt holds a sentence that it then begins again, so that the model is sure of most tokens."""
    asker, length = session.asker, _scored_length(session)
    seed = asker.chance.getrandbits(48)
    sentence = filler(seed, 40)
    between = filler(seed + 1, int(length / asker.tokens_per_word) - 70)
    prompt = f"{between}\n\nRemember this: {sentence}\n\nOnce more: {filler(seed, 6)}"
    body = {"prompt": prompt, "max_tokens": DECODED, "logprobs": 1, "return_token_ids": True}
    decoded = asker.ask(Question("a text to continue", body, length, path=COMPLETIONS))
    # Text need not split into the same tokens again, and its first token can lose a leading space.
    whole = list(decoded.reply.token_ids) or prompt + decoded.reply.text
    body = {"prompt": whole, "max_tokens": 1, "logprobs": 1, "echo": True}
    scoring = Question("that text and its continuation, to score", body, length + DECODED, path=COMPLETIONS)
    scored = asker.ask(scoring)
    return _Scored(decoded, scoring, scored, _gaps(decoded, scored))


def _gaps(decoded: Answer, scored: Answer) -> list[float]:
    """As far as the tokens are the same again. A logprob that is no number is infinitely far."""
    start, scores, gaps = decoded.reply.prompt_tokens, scored.reply.logprobs, []
    tokens = decoded.reply.logprobs.tokens
    rows = zip(
        scores.tokens[start:-1], scores.token_logprobs[start:], scores.top_logprobs[start:], strict=False
    )
    for token, (same, logprob, best) in zip(tokens, rows, strict=False):
        if token != same or not best:
            break
        top = max((each for each in best.values() if each is not None), default=math.nan)
        gap = math.nan if logprob is None or top < -1000 else top - logprob
        gaps.append(math.inf if math.isnan(gap) else max(gap, 0.0))
    if len(gaps) >= FEWEST:
        return gaps
    if not (start and tokens and any(scores.top_logprobs[:start])):
        raise _Unscored("The server does not give the logprobs and token counts that a comparison needs.")
    if len(tokens) < FEWEST:
        raise _Unscored(f"The model stopped before it had decoded {FEWEST} tokens to compare.")
    raise _Unscored("The decoded text split into other tokens when it was sent back to be scored.")


def acceptance_cost(session: Session) -> int:
    return 2 * DRAFTED + 400


def draft_acceptance(session: Session) -> ServerCheck:
    """No draft can guess random letters, so as many accepted there as in a copy were not verified."""
    if not session.asker.counters().get("draft_steps"):
        return ServerCheck("not-run", "The server's metrics show no speculative decoding.", needed=False)
    try:
        for _ in range(ROUNDS):
            text = filler(session.asker.chance.getrandbits(48), DRAFTED)
            copying, _ = _accepted(session, "a text to copy", f"Repeat this text exactly:\n\n{text}", 0)
            prompt = (
                "Write 100 random strings of 8 letters and digits, with spaces between them and nothing else."
            )
            inventing, answer = _accepted(session, "random strings to invent", prompt, 1)
            told = f"A step yields {copying:.2f} tokens of a copied text, and {inventing:.2f} of random text."
            measured = {"copying": round(copying, 2), "inventing": round(inventing, 2)}
            if inventing < max(1.5, 0.9 * copying):
                if copying < 1.1:
                    told += " Hardly a draft is accepted even in a copy, so they only cost time."
                return ServerCheck("pass", told, measured=measured)
            invented = answer.reply.text.encode(errors="replace")
            if answer.reply.reasoning or len(zlib.compress(invented)) < 0.4 * len(invented):
                return ServerCheck("not-run", f"{told} The strings were not random enough to judge that.")
    except _Unscored as error:
        return ServerCheck("not-run", str(error), needed=False)
    reason = f"Draft tokens are accepted without being verified, in {ROUNDS} of {ROUNDS} rounds. {told}"
    return ServerCheck("fail", reason, measured=measured, requests=(answer.exchange,))


def _accepted(session: Session, about: str, text: str, temperature: float) -> tuple[float, Answer]:
    asker = session.asker
    before = asker.counters()
    answer = asker.ask(
        asker.chat(
            about, text, asker.estimate(len(text.split())), max_tokens=DRAFTED, temperature=temperature
        )
    )
    after, ours = asker.counters(), answer.reply.generated_tokens
    generated = after.get("generated_tokens", 0) - before.get("generated_tokens", 0)
    steps = after.get("draft_steps", 0) - before.get("draft_steps", 0)
    if ours < 20 or steps <= 0 or abs(generated - ours) > 0.1 * ours:
        raise _Unscored(
            "The server's counters do not show our request alone. This check needs an idle server."
        )
    return (generated - 1) / steps, answer  # the first token comes from the prefill
