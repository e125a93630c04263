"""Tells whether an error is one of the engine's own checks, and which settings that check is about.

The inventories hold checksums of each message's fixed words, and not the engines' sentences. The settings
that the message speaks of come first, then those that the conditions around it read, then those in the
traceback's names. The list does not say which value would pass, and may lack a feature that only narrowed
the engine's choices.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from advisor.catalog.builds import resolve_build
from advisor.catalog.engines import Engine
from advisor.catalog.inventory import Inventory, release_inventory, releases
from advisor.catalog.notices import notice, say
from advisor.catalog.refusals import Refusal, Vocabulary, known_refusals, mark, runs_of, words_of
from advisor.catalog.store import Catalog
from advisor.diagnose import lines
from advisor.diagnose.model import Diagnosis, Match
from advisor.diagnose.settings import either, gist, involved
from advisor.diagnose.subject import engine_near
from advisor.diagnose.tracebacks import Raised, Surroundings, read_raised
from advisor.errors import InputError
from advisor.findings import Citation, Finding
from advisor.support.records import record

# A match must cover this many words, or this share of the message, unless the traceback names its file.
SURE_WORDS, SURE_SHARE = 6, 0.5


@record
class Recognised:
    engine: str
    names: tuple[str, ...]  # flags, JSON keys and variables; the likeliest first
    source: str = ""  # the release and the file, if the message is on record


def with_refusal(
    db: Catalog, diagnosis: Diagnosis, surroundings: Surroundings, file: str | None
) -> Diagnosis:
    """The first error as a finding of its own, unless a signature has it."""
    first = diagnosis.first_error
    signed = next((each for each in diagnosis.matches if each.quote == first), None)
    if not (first and diagnosis.failed) or (
        signed and (signed.finding.setting or "--" in signed.finding.fix)
    ):
        return diagnosis
    shown = {name: str(seen.value) for name, seen in diagnosis.confirmed.items()}
    engine = shown.get("engine") or engine_near(db, surroundings)
    given = diagnosis.startup.launch.values if diagnosis.startup else ()
    for raised in read_raised(surroundings):
        if not (found := recognise(db, raised, engine, shown.get("engine_version"), given)):
            continue
        if signed is None:
            finding = replace(_finding(db, found, raised, diagnosis.served), file=file, line=first.line)
            return replace(diagnosis, recognised=Match(finding, first))
        if found.names:  # the signature says what is wrong, but not which setting to change
            fix = f"{signed.finding.fix} {say(db, 'check-is-about', {'names': ', '.join(found.names)})}"
            told = Match(replace(signed.finding, fix=fix, setting=found.names[0]), first)
            return replace(
                diagnosis, matches=tuple(told if each is signed else each for each in diagnosis.matches)
            )
    return diagnosis


def recognise(
    db: Catalog, raised: Raised, engine: str | None, version: str | None = None, given: Collection[str] = ()
) -> Recognised | None:
    """`given` holds the flags and JSON keys of the launch, if they are known."""
    engines = [engine] if engine else list(db.index(Engine))
    candidates = [each for name in engines for each in _candidates(db, name, version, raised)]
    refusal = None
    if candidates:
        _, engine, release, refusal = max(candidates)
        inventory = release_inventory(db, engine, release) if release in releases(db, engine) else None
    elif engine and _is_deliberate(raised, engine):
        inventory = None
    else:
        return None
    vocabulary = Vocabulary(db, inventory or _inventory(db, engine, version))
    read = refusal.names if refusal else vocabulary.meant([raised.code] if "assert" in raised.code else [])
    if not raised.message.strip() and read:  # a bare assert: its function may name the feature that needs it
        read = (*read, *vocabulary.meant([place.split()[-1] for place in raised.places[:1]]))
    words = gist(db, engine, raised.message)
    names = involved(vocabulary.spelled(words), vocabulary.meant([words]), read, given)
    names = names or involved([], [], vocabulary.meant(raised.places), given)
    if refusal is None:
        return Recognised(engine, names) if names else None
    return Recognised(engine, names, f"{engine} {release} {engine}/{refusal.file}")


def _finding(db: Catalog, found: Recognised, raised: Raised, served: bool) -> Finding:
    names = either(found.names)
    finding = notice(
        db,
        "engine-check-failed",
        effect="crashes" if served else "fails",
        setting=found.names[0] if found.names else None,
        engine=db.index(Engine)[found.engine].title,
        words=lines.quote(raised.message or raised.code.rstrip("^~ "), 0),
        advice=say(db, "check-reads" if names else "check-reads-nothing", {"names": names}),
    )
    return replace(finding, evidence=(Citation(found.source, "read"),)) if found.source else finding


def _is_deliberate(raised: Raised, engine: str) -> bool:
    """For a message that is built at run time, or that comes from a release which is not on record."""
    return raised.by_validator or (
        f"{engine}/" in raised.file and raised.code.startswith(("raise", "assert"))
    )


def _inventory(db: Catalog, engine: str, version: str | None) -> Inventory:
    try:
        return next(iter(resolve_build(db, engine, version, None).inventories.values()))
    except InputError:  # a log may give any text as its version
        return release_inventory(db, engine, releases(db, engine)[-1])


def _candidates(
    db: Catalog, engine: str, version: str | None, raised: Raised
) -> Iterator[tuple[tuple[int, ...], str, str, Refusal]]:
    """The refusals on record that fit the message, each after its rank."""
    if raised.file and f"{engine}/" not in raised.file:
        return  # a library raised it
    words = words_of(raised.message)
    present = {mark(run) for _, run in runs_of(words)}
    nearest = _inventory(db, engine, version).release
    for refusal, have in known_refusals(db, engine).items():
        if refusal.marks[0] not in present:
            continue
        found = [each for each in refusal.marks if each in present]
        covered, whole = sum(int(each[0]) for each in found), len(found) == len(refusal.marks)
        same_file = raised.file.endswith(f"{engine}/{refusal.file}")
        # A message that was pasted by itself may have been cut short.
        long_enough = covered >= SURE_WORDS and (whole or not raised.file)
        if same_file or long_enough or (whole and covered >= SURE_SHARE * len(words)):
            rank = (same_file, whole, covered, nearest in have)
            yield rank, engine, nearest if nearest in have else have[-1], refusal
