import pytest
import torch

from advisor.selfcheck.builtin import attention
from advisor.selfcheck.builtin.attention import Tiling, sparse_mla

SCALE = 0.1
LENGTH = 300
TOPK = 80


def reference(q, keys, indices, sink=None):
    chosen = torch.stack([sequence[row] for sequence, row in zip(keys, indices.clamp(min=0), strict=True)])
    scores = (q.float() @ chosen.mT * SCALE).masked_fill(indices[:, None] < 0, -torch.inf)
    extra = torch.full(q.shape[1:2], -torch.inf) if sink is None else sink
    scores = torch.cat((scores, extra[:, None].expand(len(q), -1, 1)), -1)
    return scores.softmax(-1)[..., :-1].nan_to_num() @ chosen[..., :512]


def problem(rows, heads, dim, topk=TOPK):
    indices = torch.rand(rows, LENGTH).argsort()[:, :topk].int()
    return torch.randn(rows, heads, dim).bfloat16(), indices


def check(q, cache, table, indices, expected, **options):
    """Every head of every row is within bf16 rounding of `expected`, over a poisoned buffer."""
    out = torch.full(expected.shape, torch.nan, dtype=torch.bfloat16)
    assert sparse_mla(q, cache, table, indices, SCALE, out=out, **options) is out
    assert ((out - expected).norm(dim=-1) <= 1e-2 * expected.norm(dim=-1)).all()


@pytest.mark.parametrize("format", ["bf16", "fp8", "fp8-fnuz"], indirect=True)
@pytest.mark.parametrize("dim", [512, 576])
@pytest.mark.parametrize("heads", [8, 64])
def test_formats_and_widths(sequences, format, dim, heads):
    cache, table, keys = sequences(2, LENGTH, dim, format)
    q, indices = problem(2, heads, dim)
    check(q, cache, table, indices, reference(q, keys, indices))


@pytest.mark.parametrize(
    ("heads", "page_size"), [(12, 1), (16, 64), (24, 48), (32, 128), (96, 16), (128, 256)]
)
def test_head_counts_and_page_sizes(sequences, heads, page_size):
    cache, table, keys = sequences(2, LENGTH, 512, "bf16", page_size)
    q, indices = problem(2, heads, 512, topk=37)
    sink = torch.randn(heads) + 4
    check(q, cache, table, indices, reference(q, keys, indices, sink), sink=sink)


@pytest.mark.parametrize("with_sink", [False, True])
@pytest.mark.parametrize("heads", [8, 64])
def test_padding_ragged_and_empty_rows(sequences, monkeypatch, heads, with_sink):
    if heads == 64 and attention.INTERPRETED:
        monkeypatch.setattr(
            attention, "choose_tiling", lambda *_: Tiling(heads=64, keys=64, warps=8, stages=1)
        )
    cache, table, keys = sequences(6, LENGTH, 512, "bf16")
    q, indices = problem(6, heads, 512)
    indices[0, ::3] = -1
    indices[1, :70] = -1
    indices[2] = -1
    lengths = torch.tensor([TOPK, TOPK + 99, TOPK, 0, 1, 65], dtype=torch.int32)
    sink = torch.randn(heads) + 2 if with_sink else None
    counted = indices.masked_fill(torch.arange(TOPK) >= lengths[:, None], -1)
    expected = reference(q, keys, counted, sink)
    assert not expected[2:4].any()
    check(q, cache, table, indices, expected, lengths=lengths, sink=sink)


def test_positions_without_a_page_are_padding(sequences):
    cache, table, keys = sequences(2, LENGTH, 512, "bf16")
    q, indices = problem(2, 8, 512)
    table[:, 0] = -1
    indices[:, :2] = torch.tensor([3, table.shape[1] * 16 + 20])
    counted = indices.masked_fill((indices < 16) | (indices >= LENGTH), -1)
    check(q, cache, table, indices, reference(q, keys, counted))


def test_large_scores_in_rows_that_share_a_table(sequences):
    cache, table, keys = sequences(1, LENGTH, 512, "bf16")
    q, indices = problem(2, 8, 512)
    check(q * 64, cache, table.expand(2, -1), indices, reference(q * 64, keys.expand(2, -1, -1), indices))


@pytest.mark.parametrize("heads", [8, 64])
@pytest.mark.parametrize("logit", [-400, -95, -38, 38, 85, 400])
def test_one_head_whose_scores_are_all_far_from_zero(sequences, heads, logit):
    cache, table, keys = sequences(3, LENGTH, 576, "bf16")
    cache.values[..., -1] = keys[..., -1] = 1
    q, indices = problem(3, heads, 576)
    q[1, -1] /= 8
    q[1, -1, -1] = logit / SCALE
    check(q, cache, table, indices, reference(q, keys, indices))


def test_such_a_row_is_found_among_many(sequences):
    rows = attention.GROUPS.value + 2
    cache, table, keys = sequences(1, LENGTH, 512, "bf16")
    q, indices = problem(rows, 8, 512, topk=4)
    q[-1] *= 256
    check(q, cache, table.expand(rows, -1), indices, reference(q, keys.expand(rows, -1, -1), indices))


@pytest.mark.parametrize("format", ["bf16", "fp8"], indirect=True)
def test_offsets_past_32_bits(sequences, format):
    cache, table, keys = sequences(2, LENGTH, 512, format, first_byte=2**32)
    q, indices = problem(2, 8, 512)
    check(q, cache, table, indices, reference(q, keys, indices))


def test_a_nan_key_is_not_hidden(sequences):
    cache, table, _ = sequences(2, LENGTH, 576, "bf16")
    q, indices = problem(2, 8, 576)
    cache.values[table[0, indices[0, 0] // 16], indices[0, 0] % 16, -1] = torch.nan
    out = sparse_mla(q, cache, table, indices, SCALE)
    assert out[0].isnan().all()
    assert out[1].isfinite().all()


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("q", lambda q: q.float(), "q must be"),
        ("q", lambda q: q[..., :128], "512 or 576"),
        ("cache", lambda cache: cache._replace(scales=None), "scales of the cache"),
        ("block_table", lambda table: table[:1], "2 rows"),
        ("block_table", lambda table: table.long(), "block_table must be"),
        ("indices", lambda indices: indices[:, ::2], "indices must be"),
    ],
)
def test_bad_arguments_are_refused(sequences, name, spoil, message):
    cache, table, _ = sequences(2, LENGTH, 512, "fp8")
    q, indices = problem(2, 8, 512)
    arguments = {"q": q, "cache": cache, "block_table": table, "indices": indices}
    with pytest.raises(ValueError, match=message):
        sparse_mla(**{**arguments, name: spoil(arguments[name])}, scale=SCALE)
