"""Changes one word of a rule's conditions at random, and counts the changes that its examples notice.

python -m tests.rules.mutate --seed 1 --count 50
"""

import argparse
import copy
import random
from collections import defaultdict

from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from tests.support.examples import disagreements

CONDITIONS = ("when", "any", "needs")


def words(value, path=()):
    """Each value in a rule's conditions, with the keys that lead to it."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from words(inner, (*path, key))
    else:
        yield path, value


def fact_of(path):
    return path[2] if path[0] == "any" else path[1]


def holder_of(entry, path):
    for key in path[:-1]:
        entry = entry[key]
    return entry


def replacements(value, siblings, seen):
    """Other values of the same fact, as rules and tables use them; for a number, its half and its double."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        others = {value * 2 or 1, value // 2 if value > 1 else value + 1}
    else:
        others = {each for each in seen if isinstance(each, str)}
    return sorted(others - {value, *siblings}, key=str)


def mutants(db, stems):
    places, seen = [], defaultdict(set)
    for file, sections in db.documents.items():
        tables = [row for table in sections.get("outcomes", ()) for row in (table, *table["cases"])]
        for entry in [*sections.get("rules", ()), *tables]:
            for path, value in words({key: entry[key] for key in CONDITIONS if key in entry}):
                seen[fact_of(path)].add(value)
                if "code" in entry and (not stems or file.stem in stems):
                    places.append((entry, path, value))
    for entry, path, value in places:
        holder = holder_of(entry, path)
        if others := replacements(value, holder if isinstance(holder, list) else (), seen[fact_of(path)]):
            yield entry, path, value, others


def noticed(db, entry, path, new):
    entry = copy.deepcopy(entry)
    holder_of(entry, path)[path[-1]] = new
    mutant = Rule.model_validate(entry)
    rules = tuple(mutant if rule.code == mutant.code else rule for rule in db.all(Rule))
    changed = copy.copy(db)  # what is worked out from a catalog is remembered for that very object
    changed._entries, changed._indexes = db._entries | {Rule: rules}, {}
    return any(disagreements(changed, mutant))


def survivors(seed, count, stems=()):
    db, chance = Catalog(), random.Random(seed)
    candidates = list(mutants(db, stems))
    for entry, path, value, others in chance.sample(candidates, min(count, len(candidates))):
        new = chance.choice(others)
        if not noticed(db, entry, path, new):
            yield f"{entry['code']}: {'.'.join(map(str, path))} from {value} to {new}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("files", nargs="*", help="Only the rules in these files, such as block_size.")
    options = parser.parse_args()
    missed = list(survivors(options.seed, options.count, options.files))
    print(*missed, f"{len(missed)} changes went unnoticed.", sep="\n")
