/* states.h, in SSE2 or NEON. */
#include "_html/vector/native.h"

#define TH_KERNELS th_native_kernels
#include "_html/fast/states.h"
