; UNROM-512. The rest of its latch stays zero, which picks the first 8 KiB of its CHR-RAM.

.include "latch.inc"
