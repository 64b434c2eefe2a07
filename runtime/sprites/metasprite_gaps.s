; For a program whose numbered sprites lie between the entries of a metasprite.
;; defines = ["GAPS_IN_METASPRITES"]
