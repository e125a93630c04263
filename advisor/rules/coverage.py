"""What may still be said of a model or a GPU that advisor does not cover."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from advisor.catalog.families import Family, family_named, is_covered, model_not_covered, names_family
from advisor.catalog.notices import say
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.errors import NotCovered
from advisor.findings import Finding
from advisor.rules.certainty import mark_uncertain, merge_across_releases
from advisor.rules.context import RuleContext
from advisor.rules.upgrades import with_first_good_release


def require_covered(context: RuleContext) -> None:
    """Raise NotCovered unless the model's family is covered for this build and GPU."""
    if context.checkpoint is None:
        return
    model = context.checkpoint.model
    family = family_named(context.db, model.family)
    for release in context.build.inventories:
        facts = {**context.facts, "engine": context.build.engine, "release": release}
        if not is_covered(family, facts):
            where = f", since nothing describes its family, {family.name}"
            if family.covered:
                gpu = f" on {facts['arch']}" if "arch" in facts else ""
                where = f" with {context.judges[0].given['engine_title']} {release}{gpu}"
            raise model_not_covered(context.db, model.title, family.name, where)


def engine_refusals(context: RuleContext, error: NotCovered) -> list[Finding]:
    """The findings of the rules that name the model's family and hold whatever the launch says."""
    if (family := error.family) is None:
        return []
    db = context.db
    codes = {
        rule.code for rule in db.all(Rule) if any(names_family(each, family) for each in rule.conditions)
    }
    context = replace(context, checkpoint=None).having({"family": family})
    by_release = {
        str(judge.given["release"]): [each for each in judge.findings(judge.given) if each.code in codes]
        for judge in context.judges
    }
    return with_first_good_release(context, merge_across_releases(db, by_release), lambda judge: judge.given)


def on_uncovered_gpu(db: Catalog, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Which settings a model takes depends on its kernels, and another GPU has other kernels."""
    of_model = {"family", "model", *(name for family in db.all(Family) for name in family.features)}
    for finding in findings:
        rule = db.index(Rule).get(finding.code)
        if rule and rule.setting and finding.effect != "note" and of_model & set().union(*rule.conditions):
            yield mark_uncertain(db, finding, "gpu-not-covered", [say(db, "uncovered-kernels")])
        else:
            yield finding
