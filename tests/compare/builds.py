"""Small builds to compare."""

import json
import re

from loading.made_up import SAMPLES, asm, stem, write

BODY = """\
//.declare V1 (40)  rf=r size=32 type=d align=16 words (r2.0)
// B000: Preds:{},  Succs:{}
(W)     mov (8|M0)               r2.0<1>:d     1:w                   // $1
(W)     send.gtwy (8|M0)         null     r2    null:0    0x0    0x02000010   {EOT}  // $2
"""
HOSTILE = "=1+1 <img src=x onerror=alert(1)> | `a` & *b* [c](d)"


def dump(name, spill=0, **more):
    return asm(name, spill, **more) + BODY


def build(folder, **spills):
    """Write an .asm per kernel, with the given spill size in its header."""
    files = {
        f"{stem(entry=number)}.asm": dump(name, spill)
        for number, (name, spill) in enumerate(spills.items(), 1)
    }
    return write(folder, files)


def sample_file(sample, pattern):
    return next(SAMPLES[sample].glob(pattern))


def edited(source, folder, edit):
    return write(folder, {source.name: edit(source.read_text())}) / source.name


def renumbered(text):
    """Give every variable another name."""
    return re.sub(r"\bV(\d{4})\b", lambda found: f"V{int(found[1]) + 3000}", text)


def hostile_sample(folder):
    """The bvh sample, with markup and a formula for a name and in every source line."""
    files = {path.name: path.read_text() for path in SAMPLES["bvh"].iterdir()}
    for name, text in files.items():
        if name.endswith(".cl"):
            files[name] = "".join(f"{HOSTILE}\n" for _ in text.splitlines())
        else:
            text = re.sub(r"(?m)^(// Line \d+:).*", rf"\1 {HOSTILE}", text)
            files[name] = re.sub(r'(kernel "?|--)trace\b', r"\1=A1<b>|x", text)
    return write(folder, files)


def parsed(ended):
    assert ended.status == 0, ended.err
    return json.loads(ended.out)
