; The APU. Each channel has four registers, so the driver numbers channels in fours.

APU_VOLUME = $4000
APU_SWEEP  = $4001
APU_LOW    = $4002
APU_HIGH   = $4003

PULSE_1  = 0
PULSE_2  = 4
TRIANGLE = 8
NOISE    = 12
