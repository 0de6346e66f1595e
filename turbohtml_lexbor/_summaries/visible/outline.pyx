"""The outline of a page: its visible text laid out flat, and the elements around it. Offsets count bytes."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memchr

from ..._base.span cimport Span, between, borrow_str, byte, byte_at, is_digit, to_str
from ..._base.work cimport (
    Buffer, Work, Workspace, contents, new_buffer, new_workspace, pointer_count, push, spend, visit,
)
from ..._html.lexbor cimport LXB_TAG_H1, Node
from ..._html.page cimport element_cost, node_at, tree_order
from ..._html.parser cimport tag_name
from ..._html.tree cimport Element, Tree, wrap
from .walk cimport (
    LINE_END, Entry, FlatText, MarkRules, Run, entry_at, entry_count, gather, gather_marked, gather_page,
    is_separator, named_attribute, start_gathering,
)
from .phrases cimport Match, Phrases, Trie, character_start, next_match, take_character

cdef extern from "Python.h" nogil:
    bint Py_UNICODE_ISDECIMAL(uint32_t)
    const Py_ssize_t PY_SSIZE_T_MAX

cdef enum:
    LONGEST_SIGN = 24  # bytes of a phrase that is looked for just before a number
    SPAN_COST = 16  # in `max_extraction`, of making the object

END = PY_SSIZE_T_MAX


def of_page(Tree tree not None, MarkRules rules not None) -> Outline:
    """Return the outline of the whole page."""
    cdef Outline outline = Outline(tree, tree.page.element_count)
    cdef Work* work = outline.work
    if tree.page.root != NULL:
        with nogil:
            gather_page(work, &outline.found, &rules.rules, tree.page.root)
    return outline


def of_marked(Tree tree not None, MarkRules rules not None, MarkRules selection not None) -> Outline:
    """Return the outline of only the elements to which `selection` gives a mark, which is quicker to make."""
    cdef Outline outline = Outline(tree, 0)
    cdef Work* work = outline.work
    with nogil:
        gather_marked(work, &outline.found, &rules.rules, &selection.rules, tree.page.root)
    return outline


def of_headings(Tree tree not None, MarkRules rules not None) -> Outline:
    """Return the outline of only the `<h1>`s."""
    cdef Outline outline = Outline(tree, 0)
    cdef size_t index
    for index in range(pointer_count(&tree.page.titles)):
        if node_at(&tree.page.titles, index).local_name == LXB_TAG_H1:
            add_outermost(outline, rules, node_at(&tree.page.titles, index))
    return outline


def of_elements(Tree tree not None, MarkRules rules not None, list elements not None) -> Outline:
    """Return the outline of only some elements, which are in tree order."""
    cdef Outline outline = Outline(tree, 0)
    for element in elements:
        add_outermost(outline, rules, (<Element?>element).node)
    return outline


cdef int add_outermost(Outline outline, MarkRules rules, Node* element) except -1:
    """Add an element unless it is inside the one before."""
    cdef Node* last = entry_at(&outline.found, entry_count(&outline.found) - 1).node
    if last == NULL or tree_order(element) > tree_order(last):
        gather(outline.work, &outline.found, &rules.rules, element)
    return 0


cdef inline size_t digit_length(Span text, size_t offset) noexcept nogil:
    """The bytes of a digit of any script at an offset, or 0."""
    cdef size_t beyond = offset
    cdef byte c = byte_at(text, offset)
    if c < 0xD9:
        return is_digit(c)
    return beyond - offset if Py_UNICODE_ISDECIMAL(take_character(text, &beyond)) else 0


cdef inline size_t count_digits(Span text, size_t* offset) noexcept nogil:
    cdef size_t count = 0, length = digit_length(text, offset[0])
    while length:
        offset[0] += length
        count += 1
        length = digit_length(text, offset[0])
    return count


cdef size_t number_end(Span text, size_t offset) noexcept nogil:
    """Digits go on after a point, a comma or an apostrophe, and after a space if they are a group of thousands."""
    cdef bint may_group = count_digits(text, &offset) <= 3
    cdef size_t beyond, count
    cdef uint32_t code
    while offset < text.length:
        beyond = offset
        code = take_character(text, &beyond)
        if code in (0xFF0C, 0xFF0E):  # full-width, which before other digits end a clause
            if byte_at(text, beyond) != 0xEF:
                break
        elif code not in (c'.', c',', c'\'', c' ', 0x2019, 0x66B, 0x66C):
            break
        count = count_digits(text, &beyond)
        if count == 0 or (code == c' ' and not (may_group and count == 3)):
            break
        may_group = code == c' '
        offset = beyond
    return offset


cdef bint is_beside(const Trie* trie, Span text, size_t start, size_t end) noexcept nogil:
    """Whether a phrase touches a piece of the text, or is one separator away."""
    cdef Match match
    end += end < text.length and is_separator(text.data[end])
    if end < text.length and next_match(trie, text, end, end + 1, &match):
        return True
    start -= is_separator(text.data[start - 1])
    match.end = character_start(text, start - min(start, <size_t>LONGEST_SIGN))
    while next_match(trie, text, match.end, start, &match):
        if match.end == start or (match.end + 1 == start and text.data[match.end] in (c'.', c':')):
            return True
    return False


cdef inline bint has_digits(Span text, size_t offset, size_t stop, size_t least) noexcept nogil:
    while least and offset < stop:
        least -= digit_length(text, offset) > 0
        offset += 1
    return least == 0


cdef inline bint has_phrase(const Trie* trie, Span text, size_t offset, size_t stop) noexcept nogil:
    cdef Match match = Match(0, offset, 0)
    while next_match(trie, text, match.end, stop, &match):
        if match.kinds:
            return True
    return False


@cython.final
cdef class Outline:
    """A flat text, and the elements that it is in.

    A query leaves out what is within any of the marks `outside`, and what does not start from `start` and before `end`.
    """

    cdef Tree tree
    cdef Workspace space
    cdef Work* work
    cdef FlatText found
    cdef size_t centre  # the index of the element from which distances are measured, or 0

    def __cinit__(self, Tree tree not None, size_t elements):
        self.tree = tree
        self.space = new_workspace(&tree.bounds)
        self.work = &self.space.work
        start_gathering(self.work, &self.found, elements)

    @property
    def size(self) -> int:
        return self.found.text.length

    @property
    def spent(self) -> int:
        """The work so far, as `max_extraction` counts it."""
        return self.work.spent

    @property
    def roots(self) -> list[VisibleElement]:
        return self.element(0).children

    def charge(self, size_t amount) -> None:
        """Count work that a summary does against `max_extraction`."""
        spend(self.work, amount)

    def assume(self, uint64_t marks) -> None:
        """Take every element to be within some marks."""
        cdef size_t index
        for index in range(entry_count(&self.found)):
            entry_at(&self.found, index).within |= marks

    def centre_on(self, VisibleElement centre not None, uint64_t regions=0, uint64_t main=0) -> None:
        """Measure distances from an element, and drop its ancestors' marks, which tell no part from another.

        An element also loses the marks `regions`, such as a sidebar's, if it holds the one that is marked `main`.
        """
        cdef size_t index = centre.index, levels = 0
        cdef Entry* entry
        cdef Entry* parent
        if centre.outline is not self:
            raise ValueError("the centre is an element of another outline")
        self.centre = index
        while index:
            entry = entry_at(&self.found, index)
            entry.distance = levels
            entry.within = 0
            index = entry.parent
            levels += 1
        for index in range(1, entry_count(&self.found)):
            entry = entry_at(&self.found, index)
            if not index <= centre.index < entry.beyond:
                parent = entry_at(&self.found, entry.parent)
                entry.distance = parent.distance
                entry.within = (entry.marks & ~regions if entry.holds & main else entry.marks) | parent.within

    def elements(
        self, uint64_t marks, uint64_t outside=0, Py_ssize_t start=0, Py_ssize_t end=END, Py_ssize_t longest=END
    ) -> list[VisibleElement]:
        """Return the elements that have any of the marks themselves, and at most `longest` bytes of text."""
        return self.marked(self.first_entry(start), self.first_entry(end), marks, outside, longest)

    def element_at(self, Py_ssize_t offset) -> VisibleElement:
        """Return the innermost element that holds an offset."""
        return self.element(self.owner(self.run_at(self.clamp(offset))))

    def text(self, Py_ssize_t start, Py_ssize_t end) -> str:
        return self.plain(self.clamp(start), self.clamp(end))

    def raw_text(self, Py_ssize_t start, Py_ssize_t end) -> str:
        """Return the text with its line ends, and with "\\x1f" where two inline elements touch."""
        return self.raw(self.clamp(start), self.clamp(end))

    def find(
        self, Phrases phrases not None, uint64_t outside=0, Py_ssize_t start=0, Py_ssize_t end=END
    ) -> list[TextSpan]:
        """Return each of the phrases in the text."""
        cdef Span text = contents(&self.found.text)
        cdef Buffer matches = new_buffer()
        cdef size_t offset = self.clamp(start), last = self.clamp(end), stop = 0
        cdef Match match
        with nogil:
            while self.next_stretch(&offset, &stop, last, outside):
                while next_match(&phrases.trie, text, offset, stop, &match):
                    if match.kinds:
                        (<Match*>push(self.work, &matches, sizeof(Match)))[0] = match
                    offset = match.end
                offset = max(offset, stop)
        return self.spans(&matches)

    def numbers(
        self, uint64_t outside=0, Py_ssize_t start=0, Py_ssize_t end=END, uint64_t within=0, Phrases beside=None
    ) -> list[TextSpan]:
        """Return each run of digits with its separators; with `within` or `beside`, only those that are either.

        The `kind` of one that is beside a phrase is 1.
        """
        cdef bint has_sign
        cdef Span text = contents(&self.found.text)
        cdef Buffer matches = new_buffer()
        cdef size_t offset = self.clamp(start), last = self.clamp(end), stop = 0, beyond
        cdef const Trie* signs = &beside.trie if beside is not None else NULL
        with nogil:
            while self.next_stretch(&offset, &stop, last, outside):
                while offset < stop:
                    if not digit_length(text, offset):
                        offset += 1
                        continue
                    beyond = number_end(text, offset)
                    has_sign = signs != NULL and is_beside(signs, text, offset, beyond)
                    if (
                        has_sign
                        or (within == 0 and signs == NULL)
                        or (within and entry_at(&self.found, self.owner(self.run_at(offset))).within & within)
                    ):
                        (<Match*>push(self.work, &matches, sizeof(Match)))[0] = Match(offset, beyond, has_sign)
                    offset = beyond
        return self.spans(&matches)

    def lines(
        self, Py_ssize_t start=0, Py_ssize_t end=END, uint64_t outside=0, Py_ssize_t shortest=0, Py_ssize_t longest=END,
        size_t digits=0, Phrases holding=None,
    ) -> list[TextSpan]:
        """Return the blocks of text, cut at `start` and `end`. A line is left out if it starts within `outside`.

        So is one that is not from `shortest` to `longest` bytes, has fewer `digits`, or has no phrase of `holding`.
        """
        cdef Span text = contents(&self.found.text)
        cdef Buffer matches = new_buffer()
        cdef size_t offset = self.clamp(start), last = self.clamp(end), stop
        cdef size_t run = self.run_at(offset), run_count = self.found.runs.length // sizeof(Run)
        cdef const byte* line_end
        cdef const Trie* phrases = &holding.trie if holding is not None else NULL
        with nogil:
            while offset < last:
                if is_separator(text.data[offset]):
                    offset += 1
                    continue
                line_end = <const byte*>memchr(text.data + offset, LINE_END, last - offset)
                stop = line_end - text.data if line_end != NULL else last - is_separator(text.data[last - 1])
                spend(self.work, (stop - offset) // 8)
                while run + 1 < run_count and (<Run*>self.found.runs.data)[run + 1].start <= offset:
                    run += 1
                if (
                    shortest <= <Py_ssize_t>(stop - offset) <= longest
                    and not entry_at(&self.found, self.owner(run)).within & outside
                    and has_digits(text, offset, stop, digits)
                    and (phrases == NULL or has_phrase(phrases, text, offset, stop))
                ):
                    (<Match*>push(self.work, &matches, sizeof(Match)))[0] = Match(offset, stop, 0)
                offset = stop
        return self.spans(&matches)

    cdef inline size_t clamp(self, Py_ssize_t offset) noexcept nogil:
        return character_start(contents(&self.found.text), min(<size_t>max(offset, 0), self.found.text.length))

    cdef size_t first_entry(self, Py_ssize_t offset) noexcept nogil:
        """The index of the first element that starts at or after an offset."""
        cdef size_t low = 1, high = entry_count(&self.found), middle
        while low < high:
            middle = (low + high) // 2
            if <Py_ssize_t>entry_at(&self.found, middle).start < offset:
                low = middle + 1
            else:
                high = middle
        return low

    cdef size_t run_at(self, size_t offset) noexcept nogil:
        cdef size_t low = 0, high = self.found.runs.length // sizeof(Run), middle
        while low + 1 < high:
            middle = (low + high) // 2
            if (<Run*>self.found.runs.data)[middle].start <= offset:
                low = middle
            else:
                high = middle
        return low

    cdef inline size_t owner(self, size_t run) noexcept nogil:
        return (<Run*>self.found.runs.data)[run].owner if self.found.runs.length else 0

    cdef int next_stretch(self, size_t* offset, size_t* stop, size_t last, uint64_t outside) except -1 nogil:
        """Move to the next stretch of text before `last` that is within none of the marks. False if there is none."""
        cdef const Run* runs = <Run*>self.found.runs.data
        cdef size_t count = self.found.runs.length // sizeof(Run), first = self.run_at(offset[0]), index = first
        while index < count and runs[index].start < last and entry_at(&self.found, runs[index].owner).within & outside:
            index += 1
        offset[0] = max(offset[0], runs[index].start) if index < count else last
        while index < count and runs[index].start < last:
            if entry_at(&self.found, runs[index].owner).within & outside:
                break
            index += 1
        stop[0] = min(runs[index].start, last) if index < count else last
        spend(self.work, index - first + (stop[0] - offset[0] if offset[0] < stop[0] else 0) // 4)
        return offset[0] < last

    cdef list marked(self, size_t first, size_t beyond, uint64_t marks, uint64_t outside, Py_ssize_t longest):
        cdef list found = []
        cdef const Entry* entry
        while first < beyond:
            spend(self.work, 1)
            entry = entry_at(&self.found, first)
            if not entry.holds & marks:
                first = entry.beyond
                continue
            if entry.marks & marks and not entry.within & outside and <Py_ssize_t>(entry.end - entry.start) <= longest:
                found.append(self.element(first))
            first += 1
        return found

    cdef VisibleElement element(self, size_t index):
        visit(self.work)
        cdef VisibleElement element = VisibleElement.__new__(VisibleElement)
        element.outline = self
        element.index = index
        element.entry = entry_at(&self.found, index)
        return element

    cdef list spans(self, const Buffer* matches):
        cdef list found = []
        cdef TextSpan span
        cdef size_t index
        spend(self.work, SPAN_COST * (matches.length // sizeof(Match)))
        for index in range(matches.length // sizeof(Match)):
            span = TextSpan.__new__(TextSpan)
            span.outline = self
            span.match = (<Match*>matches.data)[index]
            found.append(span)
        return found

    cdef str raw(self, size_t start, size_t end):
        if start >= end:
            return ""
        spend(self.work, (end - start) // 2)
        return to_str(between(contents(&self.found.text), start, end))

    cdef str plain(self, size_t start, size_t end):
        return self.raw(start, end).replace("\x1f", "").replace("\n", " ").strip(" ")


@cython.final
@cython.no_gc
cdef class VisibleElement:
    """An element of an outline."""

    cdef readonly Outline outline
    cdef size_t index
    cdef const Entry* entry

    def __init__(self):
        raise TypeError("a VisibleElement comes from an Outline")

    @property
    def tag(self) -> str:
        return to_str(tag_name(self.entry.node)) if self.index else ""

    @property
    def marks(self) -> int:
        return self.entry.marks

    @property
    def within(self) -> int:
        """Its own marks and its ancestors', except those of the elements that hold the centre."""
        return self.entry.within

    @property
    def holds(self) -> int:
        """Its own marks and its descendants'."""
        return self.entry.holds

    @property
    def start(self) -> int:
        return self.entry.start

    @property
    def end(self) -> int:
        return self.entry.end

    @property
    def size(self) -> int:
        return self.entry.end - self.entry.start

    @property
    def distance(self) -> int:
        """The levels from the centre up to the nearest element that also holds this one."""
        return self.entry.distance

    @property
    def order(self) -> int:
        return self.index

    @property
    def text(self) -> str:
        """Its text, on one line."""
        return self.outline.plain(self.entry.start, self.entry.end)

    @property
    def raw_text(self) -> str:
        return self.outline.raw(self.entry.start, self.entry.end)

    @property
    def lines(self) -> list[str]:
        return self.raw_text.replace("\x1f", "").split("\n") if self.size else []

    @property
    def parent(self) -> VisibleElement | None:
        return self.outline.element(self.entry.parent) if self.entry.parent else None

    @property
    def next(self) -> VisibleElement | None:
        """The next sibling."""
        cdef bint is_last = self.entry.beyond >= entry_at(&self.outline.found, self.entry.parent).beyond
        return None if is_last else self.outline.element(self.entry.beyond)

    @property
    def previous(self) -> VisibleElement | None:
        return self.outline.element(self.entry.previous) if self.entry.previous else None

    @property
    def children(self) -> list[VisibleElement]:
        cdef list found = []
        cdef size_t index = self.index + 1
        while index < self.entry.beyond:
            found.append(self.outline.element(index))
            index = entry_at(&self.outline.found, index).beyond
        return found

    @property
    def source(self) -> Element | None:
        """The element of the page's tree that this stands for."""
        return wrap(self.outline.tree, self.entry.node) if self.index else None

    def nearby_marks(self, Py_ssize_t longest) -> int:
        """Return its marks, with those of the ancestors that have at most `longest` bytes of text."""
        cdef const Entry* entry = self.entry
        cdef uint64_t marks = entry.marks
        while entry.parent:
            spend(self.outline.work, 1)
            entry = entry_at(&self.outline.found, entry.parent)
            if <Py_ssize_t>(entry.end - entry.start) > longest:
                break
            marks |= entry.marks
        return marks

    def small_ancestors(self, Py_ssize_t longest, uint64_t holding) -> list[VisibleElement]:
        """Return it and its ancestors that hold any of some marks, up to a size or to the centre's own ancestors."""
        cdef list found = []
        cdef size_t index = self.index
        cdef const Entry* entry = self.entry
        cdef size_t centre = self.outline.centre
        while index and <Py_ssize_t>(entry.end - entry.start) <= longest and not index <= centre < entry.beyond:
            spend(self.outline.work, 1)
            if entry.holds & holding:
                found.append(self.outline.element(index))
            index = entry.parent
            entry = entry_at(&self.outline.found, index)
        return found

    def get(self, str attribute not None) -> str | None:
        if self.index == 0:
            return None
        cdef Span value = named_attribute(self.entry.node, borrow_str(attribute))
        spend(self.outline.work, element_cost(self.entry.node) // 4 + value.length // 2)
        return to_str(value) if value.data != NULL else None

    def closest(self, uint64_t marks) -> VisibleElement | None:
        """Return the element itself or its nearest ancestor that has any of the marks."""
        cdef size_t index = self.index
        while index and not entry_at(&self.outline.found, index).marks & marks:
            spend(self.outline.work, 1)
            index = entry_at(&self.outline.found, index).parent
        return self.outline.element(index) if index else None

    def elements(self, uint64_t marks, uint64_t outside=0, Py_ssize_t longest=END) -> list[VisibleElement]:
        """Return what `Outline.elements` finds among its descendants."""
        return self.outline.marked(self.index + 1, self.entry.beyond, marks, outside, longest)

    def contains(self, VisibleElement other not None) -> bool:
        return self.index <= other.index < self.entry.beyond

    def __eq__(self, other):
        return self.entry == (<VisibleElement>other).entry if isinstance(other, VisibleElement) else NotImplemented

    def __hash__(self):
        return self.index


@cython.final
@cython.no_gc
cdef class TextSpan:
    """A piece of an outline's text."""

    cdef Outline outline
    cdef Match match

    def __init__(self):
        raise TypeError("a TextSpan comes from an Outline")

    @property
    def kind(self) -> int:
        return self.match.kinds

    @property
    def start(self) -> int:
        return self.match.start

    @property
    def end(self) -> int:
        return self.match.end

    @property
    def text(self) -> str:
        return self.outline.plain(self.match.start, self.match.end)

    @property
    def raw_text(self) -> str:
        return self.outline.raw(self.match.start, self.match.end)

    @property
    def element(self) -> VisibleElement:
        """The innermost element that holds all of it."""
        cdef size_t index = self.outline.owner(self.outline.run_at(self.match.start))
        while index and entry_at(&self.outline.found, index).end < self.match.end:
            spend(self.outline.work, 1)
            index = entry_at(&self.outline.found, index).parent
        return self.outline.element(index)

    @property
    def starts_line(self) -> bool:
        return self.outline.found.text.data[self.match.start - 1] == LINE_END

    @property
    def ends_line(self) -> bool:
        return byte_at(contents(&self.outline.found.text), self.match.end) in (0, LINE_END)

    def before(self, size_t length, bint across=False) -> str:
        """Return up to `length` bytes of raw text before it: of its line, or `across` line ends."""
        cdef Span text = contents(&self.outline.found.text)
        cdef size_t start = self.match.start, least = start - min(start, length)
        while start > least and (across or text.data[start - 1] != LINE_END):
            start -= 1
        return self.outline.raw(character_start(text, start), self.match.start)

    def after(self, size_t length, bint across=False) -> str:
        """Return the raw text after it, as `before` does."""
        cdef Span text = contents(&self.outline.found.text)
        cdef size_t end = self.match.end, most = end + min(text.length - end, length)
        while end < most and (across or text.data[end] != LINE_END):
            end += 1
        return self.outline.raw(self.match.end, character_start(text, end))
