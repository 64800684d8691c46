; Gives player X a point.

        .include "wrapper.inc"

        __wrapper call_score_inc
        .import hundreds, tens, ones
        __give score+0, {hundreds,x}
        __give score+1, {tens,x}
        __give score+2, {ones,x}
        __call score_inc
        __take score+0, {hundreds,x}
        __take score+1, {tens,x}
        __take score+2, {ones,x}
        __end_wrapper

        .include "score-inc/solution.s"
