; The top and bottom of each pipe's gap:
; pipe        0         1         2         3
; previous  76, 180  108, 172    0, 255   44, 140
; active    60, 200   92, 156  100, 117   28, 240
; This case is a bird in the middle of the first gap. It
; catches nothing.
scroll_pos=0 bird_x=40 bird_y=120
