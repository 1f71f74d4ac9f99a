"""From vector IR and its virtual registers, through vISA, to Gen IR."""
