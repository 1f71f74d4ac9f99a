"""Everything outside a kernel's code that its allocation depends on."""

from __future__ import annotations

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grfscope.target.compilers import IGC_2022, CompilerRules
from grfscope.target.platforms import Platform
from grfscope.target.types import WORD, File

SCRATCH_MESSAGE_REACH = 128 * 1024  # bytes
MUCH_PRIVATE_MEMORY = SCRATCH_MESSAGE_REACH * 3 // 5
"""From here on, scratch messages are taken to reach too few spill slots."""
END_OF_THREAD_REGISTERS = 16
STACK_CALL_REGISTERS = 3
_TRUE = ("true", "1")


class Machine(Struct, frozen=True, dict=True):
    platform: Platform
    simd: int
    grf_count: int
    finalizer_options: str = ""
    rules: CompilerRules = IGC_2022
    is_cm: bool = False
    """A kernel of the vector compiler. Its lanes are not work-items, so other rules apply."""
    private_bytes: int = 0
    """The private memory of a thread, which lies before the spill slots in scratch memory."""
    is_count_given: bool = False
    """Whether the user has set the register count, so that the finalizer does not choose one."""

    @cached_property
    def grf_bytes(self) -> int:
        return self.platform.grf_bytes

    @cached_property
    def _words(self) -> list[str]:
        return self.finalizer_options.replace(",", " ").replace("=", " ").replace('"', " ").split()

    def varied(self, grf_count: int | None, finalizer_options: str | None) -> Machine:
        options = self.finalizer_options if finalizer_options is None else finalizer_options
        machine = replace(self, finalizer_options=options)
        return replace(machine, grf_count=grf_count, is_count_given=True) if grf_count else machine

    @cached_property
    def chooses_grf_count(self) -> bool:
        """Whether allocation picks the register count, whatever `grf_count` says at the start."""
        is_asked = any(map(self.number, ("-TotalGRFNum", "-HWThreadNumberPerEU")))
        return self.has("-autoGRFSelection") and not (is_asked or self.is_count_given)

    def has_options_of(self, other: Machine) -> bool:
        return set(self._words) == set(other._words)

    def has(self, option: str) -> bool:
        return option in self._words

    def number(self, option: str) -> int | None:
        """Return the value of a finalizer option. As there, the last one wins."""
        pairs = zip(self._words, self._words[1:], strict=False)
        found = [int(value) for name, value in pairs if name == option and value.isdecimal()]
        return found[-1] if found else None

    def _value(self, option: str) -> str | None:
        return dict(zip(self._words, self._words[1:], strict=False)).get(option)

    @property
    def copies_r0(self) -> bool:
        """Whether preemption may overwrite r0, so that the kernel keeps a copy of it."""
        return self.has("-enablePreemption") or self.has("-enablePreemptionR0Only")

    @cached_property
    def separates_send_operands(self) -> bool:
        """Whether a send may not write the registers that it reads."""
        version = self.platform.version
        return (
            self.has("-noSendSrcDstOverlap")
            or version == 11
            or (self.is_cm and 9 <= version < 12)
            or (self.rules.xe_hpc_separates_send_operands and 12.6 <= version < 20)
        )

    @cached_property
    def spills_through_lsc(self) -> bool:
        """Whether it does even without stack calls, as where scratch messages do not reach."""
        is_asked = self.platform.version >= 20 or self.has("-lscNonStackSpill")
        return self.platform.has_lsc and (is_asked or self.private_bytes >= SCRATCH_MESSAGE_REACH)

    @property
    def spills_through_owords(self) -> bool:
        """Whether it does even without stack calls. An oword block message reaches any offset."""
        return not self.platform.has_lsc and self.private_bytes >= MUCH_PRIVATE_MEMORY

    @property
    def threads_per_eu(self) -> int | None:
        return self.platform.threads_per_eu(self.grf_count)

    @cached_property
    def is_native_simd32(self) -> bool:
        """Whether an instruction may span four registers, as it does by default from Xe3P on.

        A header lists -optimizeSIMD32 only if it was switched off.
        """
        is_off = self.has("-optimizeSIMD32") and self._value("-optimizeSIMD32") not in _TRUE
        return self.platform.version >= 35 and not is_off

    def size(self, file: File) -> int:
        """Return a file's size: registers for the GRF, 16-bit words for the others."""
        if file is File.GRF:
            return self.grf_count
        if file is File.FLAG:
            return self.platform.flag_words
        return 32 if self.is_native_simd32 else 16

    def unit(self, file: File) -> int:
        """Return the bytes in one of what `size` counts."""
        return self.grf_bytes if file is File.GRF else WORD

    def rows(self, size: int) -> int:
        return -(-size // self.platform.grf_bytes)

    def spill_size(self, end: int) -> int:
        """Return the size that the compiler reports for slots that reach up to byte `end`."""
        return self.rows(end) * self.grf_bytes if self.rules.rounds_spill_size else end

    def scaled(self, threshold: int) -> int:
        """Scale a pressure threshold that is stated for 128 registers."""
        return self.grf_count * threshold // 128

    def reserved_registers(self, stack_calls: bool = False, for_spills: int = 0) -> frozenset[int]:
        """Return the registers that the allocator may not hand out."""
        reserved = set()
        keeps_r0 = self.has("-preserver0") or self.has("-reserveR0")
        if self.copies_r0 or keeps_r0 or self.is_cm or for_spills:
            reserved.add(0)
        if self.has("-enablePreemption"):
            reserved.add(1)
        top = for_spills + (STACK_CALL_REGISTERS if stack_calls else 0)
        reserved.update(range(self.grf_count - top, self.grf_count))
        below = self.grf_count - max(top, END_OF_THREAD_REGISTERS)
        reserved.update(range(below - (self.number("-reservedGRFNum") or 0), below))
        return frozenset(register for register in reserved if register >= 0)
