"""A kernel's resources, in words and as JSON."""

from __future__ import annotations

from grfscope.queries.resources import Resources


def resources_json(resources: Resources) -> dict[str, object]:
    slm = resources.slm
    return {
        "threads_per_eu": resources.threads_per_eu,
        "limited_by": resources.limit,
        "slm_bytes": resources.slm_bytes,
        "slm_work_groups": slm.work_groups if slm else None,
        "slm_threads_per_eu": slm.threads_per_eu if slm else None,
        "private_bytes": resources.private_bytes,
        "instructions": resources.instructions,
        "bank_conflicts": resources.bank_conflicts,
    }
