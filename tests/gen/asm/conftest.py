import pytest

from grfscope.gen.asm.header import read_header
from grfscope.gen.asm.run import asm_run
from grfscope.gen.present.source import SourceInputs
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

END = "(W) send.gtwy (1|M0) null r0 null:0 0x0 0x02000010 {EOT} // wr:1+0, rd:0; end of thread"


@pytest.fixture
def listing():
    """Wrap code in a header and a footer. Code without block lines is one block."""

    def make(code, platform="XE2", header="", declares="", end=END):
        if "// B000" not in code:
            code = "// B000: Preds:{},  Succs:{}\n" + code
        newer = "//.git-hash \n" * (platform in ("XE2", "XE3", "XE3P_CRI"))
        return (
            f"//.kernel k\n//.platform {platform}\n//.thread_config numGRF=128, numAcc=4\n"
            f'//.full_options "-boundsChecking "\n//.RA type\tGRAPH_COLORING_SPILL_FF_RA\n{newer}'
            f"{header}\n\n{declares}\n// .inputs\n"
            "// | V0040    | :w x 16  |   0x20 | r1       | pti[tid]+0x0     |\n"
            f"{code}\n{end}\n\n//.BankConflicts: 0\n"
        )

    return make


@pytest.fixture
def run_text(tmp_path):
    def run(text, visaasm=None):
        path = tmp_path / "k.asm"
        path.write_bytes(text.encode())
        sibling = None
        if visaasm is not None:
            sibling = tmp_path / "k.visaasm"
            sibling.write_text(visaasm)
        header = read_header(text.replace("\r", ""), path)
        platform = find_platform(header.platform or "XE2")
        machine = Machine(platform, 16, header.grf_count or 128, "", header.rules)
        return asm_run(path, machine, SourceInputs(sibling, None))

    return run


@pytest.fixture
def run(listing, run_text):
    return lambda code, visaasm=None, **parts: run_text(listing(code, **parts), visaasm)
