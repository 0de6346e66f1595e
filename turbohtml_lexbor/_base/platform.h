/* What the arena needs from the operating system and the compiler. */
#ifndef TH_PLATFORM_H
#define TH_PLATFORM_H

#include <stdlib.h>

#ifndef TH_SANITIZE
#define TH_SANITIZE 0
#endif

/* Blocks are mapped, not malloc'd, so that one given back leaves the process whatever lies around it. */
#if TH_SANITIZE
#define th_map(size) malloc(size)
#define th_unmap(block, size) free(block)
#elif defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#define th_map(size) VirtualAlloc(NULL, (size), MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE)
#define th_unmap(block, size) ((void) VirtualFree((block), 0, MEM_RELEASE))
#else
#include <sys/mman.h>
static inline void *
th_map(size_t size)
{
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}
#define th_unmap(block, size) ((void) munmap((block), (size)))
#endif

/* For a block that will be filled. It is only advice, so it may fail. */
#ifdef MADV_HUGEPAGE
#define th_use_huge_pages(block, size) ((void) (TH_SANITIZE || madvise((block), (size), MADV_HUGEPAGE)))
#else
#define th_use_huge_pages(block, size) ((void) 0)
#endif

/* A slot holds one block or NULL. th_slot_take empties it; th_slot_fill succeeds only if it was empty. */
#ifdef _MSC_VER
#include <intrin.h>
#define th_slot_peek(slot) (*(void *volatile *) (slot))
#define th_slot_take(slot) _InterlockedExchangePointer((slot), NULL)
#define th_slot_fill(slot, block) (_InterlockedCompareExchangePointer((slot), (block), NULL) == NULL)
#else
#define th_slot_peek(slot) __atomic_load_n((slot), __ATOMIC_RELAXED)
#define th_slot_take(slot) __atomic_exchange_n((slot), NULL, __ATOMIC_ACQUIRE)
#define th_slot_fill(slot, block) __sync_bool_compare_and_swap((slot), NULL, (block))
#endif

#endif
