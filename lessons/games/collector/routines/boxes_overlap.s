; Sets the carry if the firefly touches the box whose corner is at x = A, y = Y.

        .include "wrapper.inc"

        __wrapper call_boxes_overlap
        .importzp hero_x, hero_y
        __give first_x, hero_x
        __give first_y, hero_y
        __give second_x, wrapper_a
        __give second_y, wrapper_y
        __call boxes_overlap
        __end_wrapper

        .include "boxes-overlap/solution.s"
