from advisor.catalog.checks import KernelAdapter
from advisor.catalog.standing import AdapterTrial, standing
from advisor.catalog.store import Catalog

SITE = """
kernel_adapters:
  - {name: vllm-top-k, roles: [top-k], adapter: "indexers:PlainTopK", functions: {kernel: ["a:b"]},
     tolerance: 0.1, ran_on: [gfx942], evidence: [a/b]}
"""


def of(db, name, arch):
    return standing(db, db.index(KernelAdapter)[name], arch)


def test_every_trial_is_of_an_adapter(db):
    assert {trial.adapter for trial in db.all(AdapterTrial)} <= set(db.index(KernelAdapter))


def test_a_pass_counts_only_for_its_architecture(db):
    here, elsewhere = of(db, "vllm-top-k", "sm90"), of(db, "vllm-top-k", "sm100")
    assert (here.level, elsewhere.level) == ("ran", "read")
    assert here.passed_on == elsewhere.passed_on == ("sm90",)
    assert "passed on sm90 with vLLM 0.34.0, vLLM 0.35.0" in here.summary
    assert "but not on sm100" in elsewhere.summary


def test_an_untried_adapter_has_passed_nowhere(db):
    untried = of(db, "vllm-flash-attn-4", "sm100")
    assert (untried.level, untried.passed_on) == ("read", ())
    assert "never run on a GPU" in untried.summary


def test_a_sites_adapter_does_not_inherit_the_record_of_the_one_that_it_replaces(tmp_path):
    (tmp_path / "site.yaml").write_text(SITE)
    theirs = of(Catalog([tmp_path]), "vllm-top-k", "gfx942")
    assert (theirs.level, theirs.passed_on) == ("ran", ("gfx942",))
