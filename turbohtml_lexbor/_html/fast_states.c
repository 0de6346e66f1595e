/*
 * Tokenizer states that read a whole ordinary token in one step, installed through `tkz->state`.
 *
 * Why they are safe: each starts where lexbor is between tokens, and either emits exactly the token that lexbor
 * would, or emits nothing and hands the same position to lexbor's own state. Anything unusual takes the second way:
 * NUL, the end of input, doctypes, CDATA, malformed tags, `<!--<script>` escapes. Character references are decoded
 * by lexbor's states, and the tree is built by lexbor alone.
 *
 * Attribute values and the bodies of scripts and styles are not copied. The tree points into the input, which must
 * outlive it, and those strings have no terminator.
 */
#include "_html/fast_states.h"

#include "lexbor/dom/interfaces/character_data.h"
#include "lexbor/html/tokenizer/state.h"
#include "lexbor/html/tokenizer/state_rawtext.h"
#include "lexbor/html/tokenizer/state_script.h"
#include "lexbor/html/tree.h"
#include "_html/scan.h"

/* Exported by lexbor, but not in its headers. */
lxb_dom_attr_data_t *
lxb_dom_attr_local_name_append(lexbor_hash_t *hash, const lxb_char_t *name, size_t length);
const lxb_tag_data_t *
lxb_tag_append_lower(lexbor_hash_t *hash, const lxb_char_t *name, size_t length);

#define MOST_ATTRIBUTES 48 /* a tag with more goes to lexbor */

typedef struct {
    const lxb_char_t *data;
    size_t length;
} text_t;

static const lxb_char_t *
state_data(lxb_html_tokenizer_t *tkz, const lxb_char_t *p, const lxb_char_t *end);

static inline bool
is_space(lxb_char_t c)
{
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f');
}

static inline bool
is_letter(lxb_char_t c)
{
    return (unsigned) ((c | 0x20) - 'a') < 26;
}

static inline const lxb_char_t *
skip_spaces(const lxb_char_t *p)
{
    while (is_space(*p)) {
        p++;
    }
    return p;
}

static inline void
emit(lxb_html_tokenizer_t *tkz)
{
    tkz->callback_token_done(tkz, tkz->token, tkz->callback_token_ctx);
    lxb_html_token_clean(tkz->token);
    tkz->pos = tkz->start;
}

static inline void
emit_text(lxb_html_tokenizer_t *tkz, lxb_tag_id_t kind, text_t text)
{
    tkz->token->tag_id = kind;
    tkz->token->begin = tkz->token->text_start = text.data;
    tkz->token->text_end = text.data + text.length;
    emit(tkz);
}

/* The slot for a name of at most 16 bytes, emptied if it holds another name. NULL for a name that is not cached. */
static inline th_cached_name *
cache_slot(th_cached_name *cache, size_t slots, const lxb_char_t *name, size_t length, const lxb_char_t *end)
{
    static const lxb_char_t keep[32] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    uint64_t spelling[2], mask[2];
    th_cached_name *slot;

    if (length > 16 || end - name < 16) {
        return NULL;
    }
    memcpy(spelling, name, 16);
    memcpy(mask, keep + 16 - length, 16);
    spelling[0] &= mask[0];
    spelling[1] &= mask[1];
    slot = &cache[((spelling[0] + spelling[1]) * 0x9E3779B97F4A7C15ULL >> 56) % slots];
    if (slot->spelling[0] != spelling[0] || slot->spelling[1] != spelling[1]) {
        slot->spelling[0] = spelling[0];
        slot->spelling[1] = spelling[1];
        slot->data = NULL;
    }
    return slot;
}

static inline lxb_tag_id_t
tag_id(lxb_html_tokenizer_t *tkz, th_fast *fast, const lxb_char_t *name, size_t length, const lxb_char_t *end)
{
    th_cached_name *slot = cache_slot(fast->tags, 64, name, length, end);

    if (slot == NULL) {
        return lxb_tag_append_lower(tkz->tags, name, length)->tag_id;
    }
    if (slot->data == NULL) {
        slot->data = lxb_tag_append_lower(tkz->tags, name, length);
    }
    return ((const lxb_tag_data_t *) slot->data)->tag_id;
}

static inline const lxb_dom_attr_data_t *
attribute_name(lxb_html_tokenizer_t *tkz, th_fast *fast, const lxb_char_t *name, size_t length, const lxb_char_t *end)
{
    th_cached_name *slot = cache_slot(fast->attributes, 128, name, length, end);

    if (slot == NULL) {
        return lxb_dom_attr_local_name_append(tkz->attrs, name, length);
    }
    if (slot->data == NULL) {
        slot->data = lxb_dom_attr_local_name_append(tkz->attrs, name, length);
    }
    return slot->data;
}

/* Append the character reference whose `&` is at `p` to the tokenizer's buffer. A `>` lies ahead. */
static const lxb_char_t *
append_reference(lxb_html_tokenizer_t *tkz, const lxb_char_t *p, const lxb_char_t *end, bool in_attribute)
{
    lxb_html_tokenizer_temp_append(tkz, p, 1);
    if (end - p > 5 && memcmp(p, "&amp;", 5) == 0) {
        return p + 5;
    }
    tkz->state_return = state_data;
    p = lxb_html_tokenizer_state_char_ref(tkz, p + 1, end);
    tkz->is_attribute = in_attribute;
    while (tkz->state != state_data) {
        th_keep_room(tkz);
        p = tkz->state(tkz, p, end);
    }
    return p;
}

static inline const lxb_char_t *
append_newline(lxb_html_tokenizer_t *tkz, const lxb_char_t *p)
{
    lxb_html_tokenizer_temp_append(tkz, (const lxb_char_t *) "\n", 1);
    return p + (p[1] == '\n' ? 2 : 1);
}

/* Whether the `<` at `p` ends a run of text. */
static inline bool
opens_markup(const lxb_char_t *p)
{
    return is_letter(p[1]) || p[1] == '/' || p[1] == '!' || p[1] == '?';
}

/*
 * Read text, or a quoted value, up to `closer`, and return where that is. The result is in the input if nothing in
 * it needed decoding, and else in the tokenizer's buffer. NULL for what is left to lexbor.
 */
static inline const lxb_char_t *
read_until(lxb_html_tokenizer_t *tkz, th_fast *fast, const lxb_char_t *p, const lxb_char_t *end, lxb_char_t closer,
           text_t *text)
{
    const lxb_char_t *run = p;

    for (;;) {
        p = th_find_stop(p, end, closer, '&', fast->vector);
        if (p >= fast->last_gt || *p == 0) {
            return NULL;
        }
        if (*p == closer) {
            if (closer != '<' || opens_markup(p)) {
                break;
            }
            p++;
            continue;
        }
        lxb_html_tokenizer_temp_append(tkz, run, p - run);
        run = p = *p == '&' ? append_reference(tkz, p, end, closer != '<') : append_newline(tkz, p);
    }
    if (tkz->pos == tkz->start) {
        *text = (text_t) {run, p - run};
    }
    else {
        lxb_html_tokenizer_temp_append(tkz, run, p - run);
        *text = (text_t) {tkz->start, tkz->pos - tkz->start};
    }
    return p;
}

/* Read the value that follows an attribute's `=`, and return where it ends, or NULL. */
static inline const lxb_char_t *
read_value(lxb_html_tokenizer_t *tkz, th_fast *fast, const lxb_char_t *p, const lxb_char_t *end,
           lxb_html_token_attr_t *attr, bool needs_terminator)
{
    text_t value = {p, 0};

    if (*p == '>') {
        return p;
    }
    attr->value_begin = p;
    if (*p == '"' || *p == '\'') {
        if ((p = read_until(tkz, fast, p + 1, end, *p, &value)) == NULL) {
            return NULL;
        }
        p++;
    }
    else {
        for (; *p != '>' && !is_space(*p); p++) {
            if (*p == '&' || *p == 0) {
                return NULL;
            }
        }
        value.length = p - value.data;
    }
    attr->value = (lxb_char_t *) value.data;
    attr->value_size = value.length;
    if (needs_terminator || tkz->pos != tkz->start) {
        attr->value = memcpy(lexbor_mraw_alloc(tkz->attrs_mraw, value.length + 1), value.data, value.length);
        attr->value[value.length] = 0;
        tkz->pos = tkz->start;
    }
    return p;
}

/* Emit the tag whose name starts at `p`, and return where it ends, or NULL. A `>` lies ahead. */
static inline const lxb_char_t *
read_tag(lxb_html_tokenizer_t *tkz, th_fast *fast, const lxb_char_t *p, const lxb_char_t *end, int type)
{
    lxb_html_token_attr_t attrs[MOST_ATTRIBUTES], *attr;
    const lxb_char_t *name = p;
    size_t count = 0;
    lxb_tag_id_t tag;

    tkz->token->begin = p;
    p = th_find_name_end(p, end, fast->vector);
    if (*p != '>' && *p != '/' && !is_space(*p)) {
        return NULL;
    }
    tag = tag_id(tkz, fast, name, p - name, end);

    while (*(p = skip_spaces(p)) != '>') {
        if (*p == '/') {
            type |= *++p == '>' ? LXB_HTML_TOKEN_TYPE_CLOSE_SELF : 0;
            continue;
        }
        name = p;
        p = th_find_name_end(p, end, fast->vector);
        if (p == name || (*p < ' ' && !is_space(*p)) || count == MOST_ATTRIBUTES) {
            return NULL;
        }
        attr = &attrs[count++];
        *attr = (lxb_html_token_attr_t) {.name = attribute_name(tkz, fast, name, p - name, end)};
        if (count > 1) {
            attr->prev = attr - 1;
            attr->prev->next = attr;
        }
        if (*(p = skip_spaces(p)) == '=') {
            /* The tree builder reads these two elements' values as C strings. */
            p = read_value(tkz, fast, skip_spaces(p + 1), end, attr,
                           tag == LXB_TAG_INPUT || tag == LXB_TAG_ANNOTATION_XML);
            if (p == NULL) {
                return NULL;
            }
        }
    }
    tkz->token->tag_id = tag;
    tkz->token->type = type;
    if (count) {
        tkz->token->attr_first = attrs;
        tkz->token->attr_last = &attrs[count - 1];
    }
    emit(tkz);
    return p + 1;
}

/* Emit the comment whose text starts at `p`, and return where it ends, or NULL. */
static const lxb_char_t *
read_comment(lxb_html_tokenizer_t *tkz, th_fast *fast, const lxb_char_t *p, const lxb_char_t *end)
{
    const lxb_char_t *text = p;

    for (;; p++) {
        p = th_find_stop(p, end, '>', '>', fast->vector);
        if (p == end || *p != '>' || p - text < 2 || p[-1] == '!') {
            return NULL;
        }
        if (p[-1] == '-' && p[-2] == '-') {
            emit_text(tkz, LXB_TAG__EM_COMMENT, (text_t) {text, p - 2 - text});
            return p + 1;
        }
    }
}

/* Emit the one token that starts at `p`, and return where it ends, or NULL. A `>` lies ahead. */
static inline const lxb_char_t *
read_token(lxb_html_tokenizer_t *tkz, th_fast *fast, const lxb_char_t *p, const lxb_char_t *end)
{
    text_t text;

    if (*p != '<' || !opens_markup(p)) {
        p = read_until(tkz, fast, p, end, '<', &text);
        if (p == NULL || (p[1] == '/' && !is_letter(p[2]))) { /* lexbor's text runs on through `</>` */
            return NULL;
        }
        emit_text(tkz, LXB_TAG__TEXT, text);
        return p;
    }
    if (p[1] == '!') {
        return p[2] == '-' && p[3] == '-' ? read_comment(tkz, fast, p + 4, end) : NULL;
    }
    if (p[1] == '/') {
        return is_letter(p[2]) ? read_tag(tkz, fast, p + 2, end, LXB_HTML_TOKEN_TYPE_CLOSE) : NULL;
    }
    return p[1] == '?' ? NULL : read_tag(tkz, fast, p + 1, end, LXB_HTML_TOKEN_TYPE_OPEN);
}

static const lxb_char_t *
state_data(lxb_html_tokenizer_t *tkz, const lxb_char_t *p, const lxb_char_t *end)
{
    th_fast *fast = tkz->callback_token_ctx;
    const lxb_char_t *next;

    while (!tkz->is_eof && p < fast->last_gt) {
        if (p >= fast->stop) {
            return end;
        }
        tkz->pos = tkz->start;
        if ((next = read_token(tkz, fast, p, end)) == NULL) {
            break;
        }
        p = next;
        if (tkz->state != state_data) {
            return p;
        }
    }
    tkz->pos = tkz->start;
    tkz->state = lxb_html_tokenizer_state_data_before;
    return p;
}

static inline bool
starts_tag_named(const lxb_char_t *p, const lxb_char_t *end, const char *name, size_t length)
{
    if ((size_t) (end - p) <= length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if ((p[i] | 0x20) != name[i]) {
            return false;
        }
    }
    return p[length] == '>' || p[length] == '/' || is_space(p[length]);
}

/* Where the end tag of the open script or style starts, or NULL. Sets `has_cr` if a carriage return comes first. */
static const lxb_char_t *
find_raw_end(th_fast *fast, const lxb_char_t *p, const lxb_char_t *end, bool is_script, bool *has_cr)
{
    const lxb_char_t *escape = NULL;

    for (;; p++) {
        p = th_find_raw_stop(p, end, *has_cr ? 0 : '\r', fast->vector);
        if (p == end || *p == 0) {
            return NULL;
        }
        if (*p == '\r') {
            *has_cr = true;
        }
        else if (p[1] == '!') {
            escape = escape == NULL && is_script ? p : escape;
        }
        else if (is_script ? starts_tag_named(p + 2, end, "script", 6) : starts_tag_named(p + 2, end, "style", 5)) {
            break;
        }
    }
    /* Only `<script` after `<!--` can make that tag part of the text. */
    while (escape != NULL && (escape = memchr(escape + 1, '<', p - escape - 1)) != NULL) {
        if (starts_tag_named(escape + 1, end, "script", 6)) {
            return NULL;
        }
    }
    return p;
}

static const lxb_char_t *
state_raw(lxb_html_tokenizer_t *tkz, const lxb_char_t *p, const lxb_char_t *end)
{
    th_fast *fast = tkz->callback_token_ctx;
    bool is_script = tkz->tmp_tag_id == LXB_TAG_SCRIPT, has_cr = false;
    const lxb_char_t *closer = tkz->is_eof ? NULL : find_raw_end(fast, p, end, is_script, &has_cr), *cr;

    if (closer == NULL) {
        tkz->state = is_script ? lxb_html_tokenizer_state_script_data_before : lxb_html_tokenizer_state_rawtext_before;
        return p;
    }
    tkz->state = state_data;
    tkz->pos = tkz->start;
    if (has_cr) {
        while ((cr = memchr(p, '\r', closer - p)) != NULL) {
            lxb_html_tokenizer_temp_append(tkz, p, cr - p);
            p = append_newline(tkz, cr);
        }
        lxb_html_tokenizer_temp_append(tkz, p, closer - p);
        emit_text(tkz, LXB_TAG__TEXT, (text_t) {tkz->start, tkz->pos - tkz->start});
    }
    else if (p < closer) {
        /* lexbor makes the element's only child from one byte. Nothing is ever appended to it. */
        emit_text(tkz, LXB_TAG__TEXT, (text_t) {p, 1});
        lxb_dom_interface_character_data(lxb_html_tree_current_node(tkz->tree)->last_child)->data =
            (lexbor_str_t) {(lxb_char_t *) p, closer - p};
    }
    return closer;
}

void
th_fast_init(th_fast *fast, const lxb_char_t *data, size_t length, size_t needed, bool vector)
{
    fast->stop = data + needed;
    fast->vector = vector;
    fast->last_gt = data + length;
    while (fast->last_gt > data && fast->last_gt[-1] != '>') {
        fast->last_gt--;
    }
}

void
th_fast_resume(lxb_html_tokenizer_t *tkz)
{
    if (tkz->state == lxb_html_tokenizer_state_data_before) {
        tkz->state = state_data;
    }
    else if (tkz->state == lxb_html_tokenizer_state_script_data_before
             || (tkz->state == lxb_html_tokenizer_state_rawtext_before && tkz->tmp_tag_id == LXB_TAG_STYLE))
    {
        tkz->state = state_raw;
    }
}
