; The checker tries other values too.
SPEED      = 2
RIGHT_EDGE = 248
