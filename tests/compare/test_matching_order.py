"""Matching by groups gives what trying every pair, the most alike first, would give."""

import random
from itertools import product

from grfscope.compare.matching import Identity, match, shared_folders


def distance(a, b):
    return (
        a.platform != b.platform,
        -shared_folders(a, b),
        a.grf_count != b.grf_count,
        a.module != b.module,
        a.simd != b.simd,
        a.file != b.file,
        abs(a.instructions - b.instructions) if a.instructions and b.instructions else 0,
    )


def by_every_pair(first, second):
    pairs = {}
    every = product(enumerate(first), enumerate(second))
    for (i, a), (j, b) in sorted(every, key=lambda pair: distance(pair[0][1], pair[1][1])):
        is_suitable = a.device == b.device or not (a.device and b.device)
        if is_suitable and i not in pairs and j not in pairs.values():
            pairs[i] = j
    return pairs


def build(chance, variety):
    def pick(*values):
        return chance.choice(values[:variety])

    return [
        Identity(
            "k", tuple(pick("a", "b") for _ in range(pick(1, 2, 0))), pick("m", "n"),
            pick("DG2", "PVC"), pick(8, 16), pick(128, 256), chance.randrange(12),
            chance.choice(["", "dg2", "pvc"]), pick("f", "g"),
        )
        for _ in range(chance.randrange(2, 16))
    ]  # fmt: skip


def test_the_most_alike_kernels_pair_first():
    chance = random.Random(1)
    for variety in (1, 2, 3) * 100:
        first, second = build(chance, variety), build(chance, variety)
        assert match(first, second) == by_every_pair(first, second)
