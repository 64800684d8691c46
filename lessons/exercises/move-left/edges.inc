; The checker tries other values too.
SPEED     = 2
LEFT_EDGE = 0
