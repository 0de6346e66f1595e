/* From a name as written to its th_name, through the page's cache. See names.c. */
#ifndef TH_NAMES_H
#define TH_NAMES_H

#include "_html/fast/fast.h"

/* Two attributes have a field of their own in th_attrs, and these codes. */
enum { TH_CLASS = 253, TH_ID = 254 };

/* The flag for an element whose class may name a microformat. page.pxd has the others. */
enum { TH_MAY_BE_MICROFORMAT = 512 };

/* What a name counts for in `look_ups`. lexbor compares it bytewise with each name of its chain. */
#define th_look_up_cost(length) (1 + (length) / 8)

TH_INLINE void
th_spell(uint64_t spelling[2], const uint8_t *written, size_t length, const uint8_t *end)
{
    static const uint8_t keep[32] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    size_t kept = length < 16 ? length : 16;
    uint64_t words[2], mask[2];

    if (TH_LIKELY(end - written >= 16)) {
        memcpy(words, written, 16);
        memcpy(mask, keep + 16 - kept, 16);
        spelling[0] = words[0] & mask[0];
        spelling[1] = words[1] & mask[1];
    }
    else {
        uint64_t padded[2] = {0, 0};

        memcpy(padded, written, kept);
        spelling[0] = padded[0];
        spelling[1] = padded[1];
    }
}

/* The multiplier gives each shared attribute, and each common tag, a slot of its own. Any other is only slower. */
TH_INLINE size_t
th_slot_of(const uint64_t spelling[2], size_t length)
{
    return ((spelling[0] + 3 * spelling[1] + length) * 0x3A9BC3DB34890F59ULL >> 55) % TH_NAME_SLOTS;
}

TH_INLINE bool
th_is_spelled(const th_name *name, const uint64_t spelling[2], const uint8_t *written, size_t length)
{
    return ((name->spelling[0] ^ spelling[0]) | (name->spelling[1] ^ spelling[1]) | (name->length ^ length)) == 0
           && (TH_LIKELY(length <= 16) || memcmp(name->written + 16, written + 16, length - 16) == 0);
}

/* `written` is not empty, and lasts as long as the tree. */
TH_INLINE const th_name *
th_find_name(th_fast *fast, const uint8_t *written, size_t length, const uint8_t *end, bool is_tag)
{
    uint64_t spelling[2];
    th_name **slot;

    th_spell(spelling, written, length, end);
    slot = (is_tag ? fast->tag_cache : fast->attribute_cache) + th_slot_of(spelling, length);
    if (TH_LIKELY(th_is_spelled(*slot, spelling, written, length))) {
        return *slot;
    }
    return th_learn_name(fast, slot, &(th_name) {{spelling[0], spelling[1]}, length, .written = written}, is_tag);
}

/* Enter an attribute at an index of a new array. */
TH_INLINE void
th_enter_attribute(th_attrs *attrs, size_t index, const th_name *name)
{
    attrs->all[index].name = name;
    attrs->class_number = name->code == TH_CLASS ? (uint32_t) index + 1 : attrs->class_number;
    attrs->id_number = name->code == TH_ID ? (uint32_t) index + 1 : attrs->id_number;
}

#define th_attrs_size(count) (sizeof(th_attrs) + (count) * sizeof(th_attr) + sizeof(void *))

#endif
