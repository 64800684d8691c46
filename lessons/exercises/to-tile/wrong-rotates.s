; Fails rounds-down: ROR brings the remainder back in at the top.

        .segment "CODE"
to_tile:
        clc
        ror a
        ror a
        ror a
        rts
