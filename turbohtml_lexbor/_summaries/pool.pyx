"""A field's candidates, their features, and the softmax that weighs them.

Weights are whole hundredths and the exponential is a table of integers, so every platform agrees to the bit.
"""

cimport cython
from cpython.dict cimport PyDict_GetItem
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t

cdef enum:
    LARGEST_GAP = 2000  # between two scores. Beyond it the lower has no chance worth counting.

BASE_RATE = "is a candidate at all"  # the feature that every candidate has

cdef uint64_t[LARGEST_GAP + 1] ODDS  # exp(-gap / 100), scaled by 2 ** 32


cdef void fill_odds() noexcept:
    cdef int gap
    ODDS[0] = <uint64_t>1 << 32
    for gap in range(LARGEST_GAP):
        ODDS[gap + 1] = ODDS[gap] * 990049834 // 1000000000


fill_odds()


@cython.final
cdef class Entry:
    """A candidate value, with all its occurrences.

    Its `features` add up over the occurrences, as agreeing sources do. Each of its `mentions` is one occurrence's own
    features, format and origin, and only the best occurrence's features count. `comparisons` are the features that
    hold it against the other candidates.
    """

    cdef public object value
    cdef readonly set features
    cdef readonly list mentions
    cdef public object comparisons

    @property
    def source(self) -> str:
        """The format of the first occurrence, which is the most trusted."""
        return self.mentions[0][1]

    def __init__(self):
        raise TypeError("an Entry comes from a Pool")


cdef Entry new_entry(value, set features, list mentions, comparisons):
    cdef Entry entry = Entry.__new__(Entry)
    entry.value, entry.features, entry.mentions, entry.comparisons = value, features, mentions, comparisons
    return entry


@cython.final
cdef class Pool(dict):
    """A field's candidates, by a key that equal values share. `context` has the features that they all have."""

    cdef public tuple context

    def __cinit__(self):
        self.context = ()

    def add(self, key, value, source, origin, shared, own=()) -> Entry:
        """Add an occurrence of a value. `shared` features go to the value, and `own` ones to this occurrence."""
        cdef Entry entry = (<dict>self).get(key)
        if entry is None:
            entry = (<dict>self)[key] = new_entry(value, set(shared), [], ())
        else:
            entry.features.update(shared)
        entry.mentions.append((own, source, origin))
        return entry

    def snapshot(self) -> Pool:
        """Return a copy that later occurrences do not change."""
        cdef Pool pool = Pool()
        cdef Entry entry
        pool.context = self.context
        for key, entry in (<dict>self).items():
            pool[key] = new_entry(entry.value, set(entry.features), list(entry.mentions), tuple(entry.comparisons))
        return pool

    def probabilities(self, dict weights not None) -> list[float]:
        """Return each candidate's probability: a softmax over the sums of their weights, and a "none" that has 0."""
        cdef long common = total_weight(weights, self.context) + total_weight(weights, (BASE_RATE,))
        cdef long score, own, best, top = 0
        cdef list scores = []
        cdef Entry entry
        for entry in (<dict>self).values():
            best = total_weight(weights, entry.mentions[0][0])
            for mention in entry.mentions[1:]:
                own = total_weight(weights, mention[0])
                best = max(best, own)
            score = common + best + total_weight(weights, entry.features) + total_weight(weights, entry.comparisons)
            scores.append(score)
            top = max(top, score)
        cdef uint64_t total = ODDS[min(top, <long>LARGEST_GAP)]
        for score in scores:
            total += ODDS[min(top - score, <long>LARGEST_GAP)]
        return [<double>ODDS[min(top - <long>each, <long>LARGEST_GAP)] / <double>total for each in scores]


cdef long total_weight(dict weights, features) except? -1:
    cdef long total = 0
    cdef PyObject* weight
    for feature in features:
        weight = PyDict_GetItem(weights, feature)
        if weight != NULL:
            total += <long><object>weight
    return total


@cython.final
cdef class Scale:
    """Turns a number into the feature for its range, as in `Scale("has {} word{s}", 1, 4)(2) == "has 1 to 3 words"`."""

    cdef tuple edges
    cdef list names

    def __cinit__(self, str template not None, *edges):
        ranges = [str(low) if high == low + 1 else f"{low} to {high - 1}" for low, high in zip((0, *edges), edges)]
        self.edges = edges
        ranges.append(f"{edges[len(edges) - 1]} or more")
        self.names = [template.format(text, s="" if text == "1" else "s") for text in ranges]

    def __call__(self, double number) -> str:
        cdef Py_ssize_t index = 0
        while index < len(self.edges) and <long>self.edges[index] <= number:
            index += 1
        return self.names[index]


@cython.final
cdef class Flags:
    """Turns a set of bits into a feature for each."""

    cdef list bits
    cdef list names
    cdef uint64_t mask

    def __cinit__(self, dict names not None):
        self.bits, self.names, self.mask = list(names), list(names.values()), sum(names)

    def __call__(self, uint64_t bits) -> list[str]:
        if not bits & self.mask:
            return []
        return [self.names[index] for index in range(len(self.bits)) if bits & <uint64_t>self.bits[index]]
