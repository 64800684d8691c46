; One case to a line. This one is in the middle of its
; range, and catches nothing.
A=15 low=10 high=20
