"""What the adapters of sparse MLA kernels share. Each answers with [rows, heads, 512]."""

from typing import Any, NamedTuple

import torch

from advisor.selfcheck.adapters import Adapter, Call, KernelCall
from advisor.selfcheck.child import reference
from advisor.selfcheck.child.inputs import Cache
from advisor.selfcheck.child.step import Step


class Selection(NamedTuple):
    slots: torch.Tensor  # [rows, width] int32, with -1 after the last
    counts: torch.Tensor  # [rows] int32

    def ragged(self) -> tuple[torch.Tensor, torch.Tensor]:
        """Where each row starts, and all rows' slots end to end."""
        return torch.nn.functional.pad(self.counts.cumsum(0), (1, 0)).int(), self.slots[self.slots >= 0]


def locate(cache: Cache, step: Step, positions: torch.Tensor) -> Selection:
    slots = cache.slots[step.sequence[:, None], positions.long()].where(positions >= 0, -1).int()
    order = (slots < 0).byte().argsort(dim=1, stable=True)
    return Selection(slots.gather(1, order), (slots >= 0).sum(1).int())


class Mla(Adapter):
    def query(self, step: Step) -> torch.Tensor:
        return torch.nn.functional.pad(step.q, (0, 0, 0, self._padding))

    def sink(self, step: Step) -> torch.Tensor:
        return None if step.sink is None else torch.nn.functional.pad(step.sink, (0, self._padding))

    def blank(self, step: Step) -> torch.Tensor:
        return self.output(step.rows, self.shape.heads + self._padding, self.shape.value_dim)

    @property
    def _padding(self) -> int:
        return -self.shape.heads % self.kernel.head_multiple

    def launch(self, step: Step, call: Call, out: torch.Tensor = None) -> KernelCall:
        """The answer is in `out`, or else it is the first thing returned."""

        def read(returned: Any) -> torch.Tensor:
            answer = (
                out if out is not None else returned[0] if isinstance(returned, tuple | list) else returned
            )
            return answer.reshape(step.rows, -1, self.shape.value_dim)[:, : self.shape.heads]

        return KernelCall(call, read)

    def everything(self, step: Step) -> Selection:
        """The picks and the window in one list, for a kernel that reads one cache."""
        return locate(self.cache, step, reference.attended(step, self.shape))

    @property
    def rows(self) -> torch.Tensor:
        """A plain cache as [slots, 1, width]."""
        return self.cache.data.flatten(0, 1)[:, None]

    def split(self, tensor: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Queries or keys as their latent and their rotary part."""
        return tensor[..., : self.shape.value_dim], tensor[..., self.shape.value_dim :]


class TwoCaches(Mla):
    """DeepSeek-V4 and V4.1 keep the window in a cache of its own. Other models have only the first."""

    window: Cache

    def store(self, keys: torch.Tensor, page: int) -> None:
        super().store(keys, page)
        if self.shape.window:
            vars(self).pop("window", None)
            self.window = self.write(keys, self.kernel.window_page, window=True)

    def picked(self, step: Step) -> Selection:
        return locate(self.cache, step, step.picks)

    def recent(self, step: Step) -> Selection:
        return locate(self.window, step, reference.window_positions(step, self.shape.window))
