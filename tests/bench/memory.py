"""Our estimate beside each published KV pool: python -m tests.bench.memory [--write].

`--write` puts the table into docs/figures.md.
"""

import re
import sys
from pathlib import Path

from advisor.catalog.store import Catalog
from tests.support.pools import POOLS

PAGE = Path(__file__).parents[2] / "docs/figures.md"
TABLE = re.compile(r"(?<=<!-- pools -->\n).*?(?=<!-- /pools -->)", re.DOTALL)
TOLERANCE = 0.15
SETTINGS = {
    "kv_cache_dtype": "{} KV",
    "draft_tokens": "{} drafts",
    "context": "context {}",
    "batched_tokens": "batch {}",
    "max_sequences": "{} sequences",
    "memory_fraction": "fraction {}",
}


def rows(db):
    """Each line of the table, and whether it meets the target."""
    for pool in POOLS:
        launch = f"{pool.model.rpartition('/')[2]}, {pool.gpu}, TP{pool.tp}"
        settings = [text.format(pool.settings[key]) for key, text in SETTINGS.items() if key in pool.settings]
        for unit, measured, ours in pool.comparisons(db):
            show = "{:.1f}".format if unit == "GiB" else lambda tokens: f"{tokens / 1e6:.2f}M"
            error = (ours.mid - measured) / abs(measured)
            cells = [
                launch,
                ", ".join(settings),
                f"{show(measured)} {unit}",
                f"{show(ours.low)} to {show(ours.high)}",
                f"{error:+.0%}",
                "yes" if pool.fitted else "no",
                pool.source,
            ]
            yield f"| {' | '.join(cells)} |\n", ours.low <= measured <= ours.high and abs(error) <= TOLERANCE


def table(db):
    head = "| Launch | Settings | Measured | Our range | Midpoint | Fitted to | Source |\n"
    return f"{head}{'|---' * 7}|\n" + "".join(line for line, _ in rows(db))


def main():
    db = Catalog()
    print(table(db), end="")
    if "--write" in sys.argv:
        PAGE.write_text(TABLE.sub(table(db), PAGE.read_text()))
    return not all(met for _, met in rows(db))


if __name__ == "__main__":
    sys.exit(main())
