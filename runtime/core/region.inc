; `nes_region` holds the frames in a second, under two flags that `bit` puts in V and N.

.global nes_region

IS_PAL   = %01000000
IS_DENDY = %10000000
