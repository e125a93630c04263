"""Recall of new keys by length and depth, and the search for the length at which it breaks.

`recall` hides keys at the start, middle and end of prompts that are longer than the top-k window. It fails
on a sharp edge, which it compares with the window and the chunk and block size, and is not run if recall
only fades. `chunk-boundary` ends prompts one token under and over a prefill chunk, and lays a key across
the boundary.
"""

from dataclasses import replace

from advisor.rules.wording import listed
from advisor.verify.asking import Answer
from advisor.verify.connection import Refused, RequestError
from advisor.verify.contrast import Contrast, repeat, right, score
from advisor.verify.plan import CONTROL_TOKENS, DEPTHS
from advisor.verify.results import ServerCheck
from advisor.verify.session import Session

NARROW = 1.1  # the search ends when the two lengths are within this factor


def cost(session: Session) -> int:
    return len(DEPTHS) * sum(session.plan.lengths)


def recall(session: Session) -> ServerCheck:
    asker, plan = session.asker, session.plan
    tries: list[Answer] = []
    session.sound_tokens, limit, anchor = CONTROL_TOKENS, "", (0, round(asker.overhead))
    for length in plan.lengths:
        for depth in DEPTHS:
            haystack = asker.haystack(length, depth)
            try:
                tries.append(answer := asker.ask(asker.about_key(haystack)))
            except Refused as error:
                if error.status not in (400, 413, 422) or not tries:
                    raise
                limit = f" The server refused about {length:,} tokens: {error}"
                break
            if abs(answer.tokens - length) < 0.15 * length and length > 1000:  # and nothing shortened it
                asker.calibrate(anchor, (haystack.before + haystack.after, answer.tokens))
            if not answer.right and not (contrast := _repeated(session, length, depth)).sound:
                return _explain(session, contrast, length, depth)
        if limit:
            break
        session.sound_tokens = length
    longest = max(each.tokens for each in tries)
    told = f"{score(tries)} keys were recalled, at three depths of prompts of up to {longest:,} tokens."
    told += " The misses did not repeat with new keys." * (right(tries) < len(tries)) + limit
    measured = {"longest_tokens": longest}
    if session.server.known_as and longest <= plan.window:
        window = (
            f"That is inside the top-k window of {plan.window:,} tokens, so the selection was not tested."
        )
        return ServerCheck("not-run", f"{told} {window}", measured=measured)
    return ServerCheck("pass", told, measured=measured)


def _repeated(session: Session, length: int, depth: float) -> Contrast:
    ask = session.asker.recall
    return repeat(lambda: ([ask(CONTROL_TOKENS, depth)], [ask(length, depth)]), most=5)


def _explain(session: Session, contrast: Contrast, length: int, depth: float) -> ServerCheck:
    scores = (
        f"With the key at {depth:.0%} of the prompt, {score(contrast.suspect)} new keys were recalled at "
        f"about {length:,} tokens, and {score(contrast.control)} at {CONTROL_TOKENS}."
    )
    gradual = ServerCheck(
        "not-run", f"{scores} Recall fades without a sharp edge, which may be the model's own limit."
    )
    if not contrast.differs:
        return gradual
    good, bad, unclear = _bisect(session, session.sound_tokens, length, depth)
    if unclear > 1:
        return gradual
    session.sound_tokens = max(session.sound_tokens, good * 9 // 10)
    sentences = [f"Recall breaks between {good:,} and {bad:,} tokens.", scores]
    for edge, name in sorted(session.plan.edges.items()):
        if good * 0.97 <= edge <= bad * 1.03:
            sentences.append(f"That is where {name} lies, at {edge:,} tokens.")
        elif depth > 0.5 and good * depth * 0.97 <= edge <= bad * depth * 1.03:
            sentences.append(f"There the key passes {name}, at {edge:,} tokens.")
    if sentences[2:] == []:
        sentences.append("No setting that advisor could see has an edge there.")
    if 0 < (counted := contrast.suspect[0].reply.prompt_tokens) < 0.8 * length:
        sentences.append(f"The server counted only {counted:,} tokens, so something shortens long prompts.")
    measured = {"last_good_tokens": good, "first_bad_tokens": bad, "depth": depth}
    return ServerCheck(
        "fail", " ".join(sentences), measured=measured, requests=(contrast.suspect[0].exchange,)
    )


def _bisect(session: Session, good: int, bad: int, depth: float) -> tuple[int, int, int]:
    """A length is bad after two misses. The last number counts the lengths with one miss and one hit."""
    unclear = 0
    try:
        while bad > good * NARROW:
            middle = round((good * bad) ** 0.5)
            first = session.asker.recall(middle, depth).right
            second = first or session.asker.recall(middle, depth).right
            unclear += first != second
            good, bad = (middle, bad) if second else (good, middle)
    except RequestError:  # the fault stands, and only its edge stays wide
        pass
    return good, bad, unclear


def _boundary_lengths(session: Session) -> list[int]:
    chunk = session.plan.chunk
    return [
        each
        for each in (chunk - 1, chunk + 1, 2 * chunk + 1)
        if CONTROL_TOKENS < each <= session.sound_tokens
    ]


def boundary_cost(session: Session) -> int:
    return sum(_boundary_lengths(session))


def chunk_boundary(session: Session) -> ServerCheck:
    chunk, lengths = session.plan.chunk, _boundary_lengths(session)
    if not lengths or lengths[-1] <= chunk:
        return ServerCheck(
            "not-run", f"No prompt that this run can use spans a chunk of {chunk:,} tokens.", needed=False
        )
    tries = []
    for length in lengths:
        tries.append(answer := _at_boundary(session, length))
        if not answer.right:
            check = _against_nearby(session, length)
            if check.status != "pass":
                return check
    counted = [each.tokens for each in tries]
    told = f"{score(tries)} keys were recalled at {listed([f'{each:,}' for each in counted])} tokens."
    if counted != lengths:
        return ServerCheck(
            "not-run", f"{told} Without an exact /tokenize, the boundary was not met.", needed=False
        )
    if session.server.chunk_tokens is None:
        return ServerCheck("pass", f"{told} The server hides its chunk size, so {chunk:,} was assumed.")
    return ServerCheck("pass", f"{told} The chunk size is {chunk:,}.")


def _against_nearby(session: Session, length: int) -> ServerCheck:
    chunk = session.plan.chunk
    nearby, depth = (length * 19 // 20, 0.4) if length > 2 * chunk else (chunk * 19 // 20, 0.9)
    contrast = repeat(
        lambda: ([session.asker.recall(nearby, depth)], [_at_boundary(session, length)]), most=8
    )
    fault = f"Recall fails at the boundary of a prefill chunk of {chunk:,} tokens."
    return contrast.verdict(f"at {length:,} tokens", f"at about {nearby:,}", fault)


def _at_boundary(session: Session, length: int) -> Answer:
    """A prompt of just this length. In one of over two chunks, the key lies across the first boundary."""
    asker, chunk = session.asker, session.plan.chunk
    haystack = asker.haystack(length, 0.5 if length > 2 * chunk else 0.9)
    for _ in range(4):
        ids = asker.token_ids(haystack.text)
        if ids is None:
            break
        shift = 0
        if length > 2 * chunk and (other := asker.token_ids(replace(haystack, key="0" * 6).text)):
            start = next(
                (n for n, pair in enumerate(zip(ids, other, strict=False)) if pair[0] != pair[1]), chunk - 1
            )
            shift = chunk - 1 - start
        if (len(ids), shift) == (length, 0) or abs(len(ids) - length) + abs(shift) > length / 2:
            break
        before, after = (round(each / asker.tokens_per_word) for each in (shift, length - len(ids) - shift))
        haystack = replace(haystack, before=haystack.before + before, after=haystack.after + after)
    return asker.ask(asker.about_key(haystack))
