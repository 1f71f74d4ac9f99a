"""Matching by groups gives what trying every pair, the most alike first, would give."""

import random
from itertools import product, takewhile

from msgspec.structs import replace

from grfscope.compare.matching import Identity, match
from grfscope.compare.merged import pair_with_merged


def shared_folders(a, b):
    levels = zip(reversed(a.folder), reversed(b.folder), strict=False)
    return sum(1 for _ in takewhile(lambda names: names[0] == names[1], levels))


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


def test_builds_whose_sizes_do_not_overlap_pair_from_the_middle_outwards():
    first, second = (
        [Identity("k", (), "", "DG2", 16, 128, start + n) for n in range(50)] for start in (1, 100)
    )
    assert match(first, second) == {n: 49 - n for n in range(50)}


def by_every_entry(kernels, entries, sizes):
    found, free = {}, list(range(len(entries)))
    smallest_first = sorted(kernels.items(), key=lambda k: (k[1].spill_registers, -k[0]))
    for index, kernel in sorted(smallest_first, key=lambda k: k[1].spill_registers not in sizes):
        own = {
            at: shared_folders(each, kernel)
            for at, each in enumerate(entries)
            if each.file == kernel.file and each.may_be_for(kernel)
        }
        if nearest := [at for at, shared in own.items() if shared == max(own.values())]:
            unused = [at for at in nearest if at in free] or nearest
            roomy = (at for at in unused if (sizes[at] or 0) >= kernel.spill_registers)
            found[index] = next(roomy, unused[-1])
            free = [at for at in free if at != found[index]]
    for index, kernel in reversed(smallest_first):
        alike = [at for at in free if entries[at].may_be_for(kernel)]
        if alike and index not in found:
            found[index] = alike[-1]
            free.remove(alike[-1])
    return found


def test_a_first_release_baseline_gives_each_kernel_the_nearest_entry_with_room():
    chance = random.Random(1)
    for variety in (1, 2, 3) * 100:
        spilling = (replace(k, spill_registers=k.instructions) for k in build(chance, variety))
        kernels, entries = dict(enumerate(spilling)), build(chance, variety)
        sizes = [size or None for size in sorted(each.instructions for each in entries)]
        assert pair_with_merged(kernels, entries, sizes) == by_every_entry(kernels, entries, sizes)
