"""How to tell IGC's releases apart. An `.asm` header names the commit, and not the version.

A distribution's build names a commit of its own, or none. Its built-in variables then tell its age:
IGC 2.7 added `BuiltinSR0Dot1`, which moved all later numbers by one, and 2.26 added `%scratchloc`.
"""

from __future__ import annotations

from grfscope.support.patterns import regex

_LENGTH = 7
_SURFACE = r"\)  rf=r size=4 type=ud align=2 words\n//\.declare"
# A `.g4` file lists the variables from number 35 on: the last, nameless, of the built-in surfaces.
_SIGNS = {
    "2024": regex(rf"%null \(9\)|\n//\.declare  \(37{_SURFACE} \w+ \(38\)"),
    "2.19": regex(
        r"%msg0 \(34\).*\n//\.declare (?!%scratchloc)"
        rf"|\n//\.declare  \(35{_SURFACE}  \(36\)"
    ),
}
_LAST_OF_VISA = regex(r"v_name=%msg0\n//(?!.*%scratchloc)")
# The tags from v2.0 to v2.38, by the profile that has their rules. Later ones are the default.
_COMMITS = {
    "2.9": """
        dd7a8e9 022d851 b26755e 3f7382a 6372d4e 88862e7 9d94c4a c1c3a5d e4cb0cc 5a72fca 0c8bc85
        2371987 7e18832 74071f1 c890d2a 6eec809 15406a5 1d384b5 d0d2168 d39ab72 2f97e53 36db9f2
        0b22a76 dc5be2d 516658e f3bbe0c e4ddfe4 2fe7e81 2bf94ed 5b21d1b 19c69a1 df7f935 13a8b9b
        dc456b3 2b5df17 e253fd6 a34ec28 f229bd5 31cc57f 2db4fbf 0d2f142 c2e5418 5b81655 340da84
        d460fe1 7c71ec5 aab651c 7f73de8 d848a4e 0db9ab3 9c27763 2975351 c194738 0319e4a aea7878
        54ebf91 040fe1c d4a5cd0 231fbff b3a04a9
    """,
    "2.19": """
        de53183 8f1d2d2 1169711 b994beb 31922b1 6839175 a56b87e b86a5f1 1694f5e 52ead21 8392531
        5f0fdcd 89370c3 0f35d3d d88c4f6 3c12558 e1a3aa0 35f0c60 c224859 74c0147 2d73f1b 3fdcb79
        652161f 7ab0429 6cf36b7 b62ece8 621a9a0 30176a7 5463b81 e092049 cd7d2ba 1bc47a6 34c79bb
        0b22962 bdf7d74 bf17275 ae60f1d 012585e ae718ab e020e68 3bc6645 9e4e2b3 3772658 fc78404
        43fa928 de87220 887c806 3a5db1c 2aadb27 efbfd78 af86a2b 9470e37 5eef71e fdfe015 6fe18e8
        c74825d 5faae5b 216dea9 9b4e225 9fa20a2 47e7cc7 45f3750 85be034 07ec480 72cd7c1 bb98131
        d8fe19a cce1d83 86482b6 4753b88 984a0d6 c8ab000 a957fdb ad4ba1f f3bcfa2 8044f62 38d7e49
        f9279e3 e1538ee b07477c 9ba2723 0e775c8 a58477b 420b632 0b245df 98c1317 3c9eb3b 4e063ed
        5fff125 22dc83a 300f146 bd67908 b668c76 087f524 a1b485d
    """,
    "2.22": """
        e02a966 9d40cad cbc76e8 e4d4ac0 85d88c4 3a1ca61 8b7ee37 a05857a cfa5f03 c7f3d3b f971f9b
        ad46627 9b65ed6 478f6f8 32c4b26
    """,
    "2.30": """
        120658d 52d340b c5da639 9a9ecca 86a4534 0bf9d04 85c58a8 b9f4fa9 30a6ae0 5348656 2c5a85a
        736201d e08a155 19b287e d5ade9a 3d4ab98 73392bc 3626ee3 164e2f3 651b4d0 62a4a99 862043a
        84d488b 7ababed 5261511 2a372a5 d06ffb0 b3f6aed 321aa7b 5535f60 dbe518b f51048b c996ab8
        cb35bba 1c12367 6588f3f 47bd24d 78a380f 91fb9bf 4b2fd06 a11b64a 04d80a7 10be172 50c58d7
        8d89827 d57acbe 8a9a27b 09755ed 3821a21 dc1083f 506d3d5 6b2da2b 69872a7 a67fe73 2187a3e
        a2e9152 09acc9d 0c9626c
    """,
    "2.34": """
        87146b8 526d2a2 9117f24 c708486 7f7da8d 800db8f 8952abd 9403436 a152ad7 ed20241 4cd0ae8
        b26f8da e381627 468da9e 9401815 0dfe86c 494ec97 dc1622c cfe9e0e f86bf60 f79a527 b6500a3
        6575fcf 5cebb69 eb6fb86 6122b42 dd955f7 ec06351
    """,
    "2.38": """
        ce82a67 b6168d2 44a3cae daa6dd1 0078576 e04ad33 2abb3aa fc5261b 36be4dd 53a9734 9693ad9
        7be5a89 5f8e938 88ccff8 3eef0f8 4bc8c00 10ee7b0 0ec6afa
    """,
    "current": "98fff71",
}


def profile_of(git_hash: str) -> str | None:
    """Return the profile of a commit, or None if the commit is not listed."""
    start = git_hash[:_LENGTH]
    return next((name for name, commits in _COMMITS.items() if start in commits.split()), None)


def profile_by_built_ins(dump: str) -> str | None:
    """Return the profile of an `.asm`, `.g4` or `.visaasm` from before IGC 2.26, or else None."""
    closing = dump.rpartition("//Build option:")
    if closing[1] and _LAST_OF_VISA.search(dump):
        return "2.19" if "-PVCSendWARWA" in closing[2] else "2024"
    return next((name for name, sign in _SIGNS.items() if sign.search(dump)), None)
