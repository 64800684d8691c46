; The diagonal firefly steps 1.41 pixels on each axis.

DIAGONAL_STEP = $016A
        .include "race.inc"
