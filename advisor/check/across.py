"""Files that each hold one part of a deployment, such as prefill.sh and decode.sh."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from advisor.check.checker import LaunchChecker
from advisor.check.groups import judge_together
from advisor.check.verdict import Verdict
from advisor.findings import by_seriousness
from advisor.launch.sources import Source


def with_partners(checker: LaunchChecker, results: Sequence[tuple[Source, Verdict]]) -> list[Verdict]:
    """Each verdict, with what follows from its partners in the same folder, if those are plain to see."""
    verdicts = [verdict for _, verdict in results]
    folders = defaultdict(list)
    for number, (source, verdict) in enumerate(results):
        parts = [each for each in verdict.launches if each.role != "serve" or (each.nodes or 1) > 1]
        if parts and len(source.launches) == 1:
            folders[source.launches[0].folder].append(number)
    for numbers in (numbers for numbers in folders.values() if len(numbers) > 1):
        examined = [checker.examine(results[number][0].launches[0]) for number in numbers]
        heads = Counter(each.checked.role for each in examined if each.participant().leads)
        if set(heads.values()) != {1}:
            continue
        for number, checked in zip(numbers, judge_together(checker.db, examined), strict=True):
            source, verdict = results[number]
            known = {each.code for each in verdict.findings}
            new = [each for each in checked.findings if each.code not in known]
            new = [replace(each, message=source.mask(each.message)) for each in new]
            (launch,) = verdict.launches
            launch = replace(launch, findings=(*launch.findings, *new), deployment=checked.deployment)
            findings = by_seriousness([*verdict.findings, *new])
            verdicts[number] = replace(verdict, launches=(launch,), findings=findings)
    return verdicts
