from pathlib import Path

from grfscope.gen.checker import check
from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.model import run_model, stage_after
from grfscope.options.settings import Options
from grfscope.target.machine import Machine
from grfscope.target.platforms import find_platform

VALUES = [f"V{n}" for n in range(30)]
TEXT = "\n".join(
    [
        ".kernel k",
        "//.declare ARGS (40)  rf=r size=256 type=d alias=%arg+0 align=16 words",
        *(
            f"//.declare {name} ({41 + at})  rf=r size=64 type=d align=16 words"
            for at, name in enumerate(VALUES)
        ),
        "BB0 [FCALL] \tPreds: \tSuccs: BB1",
        "_main:",
        "mov (16) ARGS(2,0)<1>:d 0x1:d // $1:",
        *(f"mov (16) {name}(0,0)<1>:d 0x2:d // $2:" for name in VALUES),
        *(f"add (16) V0(0,0)<1>:d V0(0,0)<1;1,0>:d {v}(0,0)<1;1,0>:d // $3:" for v in VALUES),
        "mov (16) ARGS(0,0)<1>:d V0(0,0)<1;1,0>:d // $4:",
        "pseudo_fcall (16) callee // $5:",
        "BB1\tPreds: BB0 \tSuccs:",
        "_back:",
        "(W) mov (16) V0(0,0)<1>:d 0x0:d // $6:",
        "(W) send (8) null:ud V0(0,0) 0x2000010:ud {EOT} // $7:; end, dstLen=0, src0Len=1",
    ]
)


def test_an_argument_that_is_written_early_keeps_its_register_until_the_call():
    machine = Machine(find_platform("DG2"), 16, 128)
    history = run_model(read_input(parse_dump(TEXT, Path("k.g4")), machine).program, Options())
    assert check(history.prepared, stage_after(history, "allocate").program).failures == ()
