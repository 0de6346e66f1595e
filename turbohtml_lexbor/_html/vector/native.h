/* The vector layer that every processor of this kind has. */
#include "_html/vector/choice.h"

#if defined(TH_NEON)
#include "_html/vector/neon.h"
#elif defined(TH_SSE2)
#include "_html/vector/sse2.h"
#else
#include "_html/vector/portable.h"
#endif
