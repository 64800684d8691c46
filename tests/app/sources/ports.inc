.ifndef PORTS_INC
PORTS_INC = 1
MASK = $2001
PAD  = $4016
.endif
