# lexbor's tree, as plain structs. Any module may read these fields. Its functions are declared where they are
# linked: in parser.pyx, encoding.pyx and selectors.pyx.

from libc.stdint cimport uintptr_t

from .._base.span cimport byte

cdef extern from "lexbor/dom/dom.h":
    pass

cdef extern from "lexbor/html/html.h" nogil:
    ctypedef struct lexbor_str_t:
        byte* data
        size_t length

    ctypedef struct Node "lxb_dom_node_t":
        uintptr_t local_name
        uintptr_t ns
        Node* next
        Node* prev
        Node* parent
        Node* first_child
        Node* last_child
        void* user
        int type

    ctypedef struct lxb_dom_character_data_t:
        lexbor_str_t data

    ctypedef struct lxb_dom_processing_instruction_t:
        lexbor_str_t target

    ctypedef struct lxb_html_template_element_t:
        void* content

    ctypedef struct lxb_dom_attr_data_t:
        uintptr_t attr_id

    ctypedef struct TokenAttr "lxb_html_token_attr_t":
        const lxb_dom_attr_data_t* name
        byte* value
        size_t value_size
        TokenAttr* next

    ctypedef struct Token "lxb_html_token_t":
        const byte* begin
        const byte* text_start
        const byte* text_end
        TokenAttr* attr_first
        size_t null_count
        uintptr_t tag_id
        int type

    enum:
        LXB_HTML_TOKEN_TYPE_CLOSE, LXB_HTML_TOKEN_TYPE_CLOSE_SELF

    enum:
        LXB_DOM_NODE_TYPE_ELEMENT, LXB_DOM_NODE_TYPE_TEXT, LXB_DOM_NODE_TYPE_COMMENT
        LXB_DOM_NODE_TYPE_PROCESSING_INSTRUCTION

    enum:
        LXB_NS_HTML, LXB_NS_SVG, LXB_NS_MATH

    enum:
        LXB_DOM_ATTR_XMLNS

    enum:
        LXB_TAG__TEXT, LXB_TAG__EM_COMMENT, LXB_TAG__BEGIN, LXB_TAG__LAST_ENTRY
        LXB_TAG_A, LXB_TAG_ABBR, LXB_TAG_AREA, LXB_TAG_AUDIO, LXB_TAG_BASE, LXB_TAG_BASEFONT, LXB_TAG_BGSOUND
        LXB_TAG_BODY, LXB_TAG_BR, LXB_TAG_COL, LXB_TAG_DATA, LXB_TAG_DEL, LXB_TAG_EMBED, LXB_TAG_FRAME
        LXB_TAG_FRAMESET, LXB_TAG_H1, LXB_TAG_HEAD, LXB_TAG_HR, LXB_TAG_HTML, LXB_TAG_IFRAME, LXB_TAG_IMG, LXB_TAG_INPUT
        LXB_TAG_INS, LXB_TAG_KEYGEN, LXB_TAG_LINK, LXB_TAG_META, LXB_TAG_METER, LXB_TAG_NOEMBED, LXB_TAG_NOFRAMES
        LXB_TAG_OBJECT, LXB_TAG_P, LXB_TAG_PARAM, LXB_TAG_PLAINTEXT, LXB_TAG_PRE, LXB_TAG_SCRIPT, LXB_TAG_SOURCE
        LXB_TAG_STYLE, LXB_TAG_TEMPLATE, LXB_TAG_TEXTAREA, LXB_TAG_TIME, LXB_TAG_TITLE, LXB_TAG_TRACK
        LXB_TAG_VIDEO, LXB_TAG_WBR, LXB_TAG_XMP

# Our own form of attributes. page.pxd has the readers.
cdef extern from "_html/node.h" nogil:
    ctypedef struct th_name:
        const byte* text
        size_t length
        unsigned char code
        unsigned char prefix

    ctypedef struct Attr "th_attr":
        const th_name* name
        const byte* value
        size_t length

    ctypedef struct th_attrs:
        unsigned int class_number "numbers[TH_CLASS_FIELD]"
        unsigned int id_number "numbers[TH_ID_FIELD]"
        Attr[1] all

    const th_attrs* th_attrs_of(const Node* element)
    const byte* th_start_tag(const Node* element)
