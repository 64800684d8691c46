; The diagonal firefly takes a whole step on each axis.

DIAGONAL_STEP = $0200
        .include "race.inc"
