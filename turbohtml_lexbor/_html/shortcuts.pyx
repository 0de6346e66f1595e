"""The switch with which tests and benchmarks compare the shortcuts against the plain path."""

cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__x86_64__)
    #define th_best_level() (__builtin_cpu_supports("avx2") ? 3 : 2)
    #elif defined(__SSE2__) || defined(_M_X64)
    #define th_best_level() 2
    #else
    #define th_best_level() 1
    #endif
    """
    int th_best_level()

cdef Shortcuts level = <Shortcuts>th_best_level()

LEVELS = ("plain", "portable", "sse2", "avx2")[: level + 1]


cdef Shortcuts shortcuts() noexcept nogil:
    return level


def use(name: str) -> None:
    """Set the level for the whole process. `LEVELS` lists those that this processor has; the last is the default."""
    global level
    level = <Shortcuts><int>LEVELS.index(name)
