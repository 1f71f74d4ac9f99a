"""Small dumps, as far as listing reads them."""

import shutil
from pathlib import Path

from grfscope import loading

MODULE = "OCL_asm00aa11bb22cc33dd"
SAMPLES = {path.name: path for path in loading.samples().values() if any(path.glob("*.g4"))}

ZEINFO_ENTRY = """\
  - name:            {name}
    execution_env:
      grf_count:       128
      simd_size:       {simd}
{sizes}    payload_arguments:
      - arg_type:        global_id_offset
        offset:          0
"""


def asm(name="blur", spill=0, platform="DG2", extra=""):
    lines = [f"//.kernel {name}", f"//.platform {platform}", "//.thread_config numGRF=128"]
    lines += ['//.full_options "-enablePreemption -linker 0 "', "//.instCount 1"]
    lines += ["//.RA type\tGRAPH_COLORING_SPILL_FF_RA", *[f"//.spill size {spill}"] * bool(spill)]
    lines += [extra, "//.declare %retval (23)  rf=r size=0 type=ud align=16 words", ""]
    return "\n".join(lines)


def g4(name="blur", body="    mov (16)  V1(0,0)<1>:d  0x0:d // $1:\n", align=16):
    return (
        f".kernel {name}\n//.declare V1 (40)  rf=r size=64 type=d align={align} words\n"
        f"BB0\tPreds: \tSuccs: \n{body}"
    )


def visaasm(name="blur", kind="kernel", tail=""):
    return f'.version 4.1\n.{kind} "{name}"\n.kernel_attr Target="3d"\n{tail}'


def zeinfo(*kernels, version="1.62"):
    """Each kernel is a name, a SIMD width and a dict of sizes."""
    entries = (
        ZEINFO_ENTRY.format(
            name=name, simd=simd, sizes="".join(f"      {k}: {v}\n" for k, v in sizes.items())
        )
        for name, simd, sizes in kernels
    )
    return f"---\nversion:         '{version}'\nkernels:\n{''.join(entries)}...\n"


def stem(simd=16, retry=0, entry=1, module=MODULE):
    return f"{module}{f'_{retry}' * bool(retry)}_simd{simd}_entry_{entry:04}"


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def copy_of(sample, folder):
    return shutil.copytree(SAMPLES[sample], folder / sample)


def only(*paths, **arguments):
    (kernel,) = loading.load(list(paths), **arguments).kernels
    return kernel


def vector_folder(folder, *, has_asm=False):
    """The vector compiler's dumps of `chain`. Any real vISA stands in for its own."""
    recorded, module = Path(__file__).parents[1] / "vector" / "recorded", "VC_asm00aa11bb22cc33dd"
    code = next(SAMPLES["lagrange"].glob("*.visaasm")).read_text()
    files = {
        f"{module}_final.ll": (recorded / "chain.ll").read_text(),
        f"{module}_M_.regalloc": (recorded / "chain.tgllp.regalloc").read_text(),
        f"{module}_chain.visaasm": code.replace("interpolate", "chain"),
    }
    return write(folder, files | ({f"{module}_chain.asm": asm("chain")} if has_asm else {}))
