"""Judges each launch of an input for the node, the build and the model that it is meant for."""

import contextlib
import copy
import functools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from advisor.catalog.builds import Build, resolve_build
from advisor.catalog.choices import DecisionSpec
from advisor.catalog.conditions import Value
from advisor.catalog.engines import engine_named, match_image
from advisor.catalog.inventory import releases
from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.check.containers import container_findings
from advisor.check.contexts import ModelContext, ModelContexts
from advisor.check.estimates import Estimates
from advisor.check.groups import Examined, judge_together
from advisor.check.model_names import guessed_model, in_any_format, on_a_guess, stated_model
from advisor.check.release_check import ReleaseCheck
from advisor.check.releases import ASSUMED, Judgement, across_releases, on_a_fork
from advisor.check.shape import shape_of
from advisor.check.stated import StatedTarget
from advisor.check.verdict import Checked
from advisor.checkpoints.identify import identify
from advisor.deployment.model import share_of_load
from advisor.errors import InputError, NotCovered
from advisor.findings import Finding
from advisor.launch.arguments.reading import ParsedArguments, read_launch
from advisor.launch.model import Launch, Place, Word
from advisor.probe.links import link_findings
from advisor.rules.arithmetic import count
from advisor.rules.certainty import merge_across_releases
from advisor.rules.context import RuleContext
from advisor.rules.coverage import on_uncovered_gpu
from advisor.rules.upgrades import release_changes, with_first_good_release
from advisor.target.request import Request
from advisor.target.resolve import find_build, find_node, gpus_counted, node_facts, workload_facts


class LaunchChecker:
    def __init__(
        self, db: Catalog, request: Request, from_version: str | None = None, elsewhere: bool = False
    ) -> None:
        """With `elsewhere`, as in CI, it is no fault that this machine has no GPU."""
        if request.pins:
            raise InputError("check judges a launch as it is written, so it takes no --set")
        if request.sweep:
            raise InputError("check takes one --concurrency")
        self.db, self.request, self.from_version = db, request, from_version
        if request.model:
            with contextlib.suppress(
                NotCovered
            ):  # each launch says that; a mistyped name is an error at once
                identify(db, request.model)
        self.node = find_node(db, request)
        no_gpu = any(each.code == "no-gpu" for each in self.node.findings)
        if elsewhere and no_gpu and not (request.node or request.sysroot):
            self.node = replace(self.node, findings=(notice(db, "gpu-not-named"),))
        self.stated = StatedTarget(db, request, self.node)
        self.build = functools.cache(self._build)
        self._release = functools.cache(lambda engine, release: resolve_build(db, engine, release, None))
        self._contexts = ModelContexts(db)
        self._spared: Collection[str] = ()

    def sparing(self, codes: Collection[str]) -> "LaunchChecker":
        """The same, but `inspect` offers no repair for findings with these codes."""
        other = copy.copy(self)
        other._spared = codes
        return other

    def _build(self, engine: str, image: str | None, image_version: str | None) -> Build:
        """What is installed here says nothing of an image, unless an option points to it."""
        request, node = replace(self.request, engine=engine), self.node
        if self.request.engine and engine_named(self.db, self.request.engine).name != engine:
            raise InputError(f"--engine is {self.request.engine}, but the launch starts {engine}")
        if image and not (request.engine_path or request.python):
            nightly = match.nightly if (match := match_image(self.db, image)) else None
            request = replace(request, engine_version=request.engine_version or image_version or nightly)
            node = replace(node, engines=())
        return find_build(self.db, request, node)[1]

    def build_of(self, launch: Launch) -> Build:
        return self.build(launch.engine, launch.image, launch.image_version)

    def inspect_all(self, launches: Sequence[Launch]) -> list[Checked]:
        """One entry for each server. A node with a command of its own adds its findings to its leader's."""
        results: list[Checked] = []
        chosen = self.stated.chosen(launches)
        together = self._judge_together(chosen)
        if self.request.concurrency:  # a deployment's servers share it
            shared = [_sharing(launch, each) for launch, each in zip(chosen, together, strict=True)]
            together = self._judge_together(shared) if shared != chosen else together
        for launch, plain in zip(chosen, together, strict=True):
            checked = self._with_guess(launch, plain)
            if launch.follower and results:
                own = (each for each in checked.findings if each not in results[-1].findings)
                results[-1] = replace(results[-1], findings=(*results[-1].findings, *own))
            else:
                results.append(checked)
        return results

    def _judge_together(self, launches: Sequence[Launch]) -> list[Checked]:
        """Launches are compared in pairs, so each variant is taken by itself: no two run together."""
        examined, results = self._examine_each(launches), dict[int, Checked]()
        variants: dict[str | None, list[int]] = {}
        for number, launch in enumerate(launches):
            variants.setdefault(launch.variant, []).append(number)
        for numbers in variants.values():
            results.update(zip(numbers, judge_together(self.db, [examined[n] for n in numbers]), strict=True))
        return [results[number] for number in range(len(launches))]

    def _examine_each(self, launches: Sequence[Launch]) -> list[Examined]:
        """The variants of a recipe often differ only in their benchmark, and are then judged once."""
        seen: dict[tuple[Word, ...], list[tuple[Launch, Examined]]] = {}
        results = []
        for launch in launches:
            bare = replace(
                launch,
                variant=None,
                place=Place(replicas=launch.place.replicas, sharing=launch.place.sharing),
            )
            alike = seen.setdefault(launch.args, [])
            if (first := next((each for other, each in alike if other == bare), None)) is None:
                alike.append((bare, first := self.examine(launch)))
            check = copy.copy(first.check)
            check.launch = launch
            results.append(Examined(check, replace(first.checked, variant=launch.variant or None)))
        return results

    def _with_guess(self, launch: Launch, plain: Checked) -> Checked:
        """A script that takes its model from its caller is also judged for the one that it speaks of."""
        if plain.model or self.request.model:
            return plain
        reading = self._read(launch, self.build_of(launch))[0]
        model = guessed_model(self.db, launch, reading, self.stated.vendor_of(launch))
        guessed = self.inspect(replace(launch, model_names=(model,))) if model else plain
        return on_a_guess(self.db, plain, guessed, model) if model and guessed.model else plain

    def inspect(self, launch: Launch) -> Checked:
        """The launch by itself, without the rules for groups."""
        return self.examine(launch).checked

    def examine(self, launch: Launch) -> Examined:
        build, node, vendor = (
            self.build_of(launch),
            self.stated.node_of(launch),
            self.stated.vendor_of(launch),
        )
        is_assumed = self._is_assumed(launch)
        readings = self._read(launch, build)
        hint = (
            None if self.request.model else stated_model(self.db, launch, readings[0], vendor, self._contexts)
        )
        name = self.request.model or (hint.text if hint else readings[0].model)
        folder = "." if self.request.model else launch.folder
        context_on = functools.partial(self._contexts.of, facts=self._facts(launch), name=name, folder=folder)
        estimates = Estimates(self.db)
        judgement = self._judge(launch, context_on(build), readings, estimates)
        if is_assumed:
            others = (self._release(build.engine, each) for each in releases(self.db, build.engine)[:-1])
            older = [
                self._judge(launch, context_on(each), self._read(launch, each), estimates) for each in others
            ]
            judgement = across_releases([*older, judgement])
        first, context, findings, only_on = judgement
        build, checkpoint = context.build, context.checkpoint
        if hint and not hint.has_format:
            read = functools.cache(lambda: self._read(launch, build))
            findings = in_any_format(
                context,
                findings,
                lambda other: (
                    self._judge(launch, context_on(build, name=other), read(), Estimates(self.db)).findings
                ),
            )
        if not is_assumed:
            findings = with_first_good_release(
                context, findings, lambda judge: judge.resolve(first.settings, first.unknown)
            )
            findings += build.findings
        findings += [
            *launch.findings,
            *node.findings,
            *self.stated.notes(launch, hint),
            *container_findings(self.db, launch, first.facts),
            *link_findings(self.db, node, count(first.facts, "tp") or 1),
            *self._upgrade_preview(context, first),
        ]

        facts, hardware = first.certain_facts, node.hardware(self.db)
        specs = self.db.all(DecisionSpec) if checkpoint and hardware else ()
        checked = Checked(
            engine=build.engine,
            engine_title=str(facts["engine_title"]),
            engine_version=build.version,
            model=checkpoint.model.title if checkpoint else None,
            arch=hardware.arch if hardware else None,
            gpu=hardware.product if hardware else None,
            tp=count(facts, "tp"),
            file=launch.file,
            line=launch.line,
            runs={spec.name: facts[spec.fact] for spec in specs if spec.fact in facts},
            findings=tuple(
                replace(each, repair={}) if each.code in self._spared else each for each in findings
            ),
            variant=launch.variant or None,
            only_on=only_on,
            **shape_of(first)._asdict(),
        )
        return Examined(first, checked)

    def _is_assumed(self, launch: Launch) -> bool:
        return any(each.code == ASSUMED for each in self.build_of(launch).findings)

    def _read(self, launch: Launch, build: Build) -> list[ParsedArguments]:
        return [read_launch(self.db, launch, inventory) for inventory in build.inventories.values()]

    def _judge(
        self,
        launch: Launch,
        for_model: ModelContext,
        readings: Sequence[ParsedArguments],
        estimates: Estimates,
    ) -> Judgement:
        """All that depends on the build."""
        context = for_model.context
        pairs = zip(context.judges, readings, strict=True)
        checks = [ReleaseCheck(judge.fresh(), launch, reading, self.request) for judge, reading in pairs]
        by_release = {str(each.judge.given["release"]): list(each.findings()) for each in checks}
        findings = list(merge_across_releases(self.db, by_release))
        is_named = self.request.engine_version or self.request.engine_path or self.request.python
        if (launch.forked or launch.patched) and not is_named:
            findings = [on_a_fork(checks[0], each) for each in findings]
        if "arch" not in context.facts and self.stated.node_of(launch).gpus:
            findings = list(on_uncovered_gpu(self.db, findings))
        findings += (replace(each, file=launch.file, line=launch.line) for each in for_model.findings)
        if context.checkpoint and "arch" in context.facts:
            counted = (bool(launch.gpus) or self._gpus_counted(launch)) and (launch.nodes or 1) == 1
            is_known = checks[0].judge.setting_names.inventory.exact and not self._is_assumed(launch)
            findings += checks[0].memory_findings(context.checkpoint, counted, is_known, estimates)
        return Judgement(checks[0], context, findings)

    def _facts(self, launch: Launch) -> dict[str, Value]:
        node = self.stated.node_of(launch)
        facts = node_facts(self.db, self.request, node)
        facts |= workload_facts(self.request, self.request.draft_tokens or 0) | {"recommending": False}
        facts |= share_of_load(self.request.concurrency, launch.place.sharing or launch.place.replicas)
        if launch.gpus:
            there = count(facts, "gpus") if self._gpus_counted(launch) else None
            facts["gpus"] = min(launch.gpus, there or launch.gpus)
        if limit := launch.host_memory_mib:
            facts["host_memory_mib"] = min(limit, count(facts, "host_memory_mib") or limit)
        return facts

    def _gpus_counted(self, launch: Launch) -> bool:
        """A node that the file only names has as many GPUs as the file says."""
        is_own = self.stated.node_of(launch) is self.node
        return gpus_counted(self.request, self.node) if is_own else self.request.gpus is not None

    def _upgrade_preview(self, context: RuleContext, new: ReleaseCheck) -> Iterator[Finding]:
        if self.from_version is None:
            return
        build = resolve_build(self.db, context.build.engine, self.from_version, None)
        judge = context.on_release(next(iter(build.inventories))).judges[0]
        reading = read_launch(self.db, new.launch, judge.setting_names.inventory)
        old = ReleaseCheck(judge, new.launch, reading, self.request)
        changes = release_changes(judge, new.judge, new.stated.values, old.certain_facts, new.certain_facts)
        yield from map(new.placed, changes)


def _sharing(launch: Launch, checked: Checked) -> Launch:
    members = checked.deployment.members if checked.deployment else ()
    servers = sum(each.replicas for each in members if (each.role, each.node_rank) == (checked.role, 0))
    return replace(launch, place=replace(launch.place, sharing=servers)) if servers > 1 else launch
