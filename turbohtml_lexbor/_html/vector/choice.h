/* Which vector layers this compiler and this processor have. */
#ifndef TH_CHOICE_H
#define TH_CHOICE_H

#if defined(__SSE2__) || defined(_M_X64)
#define TH_SSE2
#define TH_NATIVE_NAME "sse2"
#elif defined(__GNUC__) && defined(__AARCH64EL__)
#define TH_NEON
#define TH_NATIVE_NAME "neon"
#else
#define TH_NATIVE_NAME ""
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define TH_AVX2
#define th_has_avx2() \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
#else
#define th_has_avx2() 0
#endif

#endif
