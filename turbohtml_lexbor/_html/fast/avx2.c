/* states.h in AVX2, which is chosen at run time. */
#include "_html/vector/choice.h"

#ifdef TH_AVX2
#include <immintrin.h>

#include "lexbor/html/html.h"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2")
#endif

#include "_html/vector/avx2.h"

#define TH_KERNELS th_avx2_kernels
#include "_html/fast/states.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

#else
#include "_html/fast/fast.h"

const th_kernels th_avx2_kernels = {NULL}; /* never chosen */
#endif
