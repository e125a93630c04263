"""Checking files and folders, each file with its own settings and waivers."""

import functools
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
FILES_PER_PROCESS = 32  # with fewer, starting one costs more than it saves
# Some formats launch an engine without naming it.
_LAUNCH_WORDS = r"tensor.?parallel|tp.size|model.path|InferenceService|llm_configs|modelArtifacts|modelURL"


def only_check(checker: LaunchChecker, source: Source, waived: Collection[str]) -> tuple[Verdict, Source]:
    return run.check(checker, source), source


def save(path: Path, source: Source, corrected: Source) -> None:
    if corrected.data != source.data:
        files.rewrite(path, source.data, corrected.data)


class Scope(NamedTuple):
    """What holds for the files that the same tables of advisor.toml apply to."""

    settings: Settings
    checker: LaunchChecker
    waivers: tuple[Waiver, ...]

    def read(self, path: Path) -> Source:
        checker, settings, menu_for = self.checker, self.settings, None
        if settings.every_choice:
            hardware = checker.node.hardware(checker.db) if checker.stated.node_is_given else None
            menu_for = hardware.arch if hardware else ""
        return sources.from_file(checker.db, path, settings.request.engine, settings.env_files, menu_for)


class Judged(NamedTuple):
    file: str | None
    verdict: Verdict
    comments: tuple[Waiver, ...]

    def outcome(self, scope: Scope) -> Outcome:
        settings, checker, listed = scope
        waivers, allow_lossy = (*self.comments, *listed), settings.request.allow_lossy
        return policy.apply(checker.db, self.file, self.verdict, waivers, settings.strict, allow_lossy)


class Gate:
    def __init__(
        self, given: Settings, project: Project, action: Action = only_check, processes: int = 1
    ) -> None:
        self.given, self.project, self.action = given, project, action
        self.processes = processes  # the most that may share the files
        self.db = open_catalog(project.settings(project.tables_for(None), given).request.sites)
        self._scopes: dict[tuple[str, ...], Scope] = {}
        self._elsewhere = False  # the files are a repository's, and need not be meant for this machine

    def check_source(self, source: Source) -> Report:
        """An input that is no file."""
        scope = self.scope(None)
        return self._report([(scope, self._judge(scope, None, source)[0])])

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
        entries = [(paths[0], True)] if alone else list(self._files(paths, allow_empty))
        scopes = [self.scope(path) for path, _ in entries]  # a mistake in the options is no fault of a file
        # Files are changed one at a time, since one may be read as a part of another.
        processes = 1 if keep else min(self.processes, len(entries) // FILES_PER_PROCESS)
        attempt = functools.partial(self._attempt, keep=keep)
        if processes > 1:
            from advisor.support.forks import map_forked

            results = map_forked(attempt, entries, processes)
        else:
            results = list(map(attempt, entries))
        judged: list[tuple[Scope, Judged]] = []
        skipped: list[str] = []
        unreadable: list[Unreadable] = []
        for (path, _), scope, result in zip(entries, scopes, results, strict=True):
            if isinstance(result, Judged):
                judged.append((scope, result))
            elif alone:
                raise result
            elif isinstance(result, NoLaunch):
                skipped.append(str(path))
            else:
                unreadable.append(Unreadable(str(path), redact(str(result))))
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
            try:
                checker = LaunchChecker(db, settings.request, settings.from_version, self._elsewhere)
            except InputError as error:
                if isinstance(error, NotCovered) or settings.request == self.given.request:
                    raise
                raise InputError(f"{error} (with the settings of {self.project.path})") from error
            listed = [(settings.ignore, "--ignore")]
            listed += [(table.options.get("ignore", ()), table.title) for table in reversed(tables)]
            self._scopes[key] = Scope(
                settings,
                checker,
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

    def _attempt(self, entry: tuple[Path, bool], keep: Keep | None) -> Judged | InputError:
        path, is_named = entry
        scope, file = self.scope(path), None if path == files.STDIN else str(path)
        try:
            if not (is_named or _speaks_of_serving(scope.checker.db, path)):
                return NoLaunch()
            source = scope.read(path)
            judged, corrected = self._judge(scope, file, source)
            if keep:
                keep(path, source, corrected)
        except NotCovered as error:
            comments = waivers.commented(file, files.read_text(path) if path.is_file() else "")
            return Judged(file, Verdict((), error.findings), tuple(comments))
        except InputError as error:
            return error.with_traceback(None)
        return judged

    def _judge(self, scope: Scope, file: str | None, source: Source) -> tuple[Judged, Source]:
        waived = {each.code for each in (*scope.waivers, *waivers.commented(source.file, source.text))}
        verdict, corrected = self.action(scope.checker, source, waived)
        return Judged(file, verdict, tuple(waivers.commented(source.file, corrected.text))), corrected

    def _report(
        self,
        judged: Sequence[tuple[Scope, Judged]],
        skipped: Sequence[str] = (),
        unreadable: Sequence[Unreadable] = (),
        complete: bool = True,
    ) -> Report:
        """Unless the files are `complete`, a waiver may be meant for one that is not among them."""
        outcomes = [each.outcome(scope) for scope, each in judged]
        used = {each.waiver for outcome in outcomes for each in outcome.waived}
        notes = {
            note.message: note
            for scope in self._scopes.values()
            if complete
            for note in policy.unused(scope.checker.db, scope.waivers, used)
        }
        return Report(tuple(outcomes), tuple(skipped), tuple(unreadable), tuple(notes.values()))


def _with_partners(judged: Sequence[tuple[Scope, Judged]]) -> list[tuple[Scope, Judged]]:
    """Files of one folder that are judged with the same settings may be the parts of one deployment."""
    results = list(judged)
    folders: dict[object, list[int]] = {}
    for number, (scope, (file, verdict, _)) in enumerate(judged):
        parts = [each for each in verdict.launches if each.role != "serve" or (each.nodes or 1) > 1]
        if file and parts and len(verdict.launches) == 1 and os.path.isfile(file):  # noqa: PTH113
            folders.setdefault((scope.checker, Path(file).parent), []).append(number)
    for numbers in (each for each in folders.values() if each[1:]):
        scope = judged[numbers[0]][0]
        # Sources are too large to keep, so these few are read again.
        pairs = [(scope.read(Path(str(judged[at][1].file))), judged[at][1].verdict) for at in numbers]
        for at, verdict in zip(numbers, with_partners(scope.checker, pairs), strict=True):
            results[at] = scope, judged[at][1]._replace(verdict=verdict)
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
