"""The name that a misspelt one was meant to be."""

cimport cython
from libc.stdint cimport uint32_t

cdef enum:
    # Bytes. No name in the vocabulary comes near this, so a longer word is near none of them.
    LONGEST = 96
    MOST_EDITS = 3


cdef struct Word:
    const unsigned char* text
    int length
    uint32_t letters  # a bit for each letter that it has


@cython.final
cdef class Speller:
    """Finds the nearest of a fixed set of names. The work for one word is bounded, whatever its length."""

    cdef list names, folded
    cdef bytearray words
    cdef dict by_parts

    def __cinit__(self, names):
        self.names = sorted(names)
        self.folded = [fold(name) for name in self.names]
        self.by_parts = {parts_of(name): name for name in self.names}
        self.words = bytearray(len(self.names) * sizeof(Word))
        for index, text in enumerate(self.folded):
            (<Word*><char*>self.words)[<Py_ssize_t>index] = word_of(text)

    def nearest(self, str written, preferred=()):
        """The name that is fewest edits away, if that is few for its length. Of equals, a preferred one wins.

        Case and punctuation do not count. Failing that, it is the name with the same words in another order.
        """
        if len(written) > LONGEST:
            return None
        cdef bytes text = fold(written)
        cdef Word word = word_of(text)
        cdef const Word* words = <const Word*><char*>self.words
        cdef int edits, most = min(MOST_EDITS, (word.length + 2) // 5)
        cdef Py_ssize_t index
        cdef str best = None
        if word.length == 0 or word.length > LONGEST:
            return None
        for index in range(len(self.names)):
            # A letter that only one of the two has takes an edit, which rules out nearly every name at once.
            if (
                abs(words[index].length - word.length) > most
                or has_more_bits(words[index].letters & ~word.letters, most)
                or has_more_bits(word.letters & ~words[index].letters, most)
            ):
                continue
            edits = distance(&word, &words[index], most)
            if edits < most or (
                edits == most and (best is None or (best not in preferred and self.names[index] in preferred))
            ):
                best, most = self.names[index], edits
        return best or self.by_parts.get(parts_of(written))


cdef bytes fold(str name):
    return "".join([c for c in name.lower() if c.isalnum()]).encode()


cdef frozenset parts_of(str name):
    """The words of a name in camel case."""
    spaced = "".join([f" {c}" if c.isupper() else c if c.isalnum() else " " for c in name])
    return frozenset(spaced.lower().split())


cdef Word word_of(bytes text) noexcept:
    cdef Word word = Word(text, len(text), 0)
    cdef int index
    for index in range(word.length):
        word.letters |= <uint32_t>1 << (word.text[index] & 31)
    return word


cdef inline bint has_more_bits(uint32_t bits, int count) noexcept nogil:
    while count:
        bits &= bits - 1
        count -= 1
    return bits != 0


cdef int distance(const Word* word, const Word* other, int most) noexcept nogil:
    """Insertions, deletions, changes and swaps of neighbours: optimal string alignment. Past `most`, just more."""
    cdef int rows[3][LONGEST + 1]
    cdef int row, column, least
    cdef int* now
    cdef int* last
    cdef int* before_last
    for column in range(word.length + 1):
        rows[0][column] = column
    for row in range(1, other.length + 1):
        now, last, before_last = rows[row % 3], rows[(row - 1) % 3], rows[(row + 1) % 3]
        now[0] = least = row
        for column in range(1, word.length + 1):
            now[column] = min(
                last[column] + 1,
                now[column - 1] + 1,
                last[column - 1] + (word.text[column - 1] != other.text[row - 1]),
            )
            if (
                row > 1 and column > 1
                and word.text[column - 1] == other.text[row - 2] and word.text[column - 2] == other.text[row - 1]
            ):
                now[column] = min(now[column], before_last[column - 2] + 1)
            least = min(least, now[column])
        if least > most:
            return least
    return rows[other.length % 3][word.length]
