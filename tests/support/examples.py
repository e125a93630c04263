"""Whether a rule does what its examples say."""

from advisor.check.examples import ExampleChecker, findings_of, launch_text
from advisor.launch import sources
from advisor.launch.rewrite.amend import amend

MISTYPED = {
    "flag-unknown",
    "variable-unknown",
    "json-key-unknown",
    "json-invalid",
    "value-invalid",
    "word-unexpected",
}


def findings(db, example, repair=None):
    """What is found for an example, after `repair` if one is given."""
    if not repair or example.recommend is not None:
        return findings_of(db, example)
    checker, source = ExampleChecker(db, example), sources.from_text(db, launch_text(db, example))
    (launch,) = source.launches
    (inventory,) = checker.build_of(launch).inventories.values()
    return checker.inspect(source.edited({0: amend(db, launch, inventory, repair)}).launches[0]).findings


def disagreements(db, rule):
    """Each way in which a rule does not do what its examples say."""

    def found(example, repair=None):
        return [each for each in findings(db, example, repair) if each.code == rule.code]

    for example in map(rule.examples.completed, rule.examples.fires):
        certain = [each for each in found(example) if each.effect == rule.effect]
        if not certain:
            yield f"does not fire for {example!r}"
        elif certain[0].repair and found(example, certain[0].repair):
            yield f"still fires after its repair for {example!r}"
    for example in map(rule.examples.completed, rule.examples.passes):
        for each in findings(db, example):
            if each.code == rule.code:
                yield f"fires for {example!r}"
            elif each.code in MISTYPED:
                yield f"may pass for the wrong reason for {example!r}: {each.message}"
