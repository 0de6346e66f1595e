"""The switch with which tests and benchmarks compare the shortcuts against the plain path."""

cdef extern from "_html/vector/choice.h":
    const char* TH_NATIVE_NAME
    bint th_has_avx2()

cdef Shortcuts level = AVX2 if th_has_avx2() else NATIVE if TH_NATIVE_NAME[0] else PORTABLE

LEVELS = ("plain", "portable", TH_NATIVE_NAME.decode(), "avx2")[: level + 1]


cdef Shortcuts shortcuts() noexcept nogil:
    return level


def use(name: str) -> None:
    """Set the level for the whole process. `LEVELS` lists those that this processor has; the last is the default."""
    global level
    level = <Shortcuts><int>LEVELS.index(name)
