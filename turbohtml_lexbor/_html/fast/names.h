/* From a name as written to its th_name, through the page's cache. See names.c. */
#ifndef TH_NAMES_H
#define TH_NAMES_H

#include "_html/fast/fast.h"

/* The codes of the two attributes that have a field of their own in th_attrs. */
enum { TH_CLASS = 253, TH_ID = 254 };

/* The flag for an element whose class may name a microformat. page.pxd has the others. */
enum { TH_MAY_BE_MICROFORMAT = 512 };

extern th_name th_class_name; /* `class`, without that flag */

/* What a name counts for in `look_ups`. lexbor compares it bytewise with each name of its chain. */
#define th_look_up_cost(length) (1 + (length) / 8)

/* The multiplier gives each shared attribute, and most common tags, a slot of its own. Any other is only slower. */
TH_INLINE size_t
th_slot_of(uint64_t first, uint64_t second)
{
    return ((first + second) * 0x1C3D0FC146D47075ULL >> 55) % TH_NAME_SLOTS;
}

/* `written` is not empty, and lasts as long as the tree. */
TH_INLINE const th_name *
th_find_name(th_fast *fast, const uint8_t *written, size_t length, const uint8_t *end, bool is_tag)
{
    static const uint8_t keep[32] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};

    if (TH_LIKELY(length < 16 && th_fits(written, end, 16))) { /* no name has a NUL, so its spelling tells its length */
        uint64_t first = th_word(written) & th_word(keep + 16 - length);
        uint64_t second = th_word(written + 8) & th_word(keep + 24 - length);
        const th_name *name = (is_tag ? fast->tag_cache : fast->attribute_cache)[th_slot_of(first, second)];

        if (TH_LIKELY(name->spelling[0] == first && name->spelling[1] == second)) {
            return name;
        }
    }
    return th_find_other_name(fast, written, length, is_tag);
}

/* Enter an attribute at an index of a new array. */
TH_INLINE void
th_enter_attribute(th_attrs *attrs, size_t index, const th_name *name)
{
    attrs->all[index].name = name;
    attrs->numbers[name->field] = (uint32_t) index + 1;
}

#define th_attrs_size(count) (sizeof(th_attrs) + (count) * sizeof(th_attr) + sizeof(void *))

#endif
