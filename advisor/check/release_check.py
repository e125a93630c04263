"""One launch before the judge of one release."""

import functools
from collections.abc import Collection, Iterator
from dataclasses import replace

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import notice, say
from advisor.catalog.rules import Rule
from advisor.check.estimates import Estimates
from advisor.check.renames import with_renames
from advisor.check.successors import with_successors
from advisor.findings import Finding
from advisor.launch.arguments.reading import ParsedArguments
from advisor.launch.arguments.settings import stated
from advisor.launch.model import Launch, at
from advisor.memory.inputs import gpu_count_findings, memory_inputs, unknown_inputs
from advisor.rules.arithmetic import count
from advisor.rules.certainty import mark_uncertain
from advisor.rules.judge import Judge
from advisor.rules.wording import show
from advisor.target.request import Request


class ReleaseCheck:
    def __init__(self, judge: Judge, launch: Launch, reading: ParsedArguments, request: Request) -> None:
        self.judge, self.launch, self.reading = judge, launch, reading
        self.stated = stated(judge.setting_names, launch, reading)
        self.offered = _offered(request)
        # An option stands in for what the launch leaves out or open.
        self.settings = {**self.offered, **self.stated.values}
        # A refused name is one fault. Nothing is judged on the default of the setting that it was meant for.
        self.meant = _meant(judge, reading) - self.settings.keys()
        self.unknown = self.stated.unknown - self.offered.keys() | self.meant
        self.facts = judge.resolve(self.settings, self.unknown)

    def without(self, unseen: Collection[str]) -> Facts:
        """The facts that hold whatever those settings are."""
        hidden = [name for name in unseen if name not in self.settings]
        if not hidden:
            return self.facts
        return self.judge.resolve(self.settings, [*self.unknown, *hidden, *(f"given.{n}" for n in hidden)])

    @functools.cached_property
    def certain_facts(self) -> Facts:
        return self.without(self.stated.unseen_flags | self.stated.unseen_variables)

    def findings(self) -> Iterator[Finding]:
        renamed = with_renames(self.judge, self.reading, self.stated)
        yield from with_successors(self.judge, self.facts, renamed)
        yield from self._rule_findings()
        for name, value in self.offered.items():
            if self.settings[name] != value:
                values = {"value": show(value), "given": show(self.settings[name])}
                yield self.placed(notice(self.judge.db, "option-overruled", setting=name, **values))  # type: ignore[arg-type]

    def _rule_findings(self) -> Iterator[Finding]:
        judge, db = self.judge, self.judge.db
        as_written = judge.resolve(self.settings, self.unknown - self.meant) if self.meant else None
        open_anyway = (
            {each.code for each in judge.findings(as_written) if each.unknowns} if as_written else None
        )
        for finding in judge.findings(self.facts):
            if finding.unknowns and open_anyway is not None and finding.code not in open_anyway:
                continue
            rule = db.index(Rule)[finding.code]
            finding = self.placed(finding, *rule.repair)
            if finding.serious and self.launch.patched:
                yield mark_uncertain(db, finding, "depends-on-unknown", [say(db, "unseen-patches")])
            elif finding.effect == "note" or judge.fires(rule, self.certain_facts):
                yield finding
            elif judge.fires(rule, self.without(self.stated.unseen_flags)):
                # The launch's own variable beats any that cannot be seen, so the repair is safe.
                yield replace(self._uncertain(finding), repair=finding.repair, fix_kind=finding.fix_kind)
            else:
                yield self._uncertain(finding, flags=True)

    def _uncertain(self, finding: Finding, flags: bool = False) -> Finding:
        """A finding that the launch's unseen flags, or else its unseen variables, could undo."""
        if finding.effect == "note":
            return finding
        db, launch = self.judge.db, self.launch
        phrase = "unseen-words" if flags else "unseen-image" if launch.env_complete else "unseen-variables"
        words = [word.text for word in launch.args if flags and word.splits]
        unseen = say(db, phrase)
        return mark_uncertain(db, finding, "depends-on-input", words or [unseen], unseen=unseen)

    def memory_findings(
        self, checkpoint: Checkpoint, gpus_counted: bool, is_known_build: bool, estimates: Estimates
    ) -> Iterator[Finding]:
        db, facts = self.judge.db, self.facts
        unknown = self.unknown and unknown_inputs(facts, checkpoint)
        missing_anyway = unknown and unknown_inputs(self.judge.resolve(self.settings), checkpoint)
        if causes := [
            self.judge.setting_names.name(name) or name
            for name in sorted(self.unknown if unknown else ())
            if unknown_inputs(self.judge.resolve(self.settings, [name]), checkpoint) != missing_anyway
        ]:
            yield replace(notice(db, "memory-not-checked", names=", ".join(causes)), unknowns=tuple(causes))
            if unknown_inputs(facts, checkpoint, floor=True):
                return
        if overrides := self.reading.given.get(self.judge.setting_names.name("config_overrides") or ""):
            from advisor.checkpoints.overrides import overridden, read_overrides

            checkpoint = overridden(db, checkpoint, read_overrides(overrides.value))
        inputs = memory_inputs(facts, checkpoint)
        unseen = self.stated.unseen_flags | self.stated.unseen_variables
        one_node = count(facts, "nodes") == 1 and "nodes" not in unseen and facts.get("executor") != "ray"
        yield from map(self.placed, gpu_count_findings(db, inputs, gpus_counted and one_node))
        for finding in map(self.placed, estimates.findings(inputs)):
            if finding.effect != "note" and unknown_inputs(self.certain_facts, checkpoint, floor=True):
                yield self._uncertain(finding, bool(self.stated.unseen_flags))
            elif finding.code == "memory-no-fit" and not is_known_build and estimates.nearly_fits(inputs):
                yield mark_uncertain(db, finding, "depends-on-margin", [say(db, "unknown-release")])
            else:
                yield finding

    def placed(self, finding: Finding, *involved: str) -> Finding:
        """The finding at the line of its setting, or of another of those involved, else at the launch."""
        places = self.stated.places
        setting = next((name for name in (finding.setting, *involved) if name in places), None)
        # A `slower` finding whose own setting is not given is about what is left out.
        if setting is None or (setting != finding.setting and finding.effect == "slower"):
            return at(self.launch.span, finding)
        return at(places[setting].span, replace(finding, name=self.judge.setting_names.name(setting)))


def _meant(judge: Judge, reading: ParsedArguments) -> set[str]:
    setting_names = judge.setting_names
    names = {setting_names.inventory.canonical(name) for name in reading.meant}
    names |= reading.unknown.keys() & {each.setting for each in reading.findings if each.serious}
    settings = setting_names.settings.items() if names else ()
    return {name for name, setting in settings if any(each.name in names for each in setting.spellings)}


def _offered(request: Request) -> dict[str, Value]:
    """The settings that the command's own options name."""
    values: dict[str, Value] = {
        "tp": request.tp,
        "context": request.context,
        "data_parallel": request.data_parallel if request.data_parallel > 1 else None,
        "expert_parallel": request.expert_parallel or None,
    }
    return {name: value for name, value in values.items() if value is not None}
