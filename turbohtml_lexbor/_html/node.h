/*
 * What we keep on lexbor's elements: their attributes as a compact array, and their source position.
 *
 * lexbor makes each attribute a node of 150 bytes or more, which is most of a parse's time and memory. Readers see
 * only the array, whichever of the two made the element. It is complete when the parse ends, and never changes.
 */
#ifndef TH_NODE_H
#define TH_NODE_H

#include "lexbor/dom/interfaces/node.h"

/* A tag's or an attribute's name. The usual ones are shared by all pages. */
typedef struct th_name {
    uint64_t spelling[2]; /* the first sixteen bytes as written, padded with zeros, as th_word reads them */
    size_t length;
    uintptr_t id;     /* a tag's id; for an attribute, the same for all spellings of the name */
    uint64_t bit;     /* one bit, chosen by the id */
    uint16_t flags;   /* that an attribute sets on its element */
    uint8_t code;     /* an attribute's Name in page.pxd, or TH_OTHER_NAME */
    uint8_t field;    /* where th_attrs notes the attribute */
    uint8_t prefix;   /* the length of `xlink:` and its like, in SVG and MathML */
    bool is_shared;
    const uint8_t *written;
    const uint8_t *text; /* as the DOM has it */
    struct th_name *in_svg; /* the name that this becomes there, once that is known */
} th_name;

enum { TH_OTHER_NAME = 255 };
enum { TH_NO_FIELD, TH_CLASS_FIELD, TH_ID_FIELD };

typedef struct {
    const th_name *name; /* NULL after the last */
    const uint8_t *value; /* NULL if none is written */
    size_t length;
} th_attr;

typedef struct {
    uint32_t numbers[4]; /* by field: which attribute that is, from 1, or 0 for none. TH_NO_FIELD's is never read. */
    th_attr all[];
} th_attrs;

/* Both are kept in fields for which lexbor's HTML parser has no use. Either can be NULL. */
#define th_attrs_of(element) ((const th_attrs *) (element)->event_target.events)
#define th_start_tag(element) ((const uint8_t *) (element)->prefix)

#endif
