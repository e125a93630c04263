"""Checking files and folders, each file with its own settings and waivers."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from advisor.catalog.engines import Engine, OtherEngine
from advisor.catalog.integrity import open_catalog
from advisor.catalog.store import Catalog
from advisor.check import policy, run, waivers
from advisor.check.across import with_partners
from advisor.check.checker import LaunchChecker
from advisor.check.policy import Outcome, Report, Unreadable
from advisor.check.project import Project, Settings
from advisor.check.verdict import Verdict
from advisor.check.waivers import Waiver
from advisor.errors import InputError, NotCovered
from advisor.launch import sources
from advisor.launch.inputs import NoLaunch
from advisor.launch.sources import Source
from advisor.launch.text.mentions import mentions
from advisor.support import files
from advisor.support.secrets import redact

# Judges a source, and may correct it. It leaves the findings with the given codes as they are.
Action = Callable[[LaunchChecker, Source, Collection[str]], tuple[Verdict, Source]]
Keep = Callable[[Path, Source, Source], None]
# Some formats launch an engine without naming it.
_LAUNCH_WORDS = r"tensor.?parallel|tp.size|model.path|InferenceService|llm_configs|modelArtifacts|modelURL"


def only_check(checker: LaunchChecker, source: Source, waived: Collection[str]) -> tuple[Verdict, Source]:
    return run.check(checker, source), source


def save(path: Path, source: Source, corrected: Source) -> None:
    if corrected.data != source.data:
        files.write_atomically(path, corrected.data)


class Scope(NamedTuple):
    """What holds for the files that the same tables of advisor.toml apply to."""

    settings: Settings
    checker: LaunchChecker
    waivers: tuple[Waiver, ...]


class Judged(NamedTuple):
    scope: Scope
    file: str | None
    verdict: Verdict
    comments: tuple[Waiver, ...]
    source: Source | None  # after the action

    def outcome(self) -> Outcome:
        settings, checker, listed = self.scope
        waivers, allow_lossy = (*self.comments, *listed), settings.request.allow_lossy
        return policy.apply(checker.db, self.file, self.verdict, waivers, settings.strict, allow_lossy)


class Gate:
    def __init__(self, given: Settings, project: Project, action: Action = only_check) -> None:
        self.given, self.project, self.action = given, project, action
        self.db = open_catalog(project.settings(project.tables_for(None), given).request.sites)
        self._scopes: dict[tuple[str, ...], Scope] = {}
        self._elsewhere = False  # the files are a repository's, and need not be meant for this machine

    def check_source(self, source: Source) -> Report:
        """An input that is no file."""
        return self._report([self._judge(self.scope(None), None, source)])

    def check_paths(
        self,
        paths: Sequence[Path],
        allow_empty: bool = False,
        keep: Keep | None = None,
    ) -> Report:
        """`keep` is given each file with its source before and after the action.

        A single file that cannot be read, or holds no launch, is an error. One of many is only reported.
        """
        allow_empty = allow_empty or bool(self.project.option("allow-empty"))
        self._elsewhere = allow_empty or any(map(os.path.isdir, paths))
        alone = len(paths) == 1 and not self._elsewhere
        judged: list[Judged] = []
        skipped: list[str] = []
        unreadable: list[Unreadable] = []
        for path, is_named in [(paths[0], True)] if alone else self._files(paths, allow_empty):
            scope = self.scope(path)  # a mistake in the options is no fault of this file
            try:
                judged.append(self._check_file(scope, path, is_named, keep))
            except InputError as error:
                if alone:
                    raise
                if isinstance(error, NoLaunch):
                    skipped.append(str(path))
                else:
                    unreadable.append(Unreadable(str(path), redact(str(error))))
        if not (judged or unreadable or allow_empty):
            raise NoLaunch(
                f"found no launch in {', '.join(map(str, paths[:3]))}{' and more' * (len(paths) > 3)}. "
                "Add --allow-empty if that is to be expected."
            )
        return self._report(_with_partners(judged), skipped, unreadable, complete=not allow_empty)

    def scope(self, path: Path | None) -> Scope:
        tables = self.project.tables_for(path)
        key = tuple(table.title for table in tables)
        if key not in self._scopes:
            settings = self.project.settings(tables, self.given)
            sites = tuple(site.resolve() for site in settings.request.sites)
            db = self.db if sites == self.db.sites else open_catalog(sites)
            listed = [(settings.ignore, "--ignore")]
            listed += [(table.options.get("ignore", ()), table.title) for table in reversed(tables)]
            self._scopes[key] = Scope(
                settings,
                LaunchChecker(db, settings.request, settings.from_version, self._elsewhere),
                tuple(waiver for codes, origin in listed for waiver in waivers.listed(db, codes, origin)),
            )
        return self._scopes[key]

    def _files(self, paths: Sequence[Path], any_file: bool) -> Iterator[tuple[Path, bool]]:
        """Each file once, and whether the user picked it as one that holds a launch."""
        from advisor.check.folders import files_under

        seen = set()
        for path in paths:
            is_folder = os.path.isdir(path)  # noqa: PTH112 (which, unlike Path.is_dir, never raises)
            for file in files_under(path, self.project) if is_folder else [path]:
                if (real := os.path.realpath(file)) not in seen and not self.project.excludes(file):
                    seen.add(real)
                    yield file, not (is_folder or any_file)

    def _check_file(self, scope: Scope, path: Path, is_named: bool, keep: Keep | None) -> Judged:
        db, settings, file = scope.checker.db, scope.settings, None if path == files.STDIN else str(path)
        if not (is_named or _speaks_of_serving(db, path)):
            raise NoLaunch
        try:
            source = sources.from_file(db, path, settings.request.engine, settings.env_files)
        except NotCovered as error:
            comments = waivers.commented(file, files.read_text(path) if path.is_file() else "")
            return Judged(scope, file, Verdict((), error.findings), tuple(comments), None)
        judged = self._judge(scope, file, source)
        if keep and judged.source:
            keep(path, source, judged.source)
        # Sources are large, so only those that may have a partner in another file are held on to.
        is_part = any(each.role != "serve" or (each.nodes or 1) > 1 for each in judged.verdict.launches)
        return judged if is_part and len(source.launches) == 1 else judged._replace(source=None)

    def _judge(self, scope: Scope, file: str | None, source: Source) -> Judged:
        waived = {each.code for each in (*scope.waivers, *waivers.commented(source.file, source.text))}
        verdict, corrected = self.action(scope.checker, source, waived)
        return Judged(scope, file, verdict, tuple(waivers.commented(source.file, corrected.text)), corrected)

    def _report(
        self,
        judged: Sequence[Judged],
        skipped: Sequence[str] = (),
        unreadable: Sequence[Unreadable] = (),
        complete: bool = True,
    ) -> Report:
        """Unless the files are `complete`, a waiver may be meant for one that is not among them."""
        outcomes = [each.outcome() for each in judged]
        used = {each.waiver for outcome in outcomes for each in outcome.waived}
        notes = {
            note.message: note
            for scope in self._scopes.values()
            if complete
            for note in policy.unused(scope.checker.db, scope.waivers, used)
        }
        return Report(tuple(outcomes), tuple(skipped), tuple(unreadable), tuple(notes.values()))


def _with_partners(judged: Sequence[Judged]) -> list[Judged]:
    """Files that are judged with the same settings may be parts of one deployment."""
    results = list(judged)
    parts: dict[LaunchChecker, dict[int, tuple[Source, Verdict]]] = {}
    for number, each in enumerate(judged):
        if each.source:
            parts.setdefault(each.scope.checker, {})[number] = each.source, each.verdict
    for checker, pairs in parts.items():
        for number, verdict in zip(pairs, with_partners(checker, list(pairs.values())), strict=True):
            results[number] = results[number]._replace(verdict=verdict)
    return results


def _speaks_of_serving(db: Catalog, path: Path) -> bool:
    """Most files of a repository do not. Whether those are valid is none of our business."""
    try:
        with path.open("rb") as stream:
            text = stream.read(files.MAX_BYTES).replace(b"\0", b"").decode("latin-1")
    except OSError:
        return True  # reading it for real says what is wrong
    names = [each.name for each in db.all(Engine)] + [rf"\b{each.name}\b" for each in db.all(OtherEngine)]
    return bool(re.search("|".join([*names, _LAUNCH_WORDS]), text, re.IGNORECASE) or any(mentions(db, text)))
