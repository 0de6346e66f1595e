/*
 * The state that the fast tokenizer (states.h), the direct construction (direct.h) and the handover to lexbor
 * (handover.c) share, and what parser.pyx calls of them. All of it runs under guard.h, so no allocation can fail.
 */
#ifndef TH_FAST_H
#define TH_FAST_H

#include "lexbor/html/html.h"
#include "_html/node.h"
#include "_html/vector/words.h"

#ifdef __GNUC__
#define TH_INLINE static inline __attribute__((always_inline))
#define TH_RARE static __attribute__((noinline))
#define TH_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TH_PREFETCH(p, ahead) __builtin_prefetch((const void *) ((uintptr_t) (p) + (ahead)))
#else
#define TH_INLINE static __forceinline
#define TH_RARE static __declspec(noinline)
#define TH_LIKELY(condition) (condition)
#define TH_PREFETCH(p, ahead)
#endif

/* What is compiled once for each vector layer. */
typedef struct {
    lxb_html_tokenizer_state_f state_data, state_raw;
    /* The first byte that is not ASCII, or `end`. */
    const uint8_t *(*find_non_ascii)(const uint8_t *p, const uint8_t *end);
    /* The last `<me`, `<ba`, `<fr` or `<sc`, in either case, that starts before `p`, or NULL. */
    const uint8_t *(*find_last_head_tag)(const uint8_t *start, const uint8_t *p, const uint8_t *end);
    /* A byte that comes no later than the first `itemscope`, in either case, or `end`. */
    const uint8_t *(*find_itemscope)(const uint8_t *p, const uint8_t *end);
    /* Copy some of the leading ASCII code units as bytes, and return how many. `out` has room for `count`. */
    size_t (*copy_ascii)(const uint8_t *units, size_t count, int unit_size, uint8_t *out);
    /* A character's offset up to which all is valid. `start`, which is at least 3, is such an offset. */
    size_t (*skip_valid_utf8)(const uint8_t *data, size_t start, size_t length);
} th_kernels;

extern const th_kernels th_portable_kernels, th_native_kernels, th_avx2_kernels;

typedef struct {
    const uint8_t *data;
    size_t length;
} th_text;

typedef struct {
    uint8_t *at;
    size_t room;
} th_pool;

/* A start or end tag that the fast tokenizer has read. */
typedef struct {
    const uint8_t *start; /* its `<` */
    lxb_tag_id_t id;
    int type;
    th_attrs *attrs; /* NULL for none */
    uintptr_t flags;
} th_tag;

enum { TH_NAME_SLOTS = 512, TH_MOST_ATTRIBUTES = 48 }; /* a tag with more is for lexbor to read */

typedef void (*th_builder)(lxb_html_tree_t *tree, lxb_html_token_t *token, size_t *memory);

/* The tokenizer's callback context starts with this. */
typedef struct {
    /* Set by the caller of th_fast_begin, in a struct that is otherwise zero up to the caches: */
    const th_kernels *kernels; /* NULL on the plain path */
    const uint8_t *start, *end;
    const uint8_t *stop; /* no token that starts here or later is needed, once no script is open */
    size_t most_depth, most_attributes;
    th_builder builder;

    lxb_html_tree_t *tree;
    const uint8_t *last_gt; /* one past the input's last `>`: no tag ends later */
    uint64_t work;
    uint64_t next_check; /* the work at which parser.pyx must see a token */
    size_t builder_memory;
    th_pool nodes, attrs, text;
    lexbor_array_t open, active; /* the tree's open elements and active formatting elements, one pointer nearer */
    lxb_dom_node_t *current;     /* the last of `open`, if the direct construction is in use */
    lexbor_array_t elements;     /* in the order in which they were made */
    bool is_reordered;           /* whether that may differ from tree order */
    size_t look_ups;         /* in lexbor's tables of names, that have yet to be charged for */
    const th_tag *pending;   /* the tag behind the token that lexbor is taking, if that has no attributes */
    lxb_tag_id_t start_tag;  /* of the token that lexbor is taking, or LXB_TAG__UNDEF for another kind */
    lxb_dom_node_t *made;    /* the last element made for that token */
    lexbor_array_t unsettled; /* nodes that th_fast_end must look at */

    th_name *tag_cache[TH_NAME_SLOTS], *attribute_cache[TH_NAME_SLOTS];
} th_fast;

/* names.c. The first two fill the shared names at import; `text` must last. */
void th_share_tags(void);
void th_share_attribute(const uint8_t *text, size_t length, uint8_t code, uint16_t flags);
void th_fill_caches(th_fast *fast);
const th_name *th_find_other_name(th_fast *fast, const uint8_t *written, size_t length, bool is_tag);
const th_name *th_foreign_name(th_fast *fast, const th_name *name, lxb_ns_id_t ns);
const th_name *th_name_of(th_fast *fast, const lxb_dom_attr_t *attr);
const lxb_dom_attr_data_t *th_lexbor_name(th_fast *fast, const th_name *name);

/* handover.c. Each token that lexbor takes goes between th_before_token and th_after_token. */
void th_fast_begin(th_fast *fast, lxb_html_tree_t *tree);
void th_before_token(th_fast *fast, const lxb_html_token_t *token);
void th_after_token(th_fast *fast, const lxb_html_token_t *token);
void th_fast_end(th_fast *fast);
void th_hand_over_tag(th_fast *fast, const th_tag *tag, bool is_unusual);
void th_hand_over_text(th_fast *fast, lxb_tag_id_t kind, th_text text);
void th_resume(th_fast *fast);
void th_refill(th_pool *pool, size_t size);

/* For a builder. */
void th_open_element(th_fast *fast, lxb_html_token_t *token);
void th_insert_text(th_fast *fast, th_text text);

/*
 * Call before any of lexbor's states. Its named references assume that a value is no longer than its name, which
 * `&nGt;` and `&nLt;` break, so one that ends the buffer would be written past it.
 */
TH_INLINE void
th_keep_room(lxb_html_tokenizer_t *tkz)
{
    if (tkz->end - tkz->pos < 64) {
        lxb_html_tokenizer_temp_realloc(tkz, 64);
    }
}

/* At least `size` bytes, which stay free until th_take. */
TH_INLINE void *
th_room(th_pool *pool, size_t size)
{
    if (!TH_LIKELY(size <= pool->room)) {
        th_refill(pool, size);
    }
    return pool->at;
}

TH_INLINE void *
th_take(th_pool *pool, size_t size)
{
    void *memory = th_room(pool, size);

    pool->at += size;
    pool->room -= size;
    return memory;
}

/* Under a sanitizer each node and each text is an allocation of its own, so that overruns show. */
#ifdef TH_SANITIZE
#define th_take_alone(pool, size) lexbor_malloc(size)
#else
#define th_take_alone th_take
#endif

#endif
