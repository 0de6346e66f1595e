/* The byte searches, written once over whichever vector layer was included before. None reads at or past `end`. */

#define th_is_either(v, a, b) th_or(th_is((v), (a)), th_is((v), (b)))
#ifndef th_is_among
#define th_is_among(v, a, b, c, d) th_or(th_is_either((v), (a), (b)), th_is_either((v), (c), (d)))
#endif
#define th_folded(p) th_or(th_load(p), th_splat(0x20))

/*
 * The first `a`, `b`, carriage return or NUL, or `end`. The last two always need a closer look. As th_is_among requires,
 * no two different ones of the four may have the same low nibble.
 */
TH_INLINE const uint8_t *
find_stop(const uint8_t *p, const uint8_t *end, uint8_t a, uint8_t b)
{
    for (; TH_LIKELY(th_fits(p, end, TH_WIDTH)); p += TH_WIDTH) {
        th_vec block = th_load(p);
        th_bits mask = th_mask(th_is_among(block, a, b, '\r', 0));

        if (TH_LIKELY(mask)) {
            return p + th_lowest(mask);
        }
    }
    while (p < end && *p != a && *p != b && *p != '\r' && *p != 0) {
        p++;
    }
    return p;
}

/*
 * Where find_stop first stops in a value whose opening `"` is at `quote`, or else no later than `quote`. Starting at the
 * attribute's `name`, this need not wait for the search for the name's end, and `parse` gains 4%.
 */
TH_INLINE const uint8_t *
find_value_stop(const uint8_t *name, const uint8_t *quote, const uint8_t *end)
{
    if (TH_LIKELY(th_fits(name, end, TH_WIDTH))) {
        th_bits mask = th_mask(th_is_among(th_load(name), '"', '&', '\r', 0));

        if (mask & (mask - 1)) {
            return name + th_lowest(mask & (mask - 1));
        }
        if (TH_LIKELY(quote < name + TH_WIDTH)) {
            return find_stop(name + TH_WIDTH, end, '"', '&');
        }
    }
    return find_stop(quote + 1, end, '"', '&');
}

/* The first `/`, `=`, `>`, space or control character. The caller knows that a `>` lies ahead. */
TH_INLINE const uint8_t *
find_name_end(const uint8_t *p, const uint8_t *end)
{
    for (; TH_LIKELY(th_fits(p, end, TH_WIDTH)); p += TH_WIDTH) {
        th_vec block = th_load(p);
        th_bits mask = th_mask(th_or(th_at_most(block, ' '), th_is_among(block, '/', '=', '>', '>')));

        if (TH_LIKELY(mask)) {
            return p + th_lowest(mask);
        }
    }
    while (*p > ' ' && *p != '/' && *p != '=' && *p != '>') {
        p++;
    }
    return p;
}

/* In a script or style: the first `</`, `<!` or NUL, or carriage return if `cr` is that. Else `end`. */
TH_INLINE const uint8_t *
find_raw_stop(const uint8_t *p, const uint8_t *end, uint8_t cr)
{
    for (; end - p > TH_WIDTH; p += TH_WIDTH) {
        th_vec block = th_load(p), opener = th_and(th_is(block, '<'), th_is_either(th_load(p + 1), '/', '!'));
        th_bits mask = th_mask(th_or(opener, th_is_either(block, cr, 0)));

        if (mask) {
            return p + th_lowest(mask);
        }
    }
    while (p < end && *p != cr && *p != 0 && !(*p == '<' && end - p > 1 && (p[1] == '/' || p[1] == '!'))) {
        p++;
    }
    return p;
}

/*
 * False only if no word of a quoted value, from `p` to `closer`, starts as the root class of a microformat does:
 * h-, he, hf, hn, hp, hr, vc, ve, ad or ge. Leaving every class to the collector takes 9% longer for all formats.
 */
TH_INLINE bool
may_name_microformat(const uint8_t *p, const uint8_t *closer, const uint8_t *end)
{
    for (; end - p > TH_WIDTH; p += TH_WIDTH) {
        th_vec first = th_load(p), second = th_load(p + 1), e = th_is(second, 'e');
        th_vec after_h = th_or(th_or(th_is_either(second, '-', 'f'), th_is_either(second, 'n', 'p')),
                               th_or(th_is(second, 'r'), e));
        th_vec found = th_or(th_and(th_is(first, 'h'), after_h), th_and(th_is_either(first, 'v', 'g'), e));
        th_bits mask;

        found = th_or(found, th_or(th_and(th_is(first, 'v'), th_is(second, 'c')),
                                   th_and(th_is(first, 'a'), th_is(second, 'd'))));
        mask = th_mask(th_and(found, th_at_most(th_load(p - 1), '\''))); /* after a space or either quote */
        if (mask) {
            return p + th_lowest(mask) < closer;
        }
        if (closer - p <= TH_WIDTH) {
            return false;
        }
    }
    return true;
}

static const uint8_t *
find_non_ascii(const uint8_t *p, const uint8_t *end)
{
    for (; end - p >= TH_WIDTH; p += TH_WIDTH) {
        th_bits mask = th_mask(th_non_ascii(th_load(p)));

        if (mask) {
            return p + th_lowest(mask);
        }
    }
    while (p < end && *p < 0x80) {
        p++;
    }
    return p;
}

static const uint8_t *
find_last_head_tag(const uint8_t *start, const uint8_t *p, const uint8_t *end)
{
    while (p > start) {
        for (; p - start > TH_WIDTH && end - p >= 2; p -= TH_WIDTH) {
            const uint8_t *block = p - TH_WIDTH;
            th_vec first = th_folded(block + 1), second = th_folded(block + 2);
            th_vec meta = th_and(th_is(first, 'm'), th_is(second, 'e'));
            th_vec base = th_and(th_is(first, 'b'), th_is(second, 'a'));
            th_vec frameset = th_and(th_is(first, 'f'), th_is(second, 'r'));
            th_vec script = th_and(th_is(first, 's'), th_is(second, 'c'));

            if (th_mask(th_and(th_is(th_load(block), '<'), th_or(th_or(meta, base), th_or(frameset, script))))) {
                break;
            }
        }
        while (--p > start && *p != '<') {
        }
        if (*p == '<' && end - p > 2) {
            int pair = (p[1] | 0x20) << 8 | (p[2] | 0x20);

            if (pair == ('m' << 8 | 'e') || pair == ('b' << 8 | 'a') || pair == ('f' << 8 | 'r')
                || pair == ('s' << 8 | 'c'))
            {
                return p;
            }
        }
    }
    return NULL;
}

static const uint8_t *
find_itemscope(const uint8_t *p, const uint8_t *end)
{
    for (; end - p >= TH_WIDTH + 7; p += TH_WIDTH) {
        th_vec middle = th_and(th_is(th_folded(p + 3), 'm'), th_is(th_folded(p + 5), 'c'));
        th_bits mask = th_mask(th_and(middle, th_is(th_folded(p + 7), 'p')));

        if (mask) {
            return p + th_lowest(mask);
        }
    }
    while (p < end && (*p | 0x20) != 'i') {
        p++;
    }
    return p;
}

static size_t
copy_ascii(const uint8_t *units, size_t count, int unit_size, uint8_t *out)
{
    size_t done = 0;

    for (; count - done >= TH_WIDTH; done += TH_WIDTH) {
        th_vec bytes = unit_size == 1 ? th_load(units + done) : th_narrow(units + done * unit_size, unit_size);
        th_bits mask = th_mask(th_non_ascii(bytes));

        TH_PREFETCH(units + done * unit_size, 4096); /* as in skip_valid_utf8; it gains 3% from a str */
        th_store(out + done, bytes);
        if (mask) {
            return done + th_lowest(mask);
        }
    }
    return done;
}

/*
 * Keiser and Lemire's method: three table look-ups, on the nibbles of each byte and of the one before it, each give
 * the faults that are possible. A fault is real where all three agree.
 */
static size_t
skip_valid_utf8(const uint8_t *data, size_t start, size_t length)
{
    size_t at = start;
#ifdef th_look_up
    enum {
        SHORT = 1,      /* a lead with no continuation */
        LONG = 2,       /* a continuation after ASCII */
        OVERLONG3 = 4,  /* E0 80..9F */
        LARGE = 8,      /* F4 90..BF, or F5..FF 90..BF */
        SURROGATE = 16, /* ED A0..BF */
        OVERLONG2 = 32, /* C0, C1 */
        BAD80 = 64,     /* F0 or F5..FF, then 80..8F */
        TWO = 128,      /* two continuations: a fault unless a lead two or three bytes back asked for it */
        ANY = SHORT | LONG | TWO,
        BEYOND = ANY | LARGE | BAD80,
        CONTINUES = LONG | OVERLONG2 | TWO
    };
    static const uint8_t by_earlier_high[16] = {
        LONG, LONG, LONG, LONG, LONG, LONG, LONG, LONG, TWO, TWO, TWO, TWO,
        SHORT | OVERLONG2, SHORT, SHORT | OVERLONG3 | SURROGATE, SHORT | LARGE | BAD80,
    };
    static const uint8_t by_earlier_low[16] = {
        ANY | OVERLONG2 | OVERLONG3 | BAD80, ANY | OVERLONG2, ANY, ANY, ANY | LARGE, BEYOND, BEYOND, BEYOND,
        BEYOND, BEYOND, BEYOND, BEYOND, BEYOND, BEYOND | SURROGATE, BEYOND, BEYOND,
    };
    static const uint8_t by_high[16] = {
        SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT,
        CONTINUES | OVERLONG3 | BAD80, CONTINUES | OVERLONG3 | LARGE,
        CONTINUES | SURROGATE | LARGE, CONTINUES | SURROGATE | LARGE, SHORT, SHORT, SHORT, SHORT,
    };

    for (; length - at >= TH_WIDTH; at += TH_WIDTH) {
        th_vec block = th_load(data + at), back3 = th_load(data + at - 3), back1, faults, expected;

        TH_PREFETCH(data + at, 4096); /* this is the first pass over the page, which is seldom in the cache */
        if (!th_mask(th_non_ascii(th_or(block, back3)))) {
            continue;
        }
        back1 = th_load(data + at - 1);
        faults = th_and(th_and(th_look_up(by_earlier_high, th_high_nibbles(back1)),
                               th_look_up(by_earlier_low, th_and(back1, th_splat(15)))),
                        th_look_up(by_high, th_high_nibbles(block)));
        expected = th_or(th_excess(th_load(data + at - 2), 0xE0 - 0x80), th_excess(back3, 0xF0 - 0x80));
        if (th_differ(faults, th_and(expected, th_splat(TWO)))) {
            break;
        }
    }
#endif
    /* The last character checked may be unfinished, so it does not count. */
    while (at > start && (data[at - 1] & 0xC0) == 0x80) {
        at--;
    }
    return at > start ? at - 1 : start;
}
