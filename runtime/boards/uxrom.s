; UNROM and UOROM.

.include "latch.inc"
