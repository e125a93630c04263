"""Short prompts, inside the top-k window: can this model do what the other checks ask of it at all?

`control` asks for keys, which are new numbers of six digits hidden in generated filler. If the model misses
two with fluent text, it is too weak, and the checks that need it are not run. Empty or repeated tokens
fail, unless the logprobs are flat, as with random weights. `problems` sets sums, and a low score is a doubt
and never a failure.
"""

import contextlib
import math
import re

from advisor.verify.asking import COMPLETIONS, REASONING_TOKENS, STILL_REASONING, Answer, Asker, Question
from advisor.verify.connection import Refused
from advisor.verify.contrast import right, score
from advisor.verify.plan import CONTROL_TOKENS, DEPTHS
from advisor.verify.prompts import filler, new_haystack, new_problem, numbers_in
from advisor.verify.results import ServerCheck
from advisor.verify.session import Session

WORDS = (70, 180)
PROBLEMS, PROBLEM_TOKENS, AT_ONCE = 20, 256, 4
UNSURE = -3.0  # a trained model's likeliest token is on average far likelier than this logprob


def control_cost(session: Session) -> int:
    return 7 * CONTROL_TOKENS


def control(session: Session) -> ServerCheck:
    asker = session.asker
    answers = [_ask(asker, WORDS[0], 0.5)]
    first = answers[0].reply
    reasons = bool(first.reasoning) or "think>" in first.text
    # Reasoning may also be hidden, or have its opening tag in the chat template.
    cut = first.finish == "length" and not answers[0].right and (session.server.known_as or not first.text)
    if reasons or cut:
        asker.extra_tokens = REASONING_TOKENS
        answers = [_ask(asker, WORDS[0], 0.5)]
        asker.extra_tokens *= reasons or answers[0].right
    answers += [_ask(asker, WORDS[0], depth) for depth in DEPTHS[::2]]
    answers += [_ask(asker, WORDS[1], depth) for depth in DEPTHS]
    short, long = (each.reply.prompt_tokens for each in (answers[0], answers[-1]))
    asker.calibrate((WORDS[0], short), (WORDS[1], long))
    asker.must_finish = bool(asker.extra_tokens)

    recalled = f"{score(answers)} keys were recalled from prompts of up to {answers[-1].tokens} tokens."
    if right(answers) >= len(answers) - 1:
        return ServerCheck("pass", recalled)
    wrong = next(each for each in answers if not each.right)
    sample = asker.connection.quote(wrong.reply.text, 60)
    if any(each.reply.finish == "length" and each.reply.reasoning for each in answers):
        cause = STILL_REASONING
    elif _is_untrained(asker):
        cause = f"One answer was {sample!r}. The model finds no token likely, as with random weights."
    elif not all(_is_noise(each.reply.text) for each in answers):
        cause = (
            f"One answer was {sample!r}. The model may be too weak, or its chat template or weights wrong."
        )
    else:
        noise = f"Every answer is empty, NUL bytes or one token repeated, such as {sample!r}."
        return ServerCheck("fail", f"{recalled} {noise}", requests=(wrong.exchange,))
    return ServerCheck("not-run", f"{recalled} {cause}", requests=(wrong.exchange,))


def _ask(asker: Asker, words: int, depth: float) -> Answer:
    return asker.ask(asker.about_key(new_haystack(asker.chance, words, depth)))


def _is_noise(text: str) -> bool:
    squeezed = "".join(text[:2000].split())
    return not squeezed or "\0" in squeezed or re.fullmatch(r"(.{1,20}?)\1{7,}.{0,20}", squeezed) is not None


def _is_untrained(asker: Asker) -> bool:
    body = {"prompt": filler(asker.chance.getrandbits(48), 40), "max_tokens": 8, "logprobs": 1}
    with contextlib.suppress(Refused):
        logprobs = asker.ask(Question("a text to continue", body, 50, path=COMPLETIONS)).reply.logprobs
        return is_unsure(logprobs.token_logprobs)
    return False


def is_unsure(logprobs: list[float | None]) -> bool:
    """vLLM sends -9999 for a logprob that is not finite."""
    finite = [each for each in logprobs if each is not None and math.isfinite(each) and each > -1000]
    return bool(finite) and len(finite) == len(logprobs) and sum(finite) / len(finite) < UNSURE


def problems_cost(session: Session) -> int:
    return PROBLEMS * (100 + PROBLEM_TOKENS)


def problems(session: Session) -> ServerCheck:
    """A lone score cannot show a fault, so a low one is never a failure."""
    asker, solved, asked = session.asker, 0, 0
    while asked < PROBLEMS and (solved or not asked):
        made = [new_problem(asker.chance) for _ in range(AT_ONCE)]
        about = "a sum of four steps"
        questions = [asker.chat(about, text, 100, result, max_tokens=PROBLEM_TOKENS) for text, result in made]
        answers = asker.ask_together(questions)
        solved += sum(each.exchange.expected in numbers_in(each.reply.text)[-3:] for each in answers)
        asked += AT_ONCE
    told = f"{solved} of {asked} sums of four steps were solved."
    if solved >= 0.7 * asked:
        return ServerCheck("pass", told)
    if session.server.known_as:  # every model that advisor knows is large
        return ServerCheck(
            "not-run",
            f"{told} That is very few for this model. Compare it with another server.",
            requests=tuple(each.exchange for each in answers),
        )
    return ServerCheck("not-run", f"{told} The model may be too small for them.", needed=False)
