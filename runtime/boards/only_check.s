; For a checked program whose own code has no check, and so has not linked this feature.

.include "../core/checks.s"
