/*
 * Runs lexbor on memory from an arena, with a way out when memory or a limit runs out.
 *
 * lexbor does not survive every failed allocation, so it never sees one: the allocator jumps back to
 * th_guard_run instead. That leaks nothing, because all that lexbor holds is in the arena, and the frames
 * that are skipped belong to lexbor or to nogil functions that own no Python object.
 *
 * Each extension that links lexbor has its own copy of this file's state.
 */
#ifndef TH_GUARD_H
#define TH_GUARD_H

#include <setjmp.h>
#include <string.h>

#include "lexbor/core/base.h"

enum { TH_FINISHED, TH_NO_MEMORY, TH_OVER_ALLOWANCE, TH_FIRST_OWN_OUTCOME };

typedef struct {
    void *arena;
    void (*discard)(void *arena, void *memory, size_t size);
    size_t allowance; /* bytes that lexbor may still take */
    int outcome;
    jmp_buf escape;
} th_guard;

#ifdef _MSC_VER
static __declspec(thread) th_guard *th_current;
#else
static __thread th_guard *th_current;
#endif

/* guard.pxd defines this. It is a direct call, since lexbor allocates over a hundred times for an empty page. */
static inline void *th_allocate_in(void *arena, size_t size);

/* Each allocation starts with its capacity, which realloc and free need. */
#define TH_HEADER 16
#define th_capacity(memory) (*(size_t *) ((char *) (memory) - TH_HEADER))

static void
th_guard_leave(int outcome)
{
    th_current->outcome = outcome;
    longjmp(th_current->escape, 1);
}

static void *
th_malloc(size_t size)
{
    th_guard *guard = th_current;
    char *memory;

    if (size > guard->allowance) {
        th_guard_leave(TH_OVER_ALLOWANCE);
    }
    guard->allowance -= size;
    memory = th_allocate_in(guard->arena, size + TH_HEADER);
    if (memory == NULL) {
        th_guard_leave(TH_NO_MEMORY);
    }
    memory += TH_HEADER;
    th_capacity(memory) = size;
    return memory;
}

static void
th_free(void *memory)
{
    if (memory != NULL) {
        th_current->discard(th_current->arena, (char *) memory - TH_HEADER, th_capacity(memory) + TH_HEADER);
    }
}

static void *
th_calloc(size_t count, size_t size)
{
    return memset(th_malloc(count * size), 0, count * size);
}

/* lexbor grows its arrays and buffers by fixed steps. Doubling here keeps the copying linear. */
static void *
th_realloc(void *memory, size_t size)
{
    size_t capacity;
    void *moved;

    if (memory == NULL) {
        return th_malloc(size);
    }
    capacity = th_capacity(memory);
    if (size <= capacity) {
        return memory;
    }
    moved = memcpy(th_malloc(size > 2 * capacity ? size : 2 * capacity), memory, capacity);
    th_free(memory);
    return moved;
}

static void
th_guard_install(void)
{
    lexbor_memory_setup(th_malloc, th_realloc, th_calloc, th_free);
}

static int
th_guard_run(th_guard *guard, void (*job)(void *), void *argument)
{
    th_guard *outer = th_current; /* a signal handler can parse a page during another parse */

    guard->outcome = TH_FINISHED;
    th_current = guard;
    if (setjmp(guard->escape) == 0) {
        job(argument);
    }
    th_current = outer;
    return guard->outcome;
}

#endif
