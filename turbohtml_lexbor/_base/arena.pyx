"""Arenas, and the pool that keeps their blocks mapped between pages.

Faulting fresh pages in costs as much as parsing does, so released blocks wait in a fixed set of slots.
The slots are swapped atomically. There is no lock, so none can be left held by a fork.
"""

cdef extern from "_base/platform.h" nogil:
    bint TH_SANITIZE
    void* th_map(size_t size)
    void th_unmap(void* block, size_t size)
    void th_use_huge_pages(void* block, size_t size)
    void* th_slot_peek(void** slot)
    void* th_slot_take(void** slot)
    bint th_slot_fill(void** slot, void* block)

cdef enum:
    SMALLEST_BLOCK = 131072  # each size class is twice the one before
    SHARED_BLOCK = 262144  # what small allocations are cut from
    # Past so much of them an arena takes the largest class, which can have huge pages: 100,000 items gain 12%.
    MOST_SHARED = 64 * SHARED_BLOCK
    SIZE_CLASSES = 6
    MOST_SLOTS = 80

# 2 + 20 + 6 + 6 + 8 + 8: the pool never holds more than 50 MB.
cdef int[SIZE_CLASSES] SLOT_COUNTS = [16, 80, 12, 6, 4, 2]
cdef void* slots[SIZE_CLASSES][MOST_SLOTS]


cdef inline int size_class(size_t size) noexcept nogil:
    """Return the smallest class that fits, or SIZE_CLASSES for a block that is not pooled."""
    cdef int found = SIZE_CLASSES if TH_SANITIZE else 0
    while found < SIZE_CLASSES and (<size_t>SMALLEST_BLOCK << found) < size:
        found += 1
    return found


cdef Block* take_block(size_t size) noexcept nogil:
    cdef int kind = size_class(size), index
    cdef Block* block
    if kind < SIZE_CLASSES:
        size = <size_t>SMALLEST_BLOCK << kind
        for index in range(SLOT_COUNTS[kind]):
            if th_slot_peek(&slots[kind][index]) != NULL:
                block = <Block*>th_slot_take(&slots[kind][index])
                if block != NULL:
                    return block
    block = <Block*>th_map(size)
    if block != NULL:
        block.size = size
    return block


cdef void give_back(Block* block) noexcept nogil:
    cdef int kind = size_class(block.size), index
    if kind < SIZE_CLASSES:
        for index in range(SLOT_COUNTS[kind]):
            if th_slot_peek(&slots[kind][index]) == NULL and th_slot_fill(&slots[kind][index], block):
                return
    th_unmap(block, block.size)


cdef void* arena_grow(Arena* arena, size_t size) noexcept nogil:
    # Under a sanitizer every allocation is a malloc of its own, so that overruns show.
    cdef bint alone = size > ARENA_LARGE or TH_SANITIZE
    if size > (<size_t>-1) // 2:
        return NULL
    cdef size_t shared = SHARED_BLOCK if arena.shared < MOST_SHARED else SMALLEST_BLOCK << SIZE_CLASSES - 1
    cdef Block* block = take_block(sizeof(Block) + size if alone else shared)
    if block == NULL:
        return NULL
    block.previous = NULL
    block.next = arena.blocks
    if block.next != NULL:
        block.next.previous = block
    arena.blocks = block
    if alone:
        return block + 1
    if shared > SHARED_BLOCK:
        th_use_huge_pages(block, shared)
    arena.shared += shared
    arena.cursor = <char*>(block + 1)
    arena.room = block.size - sizeof(Block)
    return arena_allocate(arena, size)


cdef void arena_discard(Arena* arena, void* memory, size_t size) noexcept nogil:
    if memory == NULL or not (size > ARENA_LARGE or TH_SANITIZE):
        return
    cdef Block* block = <Block*>memory - 1
    if block.previous == NULL:
        arena.blocks = block.next
    else:
        block.previous.next = block.next
    if block.next != NULL:
        block.next.previous = block.previous
    give_back(block)


cdef void arena_release(Arena* arena) noexcept nogil:
    cdef Block* block
    while arena.blocks != NULL:
        block = arena.blocks
        arena.blocks = block.next
        give_back(block)
    arena.cursor = NULL
    arena.room = arena.shared = 0
