"""`recommend --from FILE`: a plan that keeps as much of an existing launch as the new target takes.

The decisions are made anew, and the other vendor's settings, addresses, device masks, secrets and whatever
a finding blames are dropped. If the launch does not fit, the layout gives way first and then the sizes. The
memory fraction is not carried between engines, because it means something else to each.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from advisor.catalog.builds import resolve_build
from advisor.catalog.choices import Option
from advisor.catalog.dialects import SettingNames
from advisor.catalog.engines import engine_named
from advisor.catalog.inventory import Inventory, release_inventory, releases
from advisor.catalog.layouts import Porting
from advisor.catalog.notices import say
from advisor.catalog.store import Catalog
from advisor.deployment.model import Layout, layout_of
from advisor.errors import InputError
from advisor.launch import sources
from advisor.launch.arguments.reading import ArgumentValue, ParsedArguments, read_launch
from advisor.launch.arguments.settings import stated
from advisor.launch.arguments.spelling import leaves, spell
from advisor.launch.model import Launch
from advisor.recommend.advice import Advice, Ported
from advisor.recommend.shapes import with_attention_dp
from advisor.rules.arithmetic import count
from advisor.rules.judge import Judge
from advisor.rules.wording import assignment
from advisor.support.records import record
from advisor.support.secrets import is_secret_name
from advisor.target.request import Request
from advisor.target.resolve import resolve_target

ROUNDS = 6


@record
class _Item:
    """One flag, JSON key or variable of the old launch."""

    name: str
    value: Any
    setting: str | None
    new: tuple[str, Any] | None = None  # the name and the value to plan with
    why: str = ""  # if it is not taken


def port(db: Catalog, request: Request, advise: Callable[[Request], Advice]) -> Advice:
    assert request.from_file is not None
    source = sources.from_file(db, request.from_file)
    launch = _only_server(source.launches)
    inventory, reading = _reading(db, launch)
    model = request.model or reading.model or next((each.text for each in launch.model_names), None)
    if model is None:
        raise InputError(f"{request.from_file} does not name its model plainly. Name it with --model.")
    request = replace(request, from_file=None, model=model, engine=request.engine or launch.engine)
    porter = _Porter(db, request, launch, inventory, reading, source.mask)
    for _ in range(ROUNDS):
        advice = advise(porter.request())
        if not porter.give_way(advice):
            break
    return replace(advice, ported=tuple(porter.report(advice)))


def _only_server(launches: tuple[Launch, ...]) -> Launch:
    heads = [
        each for each in launches if not each.follower and "--headless" not in (w.text for w in each.args)
    ]
    if len(heads) > 1:
        lines = ", ".join(str(each.line) for each in heads[:8])
        raise InputError(f"--from takes one launch, but {heads[0].file} has {len(heads)}, on lines {lines}.")
    return (heads or launches)[0]


def _reading(db: Catalog, launch: Launch) -> tuple[Inventory, ParsedArguments]:
    """As its image's release reads it, or else the newest release that knows the most of its names."""
    inventories = [release_inventory(db, launch.engine, each) for each in releases(db, launch.engine)[::-1]]
    if launch.image_version:
        inventories = list(resolve_build(db, launch.engine, launch.image_version, None).inventories.values())
    readings = ((each, read_launch(db, launch, each)) for each in inventories)
    return min(readings, key=lambda pair: sum(each.effect != "note" for each in pair[1].findings))


class _Porter:
    def __init__(
        self,
        db: Catalog,
        request: Request,
        launch: Launch,
        inventory: Inventory,
        reading: ParsedArguments,
        mask: Callable[[str], str],
    ) -> None:
        self.db, self.asked, self.mask = db, request, mask
        found = resolve_target(db, request)
        hardware = found.node.hardware(db)
        self.vendor = hardware.vendor if hardware else ""
        self.old, self.new = (
            SettingNames(db, inventory),
            SettingNames(db, next(iter(found.build.inventories.values()))),
        )
        self.same_engine = inventory.engine == self.new.inventory.engine
        self.settings = stated(self.old, launch, reading).values
        given = {"wanted.draft_tokens": 0, "own_draft_tokens": found.checkpoint.draft_tokens}
        facts = Judge(db, inventory, given).resolve(self.settings)
        self.drafts = count(facts, "draft_tokens") if request.draft_tokens is None else request.draft_tokens
        sized = request.goal or request.tp or request.prefill
        self.layout = None if sized else layout_of(facts)
        self.why_layout = say(db, "port-asked")
        self.decided = {name for option in db.all(Option) for name in option.set if option.value is not None}
        self.items = [self._judged(item) for item in self._items(launch, reading)]

    def _items(self, launch: Launch, reading: ParsedArguments) -> Iterator[_Item]:
        inventory, engine = self.old.inventory, engine_named(self.db, launch.engine)
        settings = {
            inventory.canonical(each.name): name
            for name, spellings in self.old.spellings.items()
            for each in spellings
            if not self.old.settings[name].stays_as_typed
        }
        # Variables of other libraries, such as NCCL's, are the user's settings too.
        others = {
            name: ArgumentValue(word.text, word.known) for name, word in launch.env.items() if word.span
        }
        for name, given in {**others, **reading.unknown, **reading.given}.items():
            if "." in name or name in (inventory.canonical(engine.model_flag), "--config"):
                continue
            value = given.value
            if not given.known:
                yield _Item(name, None, None, why=say(self.db, "port-not-known"))
            elif isinstance(value, dict):
                paths = ((".".join((name, *path)), inner) for path, inner in leaves(value))
                yield from (_Item(path, inner, settings.get(path)) for path, inner in paths)
            else:
                yield _Item(name, value, settings.get(name))

    def _judged(self, item: _Item) -> _Item:
        def dropped(phrase: str) -> _Item:
            words = {"engine": engine_named(self.db, self.new.inventory.engine).title}
            return replace(item, why=say(self.db, phrase, words | {"release": self.new.inventory.release}))

        text, rules = f"{item.name}={item.value}", self.db.index(Porting)
        if item.why:
            return item
        if is_secret_name(item.name) or self.mask(text) != text:
            return replace(dropped("port-secret"), value=None)
        if item.setting in rules["layout"].settings:
            return item
        if item.setting in rules["place"].settings or rules["place"].matches(item.name):
            return dropped("port-place")
        if item.setting in self.decided - set(rules["memory"].settings):
            return dropped("port-decided")
        if rules["amd" if self.vendor == "nvidia" else "nvidia"].matches(text):
            return dropped("port-vendor")
        new = self._translated(item)
        return replace(item, new=new) if new else dropped("port-no-such")

    def _translated(self, item: _Item) -> tuple[str, Any] | None:
        portable = self.db.index(Porting)["portable"]
        if item.setting in self.settings and (self.same_engine or item.setting in portable.settings):
            value = self.settings[item.setting]
            if not self.new.supports(item.setting, value):
                value = portable.synonyms.get(str(value), value)
            supported = self.new.supports(item.setting, value) and (self.same_engine or value != "auto")
            return next(iter(self.new.write({item.setting: value}).items())) if supported else None
        prefixes = engine_named(self.db, self.old.inventory.engine).prefixes
        if not item.name.startswith(("-", *prefixes)):
            return item.name, item.value
        if self.same_engine:
            return (item.name, item.value) if self.new.inventory.has(item.name.partition(".")[0]) else None
        # A pair that starts with ! is a switch whose sense is reversed.
        for pair in portable.pairs:
            ours, theirs = (pair[each.inventory.engine] for each in (self.old, self.new))
            if ours.lstrip("!") == item.name and self.new.inventory.has(theirs.lstrip("!")):
                value = not item.value if "!" in ours + theirs else item.value
                return theirs.lstrip("!"), value[0] if isinstance(value, list) else value
        return None

    def request(self) -> Request:
        env, args = spell(self.new.inventory, dict(item.new for item in self.items if item.new))
        # What the user gives now comes last, and so wins.
        variables = [word for word in self.asked.flags if re.match(r"[A-Za-z_]\w*=", word)]
        flags = [*(f"{name}={value}" for name, value in env.items()), *variables, *args]
        request = replace(
            self.asked, flags=(*flags, *self.asked.flags[len(variables) :]), draft_tokens=self.drafts
        )
        if (layout := self.layout) is None:
            return request
        if self.same_engine or layout.groups == 1 or (layout.dp > 1 and not self.old.name("headless")):
            sizes = Layout(layout.tp, attention_dp=layout.attention_dp)
            copies = layout.dp
        else:
            sizes, copies = (
                with_attention_dp(self.new, Layout(layout.tp // layout.attention_dp), layout.groups),
                1,
            )
        return replace(
            request,
            tp=sizes.tp,
            dp_attention=sizes.groups,
            data_parallel=copies if self.same_engine else 1,
            replicas=request.replicas or (copies if copies > 1 and not self.same_engine else None),
            pipeline_parallel=layout.pp,
            context_parallel=layout.dcp,
            expert_parallel=request.expert_parallel or layout.expert_parallel,
        )

    def give_way(self, advice: Advice) -> bool:
        """Drop what the findings blame, or else the layout, or else the sizes. False if nothing goes."""
        problems = [each for each in advice.findings if each.effect not in ("note", "slower", "lossy")]
        blame = {name: each.message for each in problems for name in (each.setting, each.name) if name}
        serious = next((each.message for each in problems if each.serious), None)

        def blamed(item: _Item) -> str | None:
            return blame.get(item.setting or "") or blame.get(item.new[0]) if item.new else None

        if not any(map(blamed, self.items)) and serious:
            if self.layout:
                self.layout, self.why_layout = None, serious
                return True
            blame = dict.fromkeys(self.db.index(Porting)["memory"].settings, serious)
        if not any(map(blamed, self.items)):
            return False
        self.items = [
            replace(each, new=None, why=why) if (why := blamed(each)) else each for each in self.items
        ]
        return True

    def report(self, advice: Advice) -> Iterator[Ported]:
        for item in self.items:
            was, new = _typed(item.name, item.value), item.new or self._planned(item, advice)
            if now := _typed(*new) if new else self._in_other_words(item, advice):
                yield Ported(was, "kept" if now == was else "translated", now)
            else:
                yield Ported(was, "dropped", reason=self.mask(item.why or self.why_layout))

    def _planned(self, item: _Item, advice: Advice) -> tuple[str, Any] | None:
        """The plan's own value for a setting, if that is the same or does the same job."""
        setting, rules = item.setting or "", self.db.index(Porting)
        if not (advice.facts.get(f"given.{setting}") and setting in self.settings):
            return None
        planned = advice.facts[setting]
        same_job = setting in rules["parsers"].settings or (
            self.layout and setting in rules["layout"].settings
        )
        if planned == self.settings[setting] or (same_job and not self.same_engine):
            return next(iter(self.new.write({setting: planned}).items()))
        return None

    def _in_other_words(self, item: _Item, advice: Advice) -> str | None:
        rules = self.db.index(Porting)
        if self.layout and item.setting in rules["layout"].settings:
            return say(self.db, "port-in-layout")
        if (
            self.drafts
            and advice.target.draft_tokens == self.drafts
            and item.setting in rules["drafts"].settings
        ):
            return say(self.db, "port-in-drafts", {"drafts": self.drafts})
        return None


def _typed(name: str, value: Any) -> str:
    if value is None:
        return name
    if value is False and name.startswith("-") and "." not in name:
        return f"{name} off"
    return assignment(name, " ".join(map(str, value)) if isinstance(value, list) else value)
