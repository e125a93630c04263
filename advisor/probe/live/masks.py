"""Visibility masks, each read as its runtime reads it. Every mask renumbers what is left from 0."""

import re
from collections.abc import Callable, Mapping, Sequence

from advisor.catalog.notices import notice
from advisor.catalog.store import Catalog
from advisor.findings import Finding
from advisor.probe.report import DetectedDevice

ROCR, HIP, CUDA = "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"

# From one entry of a mask to the place of the device that it names, if it names one.
Dialect = Callable[[str, Sequence[DetectedDevice]], int | None]


def mask_amd(db: Catalog, devices: Sequence[DetectedDevice], environ: Mapping[str, str]) -> list[Finding]:
    hip = HIP if HIP in environ else CUDA
    findings = _apply(db, devices, environ, {ROCR: _rocr, hip: _hip})
    if environ.get(HIP) and environ.get(CUDA) and environ[HIP] != environ[CUDA]:
        findings.append(notice(db, "masks-conflict", setting=HIP, hip=environ[HIP], cuda=environ[CUDA]))
    if "GPU-" in environ.get(hip, ""):
        findings.append(notice(db, "mask-uses-uuids", setting=hip))
    return findings


def mask_nvidia(db: Catalog, devices: Sequence[DetectedDevice], environ: Mapping[str, str]) -> list[Finding]:
    return _apply(db, devices, environ, {CUDA: _cuda})


def _apply(
    db: Catalog, devices: Sequence[DetectedDevice], environ: Mapping[str, str], masks: Mapping[str, Dialect]
) -> list[Finding]:
    """Number the devices that stay usable, and mark the others."""
    findings = []
    left = present = [seen for seen in devices if seen.usable]
    applied = [name for name in masks if name in environ]
    for name in applied:
        left, dropped = _select(environ[name], left, masks[name])
        if dropped and left:
            findings.append(notice(db, "mask-entry-dropped", setting=name, entry=dropped))
    for seen in present:
        seen.usable = False
    for index, seen in enumerate(left):
        seen.usable, seen.index = True, index
    if present and not left:
        shown = " ".join(f"{name}={environ[name]!r}" for name in applied)
        findings.append(notice(db, "gpus-all-masked", setting=applied[-1], masks=shown, present=len(present)))
    return findings


def _select(
    mask: str, devices: Sequence[DetectedDevice], dialect: Dialect
) -> tuple[list[DetectedDevice], str | None]:
    """The devices up to the first entry that ends the list, and that entry."""
    places: list[int] = []
    for entry in mask.split(","):
        place = dialect(entry, devices)
        if place is None or (place in places and dialect is not _hip):
            return [devices[place] for place in places], entry
        if place not in places:
            places.append(place)
    return [devices[place] for place in places], None


def _rocr(entry: str, devices: Sequence[DetectedDevice]) -> int | None:
    entry = entry.strip().upper()
    if not entry.startswith("GPU-"):
        return _index(entry, devices)
    places = [place for place, seen in enumerate(devices) if (seen.uuid or "").upper().startswith(entry)]
    return places[0] if len(places) == 1 and entry != "GPU-" else None


def _hip(entry: str, devices: Sequence[DetectedDevice]) -> int | None:
    if "GPU-" not in entry:
        return _index(entry, devices)
    return next((place for place, seen in enumerate(devices) if entry in (seen.uuid or "")), None)


def _cuda(entry: str, devices: Sequence[DetectedDevice]) -> int | None:
    """A GPU in MIG mode, named by its own number or UUID, stands for its first slice."""
    entry = entry.strip()
    packages = [seen.package for seen in devices]
    parents = list(dict.fromkeys(packages))
    if not entry.startswith(("GPU-", "MIG-")):
        index = _index(entry, parents)
        return None if index is None else packages.index(parents[index])
    places = [place for place, seen in enumerate(devices) if (seen.uuid or "").startswith(entry)]
    places = places or [packages.index(parent) for parent in parents if (parent or "").startswith(entry)]
    return places[0] if len(places) == 1 else None


def _index(entry: str, devices: Sequence[object]) -> int | None:
    return int(entry) if re.fullmatch("[0-9]{1,6}", entry) and int(entry) < len(devices) else None
