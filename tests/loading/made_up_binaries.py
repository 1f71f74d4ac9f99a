"""Small binaries, laid out as ocloc and the host's linker lay them out."""

import struct

import zstandard

INTEL_GPU, X86_64 = 205, 62
OFFLOAD = "__CLANG_OFFLOAD_BUNDLE__sycl-spir64_gen"


def elf(sections, machine=INTEL_GPU, kind=1):
    """The table of sections comes last."""
    names = b"\0" + b"".join(name.encode() + b"\0" for name in (*sections, ".strtab"))
    body, table = b"", bytes(64)
    for name, content in {**sections, ".strtab": names}.items():
        section_type = 3 if name == ".strtab" else 7 if name.startswith(".note") else 1
        at = names.index(b"\0" + name.encode() + b"\0") + 1
        table += struct.pack("<II16xQQ24x", at, section_type, 64 + len(body), len(content))
        body += content
    count = len(sections) + 2
    fields = (kind, machine, 1, 64 + len(body), 64, 56, 0, 64, count, count - 1)
    return struct.pack("<16sHHI16xQ4x6H", b"\x7fELF\2\1\1", *fields) + body + table


def zebin(zeinfo, code=b"", notes=None, more=None):
    sections = {".text": code, ".ze_info": zeinfo.encode(), **(more or {})}
    if notes:
        packed = (struct.pack("<III8sI", 8, 4, k, b"IntelGT", v) for k, v in notes.items())
        sections[".note.intelgt.compat"] = b"".join(packed)
    return elf(sections)


def patch_tokens(name="blur", simd=16, scratch=0, code=b""):
    environment = [0] * 33
    environment[3], environment[20] = simd, 128
    tokens = struct.pack("<35I", 23, 140, *environment)
    tokens += struct.pack("<4I", 18, 16, 0, scratch) if scratch else b""
    name = name.encode() + b"\0"
    kernel = struct.pack("<12x7I", len(name), len(tokens), len(code), 0, 0, 0, len(code))
    return struct.pack("<4s6I", b"CTNI", 1081, 18, 8, 1, 0, 0) + kernel + name + code + tokens


def ar(members):
    data = b"!<arch>\n"
    for name, content in members.items():
        data += f"{name + '/':16}{0:<12}{0:<6}{0:<6}{644:<8}{len(content):<10}`\n".encode()
        data += content + b"\n" * (len(content) % 2)
    return data


def host(*images, section=OFFLOAD):
    return elf({".rodata": b"\x7fELF CTNI \x28\xb5\x2f\xfd", section: b"".join(images)}, X86_64, 2)


def zstd(data):
    return zstandard.compress(data)
