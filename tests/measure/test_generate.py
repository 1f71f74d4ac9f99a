import re

from measure.compiler import Job
from measure.families import FAMILIES
from measure.generate import Finished, Sketch, plan


def jobs(seed: int, count: int) -> list[Job]:
    return [k.job if isinstance(k, Finished) else k.job(20) for k in plan(seed, count)]


def test_a_seed_fixes_the_kernels_whatever_their_number() -> None:
    assert jobs(1, 60)[:30] == jobs(1, 30)


def test_another_seed_gives_mostly_other_kernels() -> None:
    assert len(set(jobs(1, 30)) & set(jobs(2, 30))) < 3


def test_a_plan_covers_every_family_device_and_width() -> None:
    sketches = [kernel for kernel in plan(1, 90) if isinstance(kernel, Sketch)]
    assert {s.family.name for s in sketches} == {family.name for family in FAMILIES}
    assert {s.target.device for s in sketches} == {"skl", "icllp", "tgllp", "dg2", "pvc"}
    assert {s.target.simd for s in sketches} == {8, 16, 32}
    assert {s.target.grf_count for s in sketches} == {128, 256}


def test_cursor_kernels_want_more_than_the_sixteen_address_words() -> None:
    texts = [kernel.job.text for kernel in plan(3, 300) if isinstance(kernel, Finished)]
    words = [sum(map(int, re.findall(r"v_type=A num_elts=(\d+)", text))) for text in texts]
    assert min(words) > 16
