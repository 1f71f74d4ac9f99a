"""The builds that the first release's files in this folder were made from."""

from compare.builds import dump
from loading.made_up import MODULE, copy_of, stem, write, zeinfo

WARNING = "warning: kernel mix  compiled SIMD16 allocated 128 regs and spilled around {}\n"
LOG = "".join(
    f"{WARNING.format(registers)}Build succeeded for : {device}.\n"
    for registers, device in ((254, "tgllp"), (248, "acm-g10"), (254, "adl-p"))
)
FILES = {
    "renamed/a.asm": dump("blur", 64),
    "renamed/b.asm": dump("blur", 896),
    f"devices/{stem()}.asm": dump("tile", 512, platform="TGLLP"),
    f"devices/{stem(simd=32)}.asm": dump("tile", 0, platform="PVC"),
    f"retried/{stem()}.asm": dump("soft", 4096),
    f"retried/{stem(retry=1)}.asm": dump("soft", 128),
    f"retried/{MODULE}.zeinfo": zeinfo(("soft", 16, {"spill_size": 128})),
    "build.log": LOG,
}
PATHS = ("renamed", "devices", "retried", "sgemm", "build.log")


def builds(folder):
    copy_of("sgemm", write(folder, FILES))
    return [folder / name for name in PATHS]
