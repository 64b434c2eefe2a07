; For a program that flips metasprites vertically.
;; defines = ["UPSIDE_DOWN_METASPRITES"]
