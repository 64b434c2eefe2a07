; For a program whose vblank callback tests buttons, and so must never see a pad half read.
;; defines = ["PADS_IN_NMI"]
