/* states.h, for any processor. */
#include "_html/vector/portable.h"

#define TH_KERNELS th_portable_kernels
#include "_html/fast/states.h"
