/*
 * Tokenizer states that read a whole ordinary token in one step, installed through `tkz->state`. Each of the files
 * named after a vector layer compiles them, and defines TH_KERNELS as the name of the result.
 *
 * Why they are safe: each starts where lexbor is between tokens, and either reads exactly the token that lexbor
 * would, or reads nothing and hands the same position to lexbor's own state. Anything unusual takes the second way:
 * NUL, the end of input, doctypes, CDATA, malformed tags, `<!--<script>` escapes. All character references but
 * `&amp;` and `&quot;` are decoded by lexbor's states.
 *
 * What needs no decoding is not copied. The tree points into the input, which must outlive it, and those strings have
 * no terminator.
 */
#include "lexbor/html/tokenizer/state.h"
#include "lexbor/html/tokenizer/state_rawtext.h"
#include "lexbor/html/tokenizer/state_script.h"
#include "_html/fast/direct.h"
#include "_html/fast/names.h"
#include "_html/vector/scans.h"

static const uint8_t *
state_data(lxb_html_tokenizer_t *tkz, const uint8_t *p, const uint8_t *end);

TH_INLINE bool
is_letter(uint8_t c)
{
    return (unsigned) ((c | 0x20) - 'a') < 26;
}

TH_INLINE const uint8_t *
skip_spaces(const uint8_t *p)
{
    while (th_is_space(*p)) {
        p++;
    }
    return p;
}

/* Whether the `<` at `p` ends a run of text. */
TH_INLINE bool
opens_markup(const uint8_t *p)
{
    return is_letter(p[1]) | (p[1] == '/') | (p[1] == '!') | (p[1] == '?');
}

/* Append to the tokenizer's buffer, and leave room for a character more. */
TH_INLINE void
append(lxb_html_tokenizer_t *tkz, const uint8_t *p, size_t length)
{
    if ((size_t) (tkz->end - tkz->pos) < length + 64) {
        lxb_html_tokenizer_temp_realloc(tkz, length + 64);
    }
    memcpy(tkz->pos, p, length);
    tkz->pos += length;
}

/* Append the character reference whose `&` is at `p`, and return where it ends. A `>` lies ahead. */
TH_INLINE const uint8_t *
append_reference(lxb_html_tokenizer_t *tkz, const uint8_t *p, const uint8_t *end, bool in_attribute)
{
    if (TH_LIKELY(th_fits(p, end, 6))) { /* three in four references are these two, and `parse` gains 4% */
        bool is_quote = memcmp(p, "&quot;", 6) == 0;

        if (is_quote || memcmp(p, "&amp;", 5) == 0) {
            *tkz->pos++ = is_quote ? '"' : '&';
            return p + 5 + is_quote;
        }
    }
    *tkz->pos++ = '&';
    tkz->state_return = state_data;
    p = lxb_html_tokenizer_state_char_ref(tkz, p + 1, end);
    tkz->is_attribute = in_attribute;
    while (tkz->state != state_data) {
        th_keep_room(tkz);
        p = tkz->state(tkz, p, end);
    }
    return p;
}

/*
 * Read text, or a quoted value, from `run` up to `closer`, and return where that is. The result is in the input if
 * nothing in it needed decoding, and else in the tokenizer's buffer. `p` is where find_stop first stopped. Returns NULL
 * for what is left to lexbor.
 */
TH_RARE const uint8_t *
decode_until(th_fast *fast, const uint8_t *run, const uint8_t *p, uint8_t closer, th_text *text)
{
    lxb_html_tokenizer_t *tkz = fast->tree->tkz_ref;

    for (tkz->pos = tkz->start;;) {
        p = closer == '<' ? find_stop(p, fast->end, '<', '&') /* th_is_among is fast only with constants */
            : closer == '"' ? find_stop(p, fast->end, '"', '&') : find_stop(p, fast->end, '\'', '&');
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
        append(tkz, run, p - run);
        if (*p == '&') {
            run = p = append_reference(tkz, p, fast->end, closer != '<');
        }
        else if (*(run = ++p) != '\n') { /* of CRLF only the second is kept, so text that starts so is not copied */
            *tkz->pos++ = '\n';
        }
    }
    *text = (th_text) {run, p - run};
    if (tkz->pos != tkz->start) {
        append(tkz, run, p - run);
        *text = (th_text) {tkz->start, tkz->pos - tkz->start};
    }
    return p;
}

/* Read any value that follows an attribute's `=`, and return where it ends, or NULL. `p` is after the `=`. */
TH_RARE const uint8_t *
read_other_value(th_fast *fast, const uint8_t *p, th_attr *attr)
{
    th_text value;

    if (*(p = skip_spaces(p)) != '"' && *p != '\'') {
        for (value.data = p; *p != '>' && !th_is_space(*p); p++) {
            if (*p == '&' || *p == 0) {
                return NULL;
            }
        }
        attr->length = p - value.data;
        attr->value = attr->length ? value.data : NULL;
        return p;
    }
    if ((p = decode_until(fast, p + 1, p + 1, *p, &value)) == NULL) {
        return NULL;
    }
    attr->value = th_keep(fast, value);
    attr->length = value.length;
    return p + 1;
}

/* Take the value from `quote` to `stop` if that is its closing quote, and return where the attribute ends, or NULL. */
TH_INLINE const uint8_t *
take_plain_value(const th_fast *fast, const uint8_t *quote, const uint8_t *stop, th_attr *attr)
{
    if (!TH_LIKELY(stop > quote && stop < fast->last_gt && *stop == '"')) {
        return NULL;
    }
    attr->value = quote + 1;
    attr->length = stop - (quote + 1);
    return stop + 1;
}

/* Read what follows an attribute's name, from `written` to `p`, and return where the attribute ends, or NULL. */
TH_INLINE const uint8_t *
read_value(th_fast *fast, const uint8_t *written, const uint8_t *p, const uint8_t *end, th_attr *attr)
{
    if (TH_LIKELY(p[0] == '=' && p[1] == '"')) {
        const uint8_t *next = take_plain_value(fast, p + 1, find_value_stop(written, p + 1, end), attr);

        if (TH_LIKELY(next != NULL)) {
            return next;
        }
    }
    else if (*(p = skip_spaces(p)) != '=') {
        attr->value = NULL;
        attr->length = 0;
        return p;
    }
    return read_other_value(fast, p + 1, attr);
}

/* Read from the end of a tag's name to its `>`, and return where that is, or NULL. */
TH_INLINE const uint8_t *
read_attributes(th_fast *fast, const uint8_t *p, const uint8_t *end, th_tag *tag, bool *is_unusual)
{
    th_attrs *attrs = th_room(&fast->attrs, th_attrs_size(TH_MOST_ATTRIBUTES));
    uint64_t seen = 0;
    size_t count = 0;

    memset(attrs->numbers, 0, sizeof(attrs->numbers));
    do {
        const uint8_t *written = p + 1, *next;
        th_attr *attr = &attrs->all[count];
        const th_name *name;

        if (count == TH_MOST_ATTRIBUTES) {
            return NULL;
        }
        /* Only a class that is written in the usual way is sifted. Any other has the flag from its name. */
        if (th_fits(p, end, 8) && th_word(p) == th_word(" class=\"")
            && TH_LIKELY(next = take_plain_value(fast, p + 7, find_stop(p + 8, end, '"', '&'), attr)))
        {
            name = &th_class_name;
            tag->flags |= may_name_microformat(p + 8, next - 1, end) ? TH_MAY_BE_MICROFORMAT : 0;
        }
        else {
            if (!TH_LIKELY(*p == ' ' && (p = find_name_end(written, end)) != written)) {
                for (; *p == '/' || th_is_space(*p); p++) {
                    tag->type |= p[0] == '/' && p[1] == '>' ? LXB_HTML_TOKEN_TYPE_CLOSE_SELF : 0;
                }
                if (*p == '>') {
                    break;
                }
                written = p;
                if ((p = find_name_end(p, end)) == written) {
                    return NULL;
                }
            }
            name = th_find_name(fast, written, p - written, end, false);
            if ((next = read_value(fast, written, p, end, attr)) == NULL) {
                return NULL;
            }
        }
        if (!TH_LIKELY((seen & name->bit) == 0)) {
            for (size_t i = 0; i < count; i++) {
                *is_unusual |= attrs->all[i].name->id == name->id;
            }
        }
        seen |= name->bit;
        tag->flags |= name->flags;
        th_enter_attribute(attrs, count++, name);
        p = next;
    } while (*p != '>');
    if (count) {
        attrs->all[count].name = NULL;
        tag->attrs = th_take(&fast->attrs, th_attrs_size(count));
        *is_unusual |= count > fast->most_attributes;
    }
    return p;
}

/* Give a token straight to the builder, which has no need of what lexbor is charged for. */
TH_INLINE void
build(th_fast *fast, lxb_html_token_t *token)
{
    fast->builder(fast->tree, token, &fast->builder_memory);
}

/* Charge for a token, and tell whether it can pass no limit, so that parser.pyx need not see it. */
TH_INLINE bool
is_within_limits(th_fast *fast, size_t cost)
{
    fast->work += cost;
    return fast->work < fast->next_check && fast->open.length + 3 < fast->most_depth; /* a builder may add three */
}

TH_RARE void
take_other_text(th_fast *fast, th_text text, bool is_comment)
{
    lxb_tag_id_t kind = is_comment ? LXB_TAG__EM_COMMENT : LXB_TAG__TEXT;

    if (fast->builder != NULL && is_within_limits(fast, 1)) {
        build(fast, &(lxb_html_token_t) {.text_start = text.data, .text_end = text.data + text.length, .tag_id = kind});
    }
    else {
        th_hand_over_text(fast, kind, text);
    }
}

TH_INLINE void
take_text(th_fast *fast, th_text text, bool is_comment, bool is_in_page)
{
    if (!TH_LIKELY(th_direct_text(fast, text, is_comment, is_in_page))) {
        take_other_text(fast, text, is_comment);
    }
}

TH_RARE void
take_other_tag(th_fast *fast, const th_tag *tag, bool is_unusual)
{
    bool is_end = tag->type & LXB_HTML_TOKEN_TYPE_CLOSE;

    if (is_unusual || !is_within_limits(fast, 1)) {
        th_hand_over_tag(fast, tag, is_unusual);
    }
    else if (fast->builder != NULL) {
        fast->made = NULL;
        build(fast, &(lxb_html_token_t) {.tag_id = tag->id, .type = tag->type});
        if (!is_end && fast->made != NULL && fast->made->local_name == tag->id) {
            th_apply_tag(fast->made, tag, 0);
        }
        if (fast->tree->tkz_ref->state != state_data) {
            th_resume(fast);
        }
    }
    else if (!(is_end ? th_direct_other_end(fast, tag->id) : th_direct_other_start(fast, tag))) {
        th_hand_over_tag(fast, tag, false);
    }
}

TH_INLINE void
take_tag(th_fast *fast, th_tag tag, bool is_end, bool is_unusual)
{
    if (TH_LIKELY(!is_unusual && is_within_limits(fast, 0)
                  && (is_end ? th_direct_end(fast, tag.id) : th_direct_start(fast, &tag))))
    {
        fast->work += fast->open.length; /* as for lexbor, which may search them */
    }
    else {
        take_other_tag(fast, &(th_tag) {tag.start, tag.id, tag.type, tag.attrs, tag.flags}, is_unusual);
    }
}

/* Read a tag's name, and return where it ends, or NULL. A `>` lies ahead. */
TH_INLINE const uint8_t *
read_tag_name(th_fast *fast, const uint8_t *written, const uint8_t *end, lxb_tag_id_t *id)
{
    const uint8_t *p;

    /* Letters have the bit 0x40, and what ends a name has not. This answers sooner than a vector: `parse` gains 4%. */
    if (TH_LIKELY(th_fits(written, end, 8))) {
        uint64_t word = th_word(written), others = ~word & 0x4040404040404040ULL;

        if (TH_LIKELY(others)) {
            uint64_t spelling = word & (others ^ (others - 1)) >> 7;
            const th_name *name = fast->tag_cache[th_slot_of(spelling, 0)];

            p = written + th_lowest_bit(others) / 8;
            if (TH_LIKELY((*p == '>') | (*p == ' ')) && TH_LIKELY(name->spelling[0] == spelling)) {
                *id = name->id;
                return p;
            }
        }
    }
    p = find_name_end(written, end);
    if (*p != '>' && *p != '/' && !th_is_space(*p)) {
        return NULL;
    }
    *id = th_find_name(fast, written, p - written, end, true)->id;
    return p;
}

/* Take the tag whose `<` is at `p`, and return where it ends, or NULL. A `>` lies ahead. */
TH_INLINE const uint8_t *
read_tag(th_fast *fast, const uint8_t *p, const uint8_t *end, bool is_end)
{
    th_tag tag = {.start = p, .type = is_end ? LXB_HTML_TOKEN_TYPE_CLOSE : LXB_HTML_TOKEN_TYPE_OPEN};
    bool is_unusual = false;

    if ((p = read_tag_name(fast, p + 1 + is_end, end, &tag.id)) == NULL) {
        return NULL;
    }
    if (is_end) {
        p = *p == '>' || *(p = skip_spaces(p)) == '>' ? p : NULL;
    }
    else if (*p != '>') {
        p = read_attributes(fast, p, end, &tag, &is_unusual);
    }
    if (p == NULL) {
        return NULL;
    }
    take_tag(fast, tag, is_end, is_unusual);
    return p + 1;
}

/* Take the comment whose text starts at `p`, and return where it ends, or NULL. It gains 3% over lexbor's states. */
TH_RARE const uint8_t *
read_comment(th_fast *fast, const uint8_t *p, const uint8_t *end)
{
    const uint8_t *text = p;

    for (;; p++) {
        p = find_stop(p, end, '>', '>');
        if (p == end || *p != '>' || p - text < 2 || p[-1] == '!') {
            return NULL;
        }
        if (p[-1] == '-' && p[-2] == '-') {
            take_text(fast, (th_text) {text, p - 2 - text}, true, true);
            return p + 1;
        }
    }
}

/* Take the text that starts at `run`, and return where it ends, or NULL. find_stop first stopped at `p`. */
TH_RARE const uint8_t *
read_other_text(th_fast *fast, const uint8_t *run, const uint8_t *p)
{
    th_text text;

    p = decode_until(fast, run, p, '<', &text);
    if (p == NULL || (p[1] == '/' && !is_letter(p[2]))) { /* lexbor's text runs on through `</>` */
        return NULL;
    }
    take_text(fast, text, false, false);
    return p;
}

/* Take the one token that starts at `p`, and return where it ends, or NULL. A `>` lies ahead. */
TH_INLINE const uint8_t *
read_token(th_fast *fast, const uint8_t *p, const uint8_t *end)
{
    const uint8_t *stop;

    if (*p == '<') {
        if (p[1] == '/') {
            return is_letter(p[2]) ? read_tag(fast, p, end, true) : NULL;
        }
        if (TH_LIKELY(is_letter(p[1]))) {
            return read_tag(fast, p, end, false);
        }
        if (opens_markup(p)) {
            return p[1] == '!' && p[2] == '-' && p[3] == '-' ? read_comment(fast, p + 4, end) : NULL;
        }
    }
    stop = find_stop(p, end, '<', '&');
    if (!TH_LIKELY(stop < fast->last_gt && *stop == '<' && is_letter(stop[1 + (stop[1] == '/')]))) {
        return read_other_text(fast, p, stop);
    }
    take_text(fast, (th_text) {p, stop - p}, false, true);
    return stop;
}

/* In SVG, a script's text comes in ordinary tokens. */
TH_RARE bool
is_in_script(const th_fast *fast)
{
    for (size_t i = 0; i < fast->open.length; i++) {
        const lxb_dom_node_t *element = fast->open.list[i];

        if (element->local_name == LXB_TAG_SCRIPT && element->ns != LXB_NS_HTML) {
            return true;
        }
    }
    return false;
}

static const uint8_t *
state_data(lxb_html_tokenizer_t *tkz, const uint8_t *p, const uint8_t *end)
{
    th_fast *fast = tkz->callback_token_ctx;
    const uint8_t *last_gt = tkz->is_eof ? p : fast->last_gt, *next;

    while (p < last_gt) {
        if (!TH_LIKELY(p < fast->stop)) {
            if (!is_in_script(fast)) {
                return end;
            }
            fast->stop = end;
        }
        if ((next = read_token(fast, p, end)) == NULL) {
            break;
        }
        p = next;
        if (!TH_LIKELY(tkz->state == state_data)) {
            tkz->pos = tkz->start;
            return p;
        }
    }
    tkz->pos = tkz->start;
    tkz->state = lxb_html_tokenizer_state_data_before;
    return p;
}

TH_INLINE bool
starts_tag_named(const uint8_t *p, const uint8_t *end, const char *name, size_t length)
{
    if ((size_t) (end - p) <= length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if ((p[i] | 0x20) != name[i]) {
            return false;
        }
    }
    return p[length] == '>' || p[length] == '/' || th_is_space(p[length]);
}

/* Where the end tag of the open script or style starts, or NULL. Sets `has_cr` if a carriage return comes first. */
static const uint8_t *
find_raw_end(const uint8_t *p, const uint8_t *end, bool is_script, bool *has_cr)
{
    const uint8_t *escape = NULL;

    for (;; p++) {
        p = find_raw_stop(p, end, *has_cr ? 0 : '\r');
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

static const uint8_t *
state_raw(lxb_html_tokenizer_t *tkz, const uint8_t *p, const uint8_t *end)
{
    th_fast *fast = tkz->callback_token_ctx;
    bool is_script = tkz->tmp_tag_id == LXB_TAG_SCRIPT, has_cr = false;
    const uint8_t *closer = tkz->is_eof ? NULL : find_raw_end(p, end, is_script, &has_cr), *cr;

    if (closer == NULL) {
        tkz->state = is_script ? lxb_html_tokenizer_state_script_data_before : lxb_html_tokenizer_state_rawtext_before;
        return p;
    }
    tkz->state = state_data;
    if (has_cr) { /* leaving these to lexbor costs up to 3% over all pages */
        for (tkz->pos = tkz->start; (cr = memchr(p, '\r', closer - p)) != NULL; p = cr + 1) {
            append(tkz, p, cr - p);
            *tkz->pos = '\n';
            tkz->pos += cr[1] != '\n';
        }
        append(tkz, p, closer - p);
        take_text(fast, (th_text) {tkz->start, tkz->pos - tkz->start}, false, false);
    }
    else if (p < closer) {
        take_text(fast, (th_text) {p, closer - p}, false, true);
    }
    return closer;
}

const th_kernels TH_KERNELS = {
    state_data, state_raw, find_non_ascii, find_last_head_tag, find_itemscope, copy_ascii, skip_valid_utf8,
};
