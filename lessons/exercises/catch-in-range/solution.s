; On each edge, and one step outside it.
A=9 low=10 high=20
A=10 low=10 high=20
A=20 low=10 high=20
A=21 low=10 high=20
; At the edge of the byte.
A=250 low=240 high=255
; Far from the low end.
A=200 low=10 high=220
