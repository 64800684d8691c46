BIRD_SIZE = 16

        .segment "ZEROPAGE"
scroll_pos:   .res 1
bird_x:       .res 1
bird_y:       .res 1
ptr_previous: .res 2    ; each of these two points to
ptr_active:   .res 2    ; four (top, bottom) pairs
layout:       .res 2    ; for the pointer that you pick

        .segment "CODE"
.proc pipe_collision
        ; 1. Add scroll_pos and bird_x. If that carries,
        ;    copy ptr_active to layout. If it does not,
        ;    copy ptr_previous.

        ; 2. If the sum mod 64 is less than 16, the bird
        ;    is between pipes: a miss.

        ; 3. Put 2 * (sum / 64) in Y. Then (layout),y is
        ;    the top of this pipe's gap.

        ; 4. It is a hit if bird_y <= top, or if
        ;    bird_y + BIRD_SIZE > bottom.

miss:   clc
        rts
hit:    sec
        rts
.endproc
