; One pixel from two edges, on a diagonal
player_x=1 player_y=1 buttons=Up+Left
player_x=247 player_y=223 buttons=Down+Right
; Opposite directions at an edge
player_x=0 player_y=100 buttons=Left+Right
; Away from an edge, with bit 7 set
player_x=200 player_y=200 buttons=Up+Left
; The buttons that should do nothing
player_x=100 player_y=100 buttons=A+B+Select+Start
