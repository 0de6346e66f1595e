/* Lets clang, in its Microsoft mode, read MinGW's headers in place of the Windows SDK, which only Windows has. */
#include <_mingw.h>
#undef __attribute__
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_DEPRECATED
#undef __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_NORETURN

/* MinGW's setjmp.h disagrees with clang's intrin.h, so this stands in for it. */
#define _INC_SETJMP
typedef struct { long long registers[32]; } jmp_buf[1];
int setjmp(jmp_buf);
__declspec(noreturn) void longjmp(jmp_buf, int);
