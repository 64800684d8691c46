; One case on each line, such as:
; player_x=124 player_y=112 buttons=Up+Left
