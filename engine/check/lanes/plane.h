/* A plane is one byte for each lane. This is the only file that differs by instruction set. */
#pragma once

#include "engine/check/lane_set.h"

#include <glib.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512BW__)
#define VECTOR_SIZE 64
#elif defined(__AVX2__)
#define VECTOR_SIZE 32
#else
#define VECTOR_SIZE 16
#endif

/* With a sanitizer's checks in each copy, inlining and unrolling take a minute to compile. */
#ifdef __SANITIZE_ADDRESS__
#define INLINE static __attribute__((noinline, unused))
#define UNROLL(times)
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLL(times) _Pragma(G_STRINGIFY(GCC unroll times))
#endif

/* One machine vector, under the name that the ALU wants. */
typedef uint8_t byte __attribute__((vector_size(VECTOR_SIZE)));
#include "engine/cpu/alu.h"

enum { VECTORS = LANES / VECTOR_SIZE };

typedef union {
    byte vectors[VECTORS];
    uint8_t lanes[LANES];
} Plane;

#define FOR_EACH_VECTOR(v) UNROLL(4) for (int(v) = 0; (v) < VECTORS; (v)++)

/* A comparison's result as bytes: $FF where it holds. */
#define WHERE(comparison) ((byte)(comparison))

INLINE byte splat(uint8_t value) {
    return (byte){0} + value;
}

/* Bit 7 of each lane. */
INLINE uint64_t sign_bits(byte vector) {
#if VECTOR_SIZE == 64
    return _mm512_movepi8_mask((__m512i)vector);
#elif VECTOR_SIZE == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)vector);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)vector);
#else
    uint64_t bits = 0;
    for (int lane = 0; lane < VECTOR_SIZE; lane++)
        bits |= (uint64_t)(vector[lane] >> 7) << lane;
    return bits;
#endif
}

/* The lanes where `expression`, a vector in terms of the index `v`, has bit 7 set. */
#define LANES_WHERE(v, expression)                                                                 \
    ({                                                                                             \
        LaneSet set_ = {0};                                                                        \
        UNROLL(16)                                                                                 \
        for (int(v) = 0; (v) < VECTORS; (v)++)                                                     \
            set_.words[(v)*VECTOR_SIZE / 64] |= sign_bits(expression) << ((v)*VECTOR_SIZE % 64);   \
        set_;                                                                                      \
    })

/* A set of lanes, in the form that is quickest to blend by. */
#if VECTOR_SIZE == 64
typedef LaneSet Mask;

INLINE void mask_set(Mask *mask, const LaneSet *lanes) {
    for (int word = 0; word < LANE_WORDS; word++)
        mask->words[word] = lanes->words[word];
}

INLINE byte blend(const Mask *mask, int v, byte inside, byte outside) {
    return (byte)_mm512_mask_blend_epi8(mask->words[v], (__m512i)outside, (__m512i)inside);
}
#else
typedef Plane Mask;

INLINE void mask_set(Mask *mask, const LaneSet *lanes) {
    typedef uint64_t Words __attribute__((vector_size(VECTOR_SIZE)));
    byte own_bit;
    for (int lane = 0; lane < VECTOR_SIZE; lane++)
        own_bit[lane] = 1 << lane % 8;
    FOR_EACH_VECTOR (v) {
        uint32_t bits = lanes->words[v * VECTOR_SIZE / 64] >> (v * VECTOR_SIZE % 64);
#if VECTOR_SIZE == 32
        Words spread = {0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303};
        spread = (Words)_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), (__m256i)spread);
#else
        const uint64_t ones = 0x0101010101010101;
        Words spread = {(bits & 0xFF) * ones, (bits >> 8 & 0xFF) * ones};
#endif
        mask->vectors[v] = WHERE(((byte)spread & own_bit) == own_bit);
    }
}

INLINE byte blend(const Mask *mask, int v, byte inside, byte outside) {
    return outside ^ ((outside ^ inside) & mask->vectors[v]);
}
#endif

/* The 256 planes that hold one value in every lane. Pointing at one takes the place of a fill. */
static Plane splats[256];
#define ZEROS (&splats[0x00])
#define ONES (&splats[0xFF])

__attribute__((cold)) static void fill_splats(void) {
    for (int value = 0; value < 256; value++)
        memset(&splats[value], value, sizeof(Plane));
}

INLINE bool is_splat(const Plane *plane) {
    return (uintptr_t)plane - (uintptr_t)splats < sizeof splats;
}

INLINE LaneSet lanes_equal(const Plane *one, const Plane *other) {
    return LANES_WHERE(v, WHERE(one->vectors[v] == other->vectors[v]));
}

INLINE LaneSet lanes_nonzero(const Plane *plane) {
    return lanes_not(LANES_WHERE(v, WHERE(plane->vectors[v] == 0)));
}
