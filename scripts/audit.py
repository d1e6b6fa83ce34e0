"""audit.py athlon|pentium3 LOG [PART]...

Fails if a log from `qemu-i386 -d in_asm` holds an instruction that the processor lacks, or if
some PART is in the name of no function that ran. qemu itself runs SSE2 on any processor.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from iced_x86 import CpuidFeature as Has
from iced_x86 import Decoder, Instruction, Mnemonic

PENTIUM_2 = {
    *(Has.INTEL8086, Has.INTEL186, Has.INTEL286, Has.INTEL386, Has.INTEL486),
    *(Has.FPU, Has.FPU287, Has.FPU387, Has.CPUID, Has.TSC, Has.CX8, Has.CMOV),
    *(Has.MMX, Has.SEP, Has.MULTIBYTENOP),
}
PROCESSORS = {"athlon": PENTIUM_2 | {Has.FXSR}, "pentium3": PENTIUM_2 | {Has.FXSR, Has.SSE}}
# The part of SSE that the first Athlon has, on MMX registers.
MMX_EXTENSIONS = {
    *(Mnemonic.PSHUFW, Mnemonic.PMULHUW, Mnemonic.PAVGB, Mnemonic.PAVGW, Mnemonic.PSADBW),
    *(Mnemonic.PMAXSW, Mnemonic.PMINSW, Mnemonic.PMAXUB, Mnemonic.PMINUB),
    *(Mnemonic.PEXTRW, Mnemonic.PINSRW, Mnemonic.PMOVMSKB),
}
# Encoded so that older processors take them for nop, nop and bsf.
COMPATIBLE = {Mnemonic.PAUSE, Mnemonic.ENDBR32, Mnemonic.TZCNT}
LISTING_LINE = re.compile(r"0x[0-9a-f]+: ((?: [0-9a-f]{2}\b)+)")


def translated(log: Path) -> Iterator[tuple[str, Instruction]]:
    """Each instruction that qemu reached, with the name of its function."""
    for block in log.read_text().split("\nIN:")[1:]:
        function, *lines = block.splitlines()
        code = "".join(found[1] for line in lines if (found := LISTING_LINE.match(line)))
        for instruction in Decoder(32, bytes.fromhex(code)):
            yield function.strip(), instruction


def runs_on(processor: str, instruction: Instruction) -> bool:
    if instruction.mnemonic in COMPATIBLE:
        return True
    needs = set(instruction.cpuid_features())
    # Their forms on XMM registers need SSE2.
    if instruction.mnemonic in MMX_EXTENSIONS:
        needs.discard(Has.SSE)
    return not instruction.is_invalid and needs <= PROCESSORS[processor]


def main(processor: str, log: str, *parts: str) -> int:
    reached: Counter[str] = Counter()
    too_new: dict[str, str] = {}
    for function, instruction in translated(Path(log)):
        reached[function] += 1
        if not runs_on(processor, instruction):
            too_new.setdefault(function or "a library", str(instruction))
    faults = [f"{function} ran {instruction}" for function, instruction in too_new.items()]
    faults += [f"no {part} ran" for part in parts if not any(part in name for name in reached)]
    if not reached:
        faults.append("the log is empty")
    print("\n".join(faults[:10]) or f"{reached.total()} instructions, all fit for {processor}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
