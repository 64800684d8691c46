; The game's designer owns these numbers. The grader tries others as well.
SPEED = 2
MIN_X = 0
MAX_X = 248
MIN_Y = 0
MAX_Y = 224
