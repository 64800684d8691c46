#include "engine/check/lanes.h"

/* NULL where this machine cannot run it. */
static const Kernel *find_kernel(InstructionSet set) {
#ifdef __x86_64__
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("popcnt");
    if ((set == LANES_BEST || set == LANES_AVX512) && has_avx2 &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return &kernel_avx512;
    if ((set == LANES_BEST || set == LANES_AVX2) && has_avx2)
        return &kernel_avx2;
#endif
    return set == LANES_BEST || set == LANES_PORTABLE ? &kernel_portable : NULL;
}

bool instruction_set_available(InstructionSet set) {
    return find_kernel(set);
}

const Kernel *kernel_for(InstructionSet set) {
    g_assert(instruction_set_available(set));
    return find_kernel(set);
}
