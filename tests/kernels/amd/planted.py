"""A wrong adapter, which the slice must catch."""

import torch

from advisor.selfcheck.adapters.indexers import VllmTriton


class OcpKeys(VllmTriton):
    """It stores keys as on gfx950, for a kernel that reads gfx942's FP8."""

    fp8 = torch.float8_e4m3fn

    def fp8_query(self, q):
        return q.to(torch.float8_e4m3fnuz)
