"""Plan a seeded set of kernels: for each a family, a target and a register pressure to aim at."""

from __future__ import annotations

from random import Random

from msgspec import Struct

from measure.compiler import Job
from measure.cursors import address_cursors
from measure.families import FAMILIES, Family

SMALLEST_SIZE = 3
RETRY_SHARE = 0.2

# Peak pressure as a share of the register file: (low, high), and how often it is drawn.
LOADS = {
    (0.45, 0.80): 18,  # local or hybrid allocation
    (0.88, 1.00): 22,  # the edge
    (1.02, 1.15): 38,  # a few spills, or none after remat
    (1.15, 1.70): 22,
}

PRELUDE = """\
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define SIMD {simd}
#define KERNEL __attribute__((intel_reqd_sub_group_size(SIMD))) kernel void {name}
#define EACH(i, n) _Pragma("unroll") for (int i = 0; i < (n); i++)
#define ROLLED _Pragma("unroll 1")
"""


class Target(Struct, frozen=True):
    device: str
    simd: int
    grf_count: int

    @property
    def native_width(self) -> int:
        """The number of 32-bit lanes in a register."""
        return 16 if self.device == "pvc" else 8

    @property
    def values(self) -> int:
        """How many 32-bit values per lane the register file holds."""
        return self.grf_count * self.native_width // self.simd


# Each with its weight.  SIMD16 on 32-byte registers is what most real kernels compile to.
TARGETS = {
    **{
        Target(device, simd, 128): weight
        for device in ("skl", "icllp", "tgllp", "dg2")
        for simd, weight in ((8, 4), (16, 8), (32, 3))
    },
    Target("dg2", 16, 256): 3,
    Target("dg2", 32, 256): 2,
    Target("pvc", 16, 128): 7,
    Target("pvc", 32, 128): 9,
    Target("pvc", 16, 256): 3,
    Target("pvc", 32, 256): 4,
}


class Sketch(Struct, frozen=True):
    """An OpenCL kernel that is fixed in all but its size."""

    name: str
    family: Family
    target: Target
    load: float
    retry: bool
    seed: int

    def size_for(self, load: float) -> float:
        """Estimate the size at which the peak is this share of the register file."""
        return (load * self.target.values - self.family.fixed_values) / self.family.values_per_size

    def job(self, size: int) -> Job:
        kernel = f"{self.family.name}_kernel"
        text = PRELUDE.format(simd=self.target.simd, name=kernel)
        text += self.family.write(Random(self.seed), size)
        options = "-cl-intel-256-GRF-per-thread" if self.target.grf_count == 256 else ""
        return Job(f"{self.family.name}.cl", text, self.target.device, options, retry=self.retry)


class Finished(Struct, frozen=True):
    """A vISA kernel, which needs no sizing."""

    name: str
    job: Job


def _suits(family: Family, target: Target) -> bool:
    return (
        target.device in family.devices
        and target.simd in family.widths
        and target.values <= family.most_values
        and (target.simd == target.native_width or not family.native_width_only)
    )


def _sketch(rng: Random, number: int, family: Family) -> Sketch:
    targets = {target: weight for target, weight in TARGETS.items() if _suits(family, target)}
    (target,) = rng.choices(list(targets), list(targets.values()))
    (band,) = rng.choices(list(LOADS), list(LOADS.values()))
    name = f"{number:03}_{family.name}_{target.device}_simd{target.simd}"
    name += "_256grf" if target.grf_count == 256 else ""
    retry = rng.random() < RETRY_SHARE and family.may_retry
    return Sketch(name, family, target, rng.uniform(*band), retry, rng.getrandbits(32))


def _cursors(rng: Random, number: int) -> Finished:
    device = rng.choice(["skl", "icllp", "tgllp"])
    job = Job("cursors.visaasm", address_cursors(rng, "cursors"), device)
    return Finished(f"{number:03}_cursors_{device}_simd8", job)


def plan(seed: int, count: int) -> list[Sketch | Finished]:
    """Take the families in turn.  A longer plan with the same seed extends a shorter one."""
    # Remat has the most rules, so the families that provoke it come twice.
    twice = [family for family in FAMILIES if family.name in ("terms", "interpolation")]
    turns: list[Family | None] = [*FAMILIES, None, *twice]
    kernels: list[Sketch | Finished] = []
    for number in range(count):
        rng, family = Random(f"{seed}/{number}"), turns[number % len(turns)]
        kernels.append(_sketch(rng, number, family) if family else _cursors(rng, number))
    return kernels
