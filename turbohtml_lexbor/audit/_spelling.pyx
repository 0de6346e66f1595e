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
    cdef dict by_parts, by_part

    def __cinit__(self, names):
        self.names = sorted(names)
        self.folded = [fold(name) for name in self.names]
        self.by_parts, self.by_part = {}, {}
        for name in self.names:
            self.by_parts[parts_of(name)] = name
            for part in parts_of(name):
                self.by_part.setdefault(part, set()).add(name)
        self.words = bytearray(len(self.names) * sizeof(Word))
        for index, text in enumerate(self.folded):
            (<Word*><char*>self.words)[<Py_ssize_t>index] = word_of(text)

    def nearest(self, str written, frozenset preferred=frozenset()):
        """The name that is fewest edits away, if that is few for its length. Case and punctuation do not count.

        Where some names are preferred, another must be nearer, and at most one edit away. Better than a far
        name is one with the same words, as datePublished has those of published_date. Last comes the only one that has
        those words and more.
        """
        if len(written) > LONGEST:
            return None
        cdef bytes text = fold(written)
        cdef Word word = word_of(text)
        cdef const Word* words = <const Word*><char*>self.words
        cdef int edits, most = min(MOST_EDITS, (word.length + 1) // 3)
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
            if edits > most:
                continue
            name = self.names[index]
            if name in preferred:
                if edits < most or best not in preferred:
                    best, most = name, edits
            elif (edits < most or best is None) and (edits <= 1 or not preferred):
                best, most = name, edits
        if best is not None and most <= 1:
            return best
        parts = parts_of(written)
        return self.by_parts.get(parts) or best or self.with_parts(parts, preferred)

    cdef str with_parts(self, frozenset parts, frozenset preferred):
        if not parts or not self.by_part.keys() >= parts:
            return None
        found = set.intersection(*sorted([self.by_part[part] for part in parts], key=len))
        if preferred:
            found &= preferred
        return found.pop() if len(found) == 1 else None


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
