"""Finding any of many phrases in one pass, by whole words and in any case."""

cimport cython
from cpython.unicode cimport PyUnicode_AsEncodedString

from ..._base.span cimport borrow_str, byte_at
from ..._base.work cimport allocate, unmetered_workspace

cdef extern from "Python.h" nogil:
    uint32_t Py_UNICODE_TOLOWER(uint32_t)
    bint Py_UNICODE_ISDECIMAL(uint32_t)

cdef enum Sort:
    GAP  # spaces, punctuation and symbols
    LOWER  # or a letter that has no case
    UPPER
    DIGIT
    UNSPACED  # of a script that does not put spaces round its words

cdef enum:
    AT_WORD = 0  # the two roots of a trie
    INSIDE_WORD = 1
    LONGEST_GAP = 4  # characters between two words of one phrase, as in "Art. - Nr"
    INERT = 26  # the groups of bytes after one for each letter: those that start no phrase, and the rest
    STARTER = 27
    BATCH = 64

cdef byte[256] BYTE_SORTS  # beyond ASCII, one that is a boundary with any other
cdef bint[5][5] IS_BOUNDARY


cdef void fill_tables() noexcept:
    cdef int code, left, right
    for code in range(256):
        BYTE_SORTS[code] = (
            LOWER if c'a' <= code <= c'z' else UPPER if c'A' <= code <= c'Z' else DIGIT if c'0' <= code <= c'9' else GAP
        )
    for left in range(5):
        for right in range(5):
            IS_BOUNDARY[left][right] = True
    IS_BOUNDARY[<int>LOWER][<int>LOWER] = IS_BOUNDARY[<int>UPPER][<int>LOWER] = False
    IS_BOUNDARY[<int>UPPER][<int>UPPER] = IS_BOUNDARY[<int>DIGIT][<int>DIGIT] = False


fill_tables()


cdef int fold_beyond_ascii(uint32_t* code) noexcept nogil:
    cdef uint32_t given = code[0]
    if given < 0xC0 or given in (0xD7, 0xF7, 0x58F, 0x60C, 0x61B, 0x61F, 0x66A, 0x964) or given >= 0x1F000:
        return GAP
    if 0x2000 <= given <= 0x2BFF or 0x3000 <= given <= 0x303F or 0xFF00 <= given <= 0xFF0F or 0xFF1A <= given <= 0xFF20:
        return GAP
    if given >= 0x660 and Py_UNICODE_ISDECIMAL(given):
        return DIGIT
    if 0xE00 <= given <= 0x109F or 0x1780 <= given <= 0x17FF or 0x2E80 <= given <= 0xD7FF or given >= 0xFF61:
        return UNSPACED  # Thai to Myanmar, Khmer, the Chinese, Japanese and Korean scripts
    code[0] = 0x3C3 if given == 0x3C2 else Py_UNICODE_TOLOWER(given)  # a final sigma is a sigma
    return UPPER if code[0] != given and given != 0x3C2 else LOWER


cdef inline int take_folded(Span text, size_t* offset, uint32_t* code) noexcept nogil:
    """Move a character into `code`, in lower case, and return its sort."""
    cdef int sort
    code[0] = text.data[offset[0]]
    if code[0] >= 128:
        code[0] = take_character(text, offset)
        return fold_beyond_ascii(code)
    offset[0] += 1
    sort = BYTE_SORTS[code[0]]
    if sort == UPPER:
        code[0] |= 32
    return sort


cdef inline Edge* edge_for(const Trie* trie, uint32_t state, uint32_t code) noexcept nogil:
    cdef uint64_t key = (<uint64_t>state + 1) << 32 | code
    cdef size_t index = (key * 0x9E3779B97F4A7C15ULL) >> 44
    while trie.edges[index & trie.mask].key != key and trie.edges[index & trie.mask].key != 0:
        index += 1
    return &trie.edges[index & trie.mask]


cdef inline uint32_t step(const Trie* trie, uint32_t state, uint32_t code) noexcept nogil:
    """The state after a character, or 0 if no phrase goes on so."""
    if not trie.states[state].follows >> (code & 63) & 1:
        return 0
    return state + 1 if trie.states[state].next_code == code + 1 else edge_for(trie, state, code).target


cdef inline bint is_small_letter(byte c) noexcept nogil:
    return <byte>(c - c'a') < 26


cdef uint64_t follow(const Trie* trie, Span text, size_t offset, uint32_t state, int sort, Match* match) noexcept nogil:
    """Go on from a phrase's first character. Notes the longest phrase in `match`, and returns the kinds of all."""
    cdef uint64_t every = 0
    cdef uint32_t code = 0, target, spaced
    cdef size_t beyond
    cdef int next_sort, gap
    cdef bint is_whole
    cdef const State* here
    while True:
        beyond = offset
        next_sort = take_folded(text, &beyond, &code) if offset < text.length else GAP
        here = &trie.states[state]
        is_whole = here.ends and IS_BOUNDARY[sort][next_sort]
        if is_whole or here.ends_open:
            match.end = offset
            match.kinds = here.open_kinds | (here.kinds if is_whole else 0)
            every |= match.kinds
        if offset == text.length or code == c'\n':
            return every
        target = step(trie, state, code) if code != c' ' else 0
        if target == 0 and IS_BOUNDARY[sort][next_sort]:
            spaced = step(trie, state, c' ')
            gap = 0
            while spaced:
                target = step(trie, spaced, code)
                gap += 1
                if target or next_sort != GAP or code == c'\n' or gap > LONGEST_GAP or beyond == text.length:
                    break
                next_sort = take_folded(text, &beyond, &code)
        if target == 0:
            return every
        state, sort, offset = target, next_sort, beyond


cdef inline int sort_before(Span text, size_t offset) noexcept nogil:
    cdef uint32_t code
    if offset == 0:
        return GAP
    offset = character_start(text, offset - 1)
    return take_folded(text, &offset, &code)


cdef inline size_t sift(const Trie* trie, Span text, size_t start, size_t stop, size_t* places) noexcept nogil:
    """Note the offsets at which a phrase may start, and count them. It has no branch that the text decides."""
    cdef size_t offset, count = 0
    cdef byte one = trie.groups[text.data[start]], two = trie.groups[byte_at(text, start + 1)], three
    cdef byte sort, previous = BYTE_SORTS[text.data[start - 1]] if start else GAP
    cdef uint32_t allowed
    for offset in range(start, stop):
        three = trie.groups[byte_at(text, offset + 2)]
        sort = BYTE_SORTS[text.data[offset]]
        allowed = trie.third[AT_WORD][one][two] & -<uint32_t>IS_BOUNDARY[previous][sort]
        places[count] = offset
        count += (allowed | trie.third[INSIDE_WORD][one][two]) >> three & 1
        one, two, previous = two, three, sort
    return count


cdef inline uint64_t kinds_at(const Trie* trie, Span text, size_t start, bint wants_all, Match* match) noexcept nogil:
    """Follow the phrases that start at an offset. Unless it `wants_all`, one that starts a word hides the others."""
    cdef uint32_t code = 0
    cdef uint64_t kinds = 0
    cdef size_t offset = start
    cdef int sort = take_folded(text, &offset, &code)
    cdef uint32_t state = trie.first[AT_WORD][code] if code < 128 else step(trie, AT_WORD, code)
    if state and IS_BOUNDARY[sort_before(text, start)][sort]:
        kinds = follow(trie, text, offset, state, sort, match)
    state = trie.first[INSIDE_WORD][code] if code < 128 else step(trie, INSIDE_WORD, code)
    if state and (wants_all or match.end == 0):
        kinds |= follow(trie, text, offset, state, sort, match)
    return kinds


cdef bint next_match(const Trie* trie, Span text, size_t offset, size_t stop, Match* match) noexcept nogil:
    cdef size_t index
    cdef size_t[BATCH] places
    match.end = 0
    while offset < stop:
        for index in range(sift(trie, text, offset, min(offset + BATCH, stop), places)):
            kinds_at(trie, text, places[index], False, match)
            if match.end:
                match.start = places[index]
                return True
        offset += BATCH
    return False


cdef uint64_t all_kinds(const Trie* trie, Span text) noexcept nogil:
    cdef size_t start = 0, index
    cdef size_t[BATCH] places
    cdef uint64_t kinds = 0
    cdef Match unused
    while start < text.length:
        for index in range(sift(trie, text, start, min(start + BATCH, text.length), places)):
            kinds |= kinds_at(trie, text, places[index], True, &unused)
        start += BATCH
    return kinds


cdef State* insert(Trie* trie, uint32_t root, Span phrase, uint32_t* state_count) noexcept:
    cdef uint32_t state = root, code = 0, target
    cdef size_t offset = 0
    while offset < phrase.length:
        take_folded(phrase, &offset, &code)
        target = step(trie, state, code)
        if target == 0:
            target = state_count[0]
            state_count[0] += 1
            trie.states[state].follows |= <uint64_t>1 << (code & 63)
            if target == state + 1:
                trie.states[state].next_code = code + 1
            else:  # only at a phrase's first new state
                edge_for(trie, state, code)[0] = Edge((<uint64_t>state + 1) << 32 | code, target)
            if state == root and code < 128:
                trie.first[root][code] = target
        state = target
    return &trie.states[state]


cdef uint32_t groups_after(const Trie* trie, uint32_t state) noexcept:
    """A bit for each group of bytes that may come after a state."""
    if state == 0:
        return 0
    if trie.states[state].ends or trie.states[state].ends_open or step(trie, state, c' '):
        return ~0u
    cdef uint32_t letter, allowed = 1u << INERT | 1u << STARTER
    for letter in range(26):
        if step(trie, state, c'a' + letter):
            allowed |= 1u << letter
    return allowed


cdef void fill_thirds(Trie* trie) noexcept:
    cdef uint32_t root, code, one, two, state, allowed
    for code in range(256):
        if is_small_letter(code | 32):
            trie.groups[code] = (code | 32) - c'a'
        elif code >= 0xC0 or (code < 128 and (trie.first[AT_WORD][code] or trie.first[INSIDE_WORD][code])):
            trie.groups[code] = STARTER
        else:
            trie.groups[code] = INERT
    for root in range(2):
        for two in range(STARTER + 1):
            trie.third[root][STARTER][two] = ~0u
            for one in range(26):
                state = trie.first[root][c'a' + one]
                allowed = groups_after(trie, state)
                if allowed == ~0u or (allowed and two >= INERT):
                    trie.third[root][one][two] = ~0u
                elif allowed:
                    trie.third[root][one][two] = groups_after(trie, step(trie, state, c'a' + two))


cdef bytes utf8_of(text):
    """Of any `str`, and so of a JSON number's text too."""
    return PyUnicode_AsEncodedString(text, "utf-8", "replace")


@cython.final
cdef class Phrases:
    """Phrases by kind, where a kind is a set of bits: `Phrases({OLD: "was, list price, *preis, ancien*"})`.

    A word ends at punctuation, between a letter and a digit, and before a capital as in camelCase. `*` lets the word
    go on at that end. A space matches any punctuation, or none. A phrase of kind 0 only hides the shorter ones in it.
    Phrases that may hold a comma are given as a list.
    """

    def __cinit__(self, dict kinds not None):
        cdef list entries = []
        cdef size_t size = 2, capacity = 8
        cdef uint32_t state_count = 2
        cdef State* state
        cdef str phrase
        for kind, listed in kinds.items():
            for written in listed.split(",") if isinstance(listed, str) else listed:
                words = written.split()
                for phrase in {" ".join(words), "".join(words)}:
                    if phrase.strip("*"):
                        entries.append((kind, phrase))
                        size += len(phrase)
        while capacity < 2 * len(entries):
            capacity *= 2
        self.space = unmetered_workspace()
        self.trie.edges = <Edge*>allocate(&self.space.work, capacity * sizeof(Edge))
        self.trie.states = <State*>allocate(&self.space.work, size * sizeof(State))
        self.trie.mask = capacity - 1
        for kind, phrase in entries:
            bare = phrase.strip("*")
            state = insert(&self.trie, INSIDE_WORD if phrase[0] == "*" else AT_WORD, borrow_str(bare), &state_count)
            if phrase[-1] == "*":
                state.ends_open = True
                state.open_kinds |= <uint64_t>kind
            else:
                state.ends = True
                state.kinds |= <uint64_t>kind
        fill_thirds(&self.trie)

    def kinds(self, text) -> int:
        """The kinds of the phrases in a text. Where phrases overlap, the first and then the longest counts."""
        cdef bytes encoded = utf8_of(text)
        cdef Span data = Span(encoded, len(encoded))
        cdef Match match = Match(0, 0, 0)
        cdef uint64_t kinds = 0
        while next_match(&self.trie, data, match.end, data.length, &match):
            kinds |= match.kinds
        return kinds

    def search(self, text) -> list[tuple[int, int, int]]:
        """The kind, start and end of each phrase in a text."""
        cdef bytes encoded = utf8_of(text)
        cdef Span data = Span(encoded, len(encoded))
        cdef Match match = Match(0, 0, 0)
        cdef size_t offset = 0, characters = 0, start
        cdef list found = []
        while next_match(&self.trie, data, match.end, data.length, &match):
            while offset < match.start:
                take_character(data, &offset)
                characters += 1
            start = characters
            while offset < match.end:
                take_character(data, &offset)
                characters += 1
            if match.kinds:
                found.append((match.kinds, start, characters))
        return found
