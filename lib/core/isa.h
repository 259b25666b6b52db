/* Compiles a hot kernel once for each instruction set, and picks one at run time. */
#ifndef RGM_CORE_ISA_H
#define RGM_CORE_ISA_H

typedef enum {
    RGM_ISA_BASELINE,
    RGM_ISA_V3,
    RGM_ISA_V4,
    RGM_ISA_COUNT
} rgm_isa;

/* The best that this CPU has, capped by the environment's RGM_ISA. */
rgm_isa rgm_isa_detect(void);
const char *rgm_isa_name(rgm_isa isa);

/* For whatever a kernel calls: only inlined code takes on the kernel's instruction set. */
#define RGM_INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__)
#if defined(_WIN32) && !defined(__clang__) && !defined(RGM_UNALIGNED_VECTOR_MOVES)
/* MinGW's GCC does not align the stack for AVX. A build that passes
 * -Wa,-muse-unaligned-vector-move says so with the macro above. */
#define RGM_FEATURES_V3 "sse4.2,bmi,bmi2,popcnt,lzcnt"
#define RGM_FEATURES_V4 RGM_FEATURES_V3
#else
#define RGM_FEATURES_V3 "avx2,bmi,bmi2,popcnt,lzcnt"
#define RGM_FEATURES_V4 RGM_FEATURES_V3 ",avx512f,avx512bw,avx512cd,avx512dq,avx512vl"
#endif
#define RGM_TARGET_V3 __attribute__((target(RGM_FEATURES_V3)))
#define RGM_TARGET_V4 __attribute__((target(RGM_FEATURES_V4)))
#else
#define RGM_TARGET_V3
#define RGM_TARGET_V4
#endif

/* Defines a file-local table of one function for each instruction set:
 *
 *     RGM_KERNEL(void, add_one, (values, count), uint64_t *values, size_t count)
 *     {
 *         ...plain C...
 *     }
 *     add_one[context->isa](values, count);
 *
 * target_clones would do this too, but it exports hidden symbols, crashes under ThreadSanitizer
 * and fails on musl. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define RGM_KERNEL(type, name, arguments, ...)                                                     \
    RGM_INLINE type name##_body(__VA_ARGS__);                                                      \
    static type name##_baseline(__VA_ARGS__)                                                       \
    {                                                                                              \
        return name##_body arguments;                                                              \
    }                                                                                              \
    RGM_KERNEL_TABLE(type, name, arguments, __VA_ARGS__);                                          \
    RGM_INLINE type name##_body(__VA_ARGS__)

#if defined(RGM_BASELINE_ONLY) || !defined(__OPTIMIZE__)
/* A build that is not for speed, such as a sanitizer's, need not compile a kernel three times. */
#define RGM_KERNEL_TABLE(type, name, arguments, ...)                                               \
    static type (*const name[RGM_ISA_COUNT])(__VA_ARGS__) = {name##_baseline, name##_baseline,     \
                                                             name##_baseline}
#else
#define RGM_KERNEL_TABLE(type, name, arguments, ...)                                               \
    RGM_TARGET_V3 static type name##_v3(__VA_ARGS__)                                               \
    {                                                                                              \
        return name##_body arguments;                                                              \
    }                                                                                              \
    RGM_TARGET_V4 static type name##_v4(__VA_ARGS__)                                               \
    {                                                                                              \
        return name##_body arguments;                                                              \
    }                                                                                              \
    static type (*const name[RGM_ISA_COUNT])(__VA_ARGS__) = {name##_baseline, name##_v3, name##_v4}
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
