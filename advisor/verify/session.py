"""What the checks of one run share."""

from dataclasses import dataclass, field

from advisor.verify.asking import Answer, Asker
from advisor.verify.plan import CONTROL_TOKENS, Plan
from advisor.verify.results import Server, Timing


@dataclass
class Session:
    asker: Asker
    plan: Plan
    server: Server
    known_model: bool  # advisor knows it, so it is large, and its top-k window is known
    sound_tokens: int  # the longest prompt that later checks may use: recall has not failed below it
    recalled: list[Answer] = field(default_factory=list)  # the recall check's first tries
    timings: list[Timing] = field(default_factory=list)

    def length(self, wanted: int) -> int:
        return max(min(wanted, self.sound_tokens), CONTROL_TOKENS)
