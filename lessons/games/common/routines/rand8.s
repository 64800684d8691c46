; Steps the game's seed, and returns it.

        .include "wrapper.inc"

        __wrapper call_rand8
        .importzp random_seed
        __give seed, random_seed
        __call rand8
        __take seed, random_seed
        __end_wrapper

        .include "rand8/solution.s"
