; The top and bottom of each pipe's gap:
; pipe        0         1         2         3
; previous  76, 180  108, 172    0, 255   44, 140
; active    60, 200   92, 156  100, 117   28, 240

; Level with the top, and resting on the bottom
scroll_pos=0 bird_x=32 bird_y=76
scroll_pos=0 bird_x=32 bird_y=164
; Feet past 255
scroll_pos=0 bird_x=32 bird_y=240
; Only the tail is in the pipe
scroll_pos=0 bird_x=63 bird_y=0
; Safe in the active layout, but not in the previous one
scroll_pos=200 bird_x=88 bird_y=70
; In the gap of the second pipe
scroll_pos=0 bird_x=96 bird_y=120
