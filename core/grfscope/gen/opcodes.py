"""Classes of opcodes. An opcode here has no suffix: `math.inv` is `math`, `send.ugm` is `send`."""

from __future__ import annotations


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABEL = "label"
KILL = "intrinsic.pseudo_kill"
SPILL = "intrinsic.spill"
FILL = "intrinsic.fill"
USE = "intrinsic.use"
SPLIT = "intrinsic.split"
CALLER_SAVE = "intrinsic.caller_save"
CALLER_RESTORE = "intrinsic.caller_restore"
FLAG_RESERVE = "intrinsic.flagSpill"
STACK_CALL = "pseudo_fcall"
STACK_RETURN = "pseudo_fret"

UNCOUNTED = frozenset({LABEL, KILL})
TRANSFERS = frozenset({SPILL, FILL})
MOVES = _names("mov sel movi smov csel fcvt shfl dnscl")
LOGIC = _names("not and or xor bfrev bfe bfi1 bfi2 fbh fbl cbit bfn lfsr")
DPAS = _names("dpas dpasw bdpas")
ARITHMETIC = DPAS | _names(
    "shr shl asr ror rol math add mul avg frc rndu rndd rnde rndz mac mach macl lzd addc subb "
    "dp4a add3 mullh madm mulh srnd madw"
)
COMPARES = _names("cmp cmpn")
VECTOR = _names("sad2 sada2 dp4 dph dp3 dp2 line pln mad lrp pseudo_mad pseudo_sada2")
SPLIT_SENDS = _names("sends sendsc sendg sendgc sendgx sendgxc")
SENDS = SPLIT_SENDS | _names("send sendc")
CALLS = _names("call pseudo_fcall pseudo_fc_call")
FLOW = CALLS | _names(
    "jmpi brd if brc else endif while break cont halt return ret goto join do pseudo_fret "
    "pseudo_exit pseudo_fc_ret"
)
SAVES = _names(
    "intrinsic.caller_save intrinsic.caller_restore intrinsic.callee_save intrinsic.callee_restore"
)
IMPLICIT_ACCUMULATOR = _names("mac mach macl addc subb sada2")
WITHOUT_DESTINATION = FLOW | _names(
    "wait nop illegal sync sync_nop sync_allrd sync_allwr sync_fence intrinsic.use "
    "intrinsic.flagSpill intrinsic.caller_restore intrinsic.callee_restore intrinsic.mem_fence "
    "intrinsic.wait intrinsic.barrierWA intrinsic.namedBarrierWA"
)
KNOWN = (
    MOVES | LOGIC | ARITHMETIC | COMPARES | VECTOR | SENDS | SAVES | WITHOUT_DESTINATION
    | {LABEL, KILL, SPILL, FILL, SPLIT, "intrinsic.pseudo_addr_mov", "intrinsic.pseudo_addr_mov_w"}
)  # fmt: skip
