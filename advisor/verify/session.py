"""What the checks of one run share."""

from dataclasses import dataclass, field

from advisor.verify.asking import Asker
from advisor.verify.plan import CONTROL_TOKENS, Plan
from advisor.verify.results import Server, Timing


@dataclass
class Session:
    asker: Asker
    plan: Plan
    server: Server
    sound_tokens: int  # the longest prompt that later checks may use: recall has not failed below it
    timings: list[Timing] = field(default_factory=list)

    def length(self, wanted: int) -> int:
        return max(min(wanted, self.sound_tokens), CONTROL_TOKENS)
