"""Run the formats' collectors on a page, and make their results into records or JSON text."""

from ._base.json_text cimport append_value
from ._base.record cimport new_record
from ._base.span cimport Span
from ._base.url cimport checked_base_url
from ._base.value cimport Value, build
from ._base.work cimport Buffer, Work, Workspace, new_buffer, new_workspace, unmetered_workspace
from ._formats.json_ld.collect cimport REPAIRS, SETTLES_KEYS, append_blocks, decode_blocks, read_blocks
from ._formats.metas cimport collect_dublin_core, collect_opengraph, collect_repeats
from ._formats.microdata.items cimport collect_microdata
from ._formats.microformats.reader cimport collect_microformats, collect_rels
from ._formats.rdfa.html cimport collect_rdfa, collect_triples
from ._html.dom cimport effective_base
from ._html.page cimport Page
from ._html.parser cimport METAS, METAS_AND_JSON_LD, MICRODATA_METAS_AND_JSON_LD, WHOLE_PAGE, Wanted
from ._html.tree cimport Tree, prepare_page

from collections import namedtuple

from ._base.arguments import checked_errors, format_mask
from ._base.records import FORMATS, StructuredData

ctypedef Value* (*Collector)(Work* work, const Page* page, Span base_url) except NULL nogil

# How one field of StructuredData is read.
cdef struct FieldReader:
    Collector collect  # NULL for a field that `read_fields` fills in another way
    Wanted wanted  # how much of the page it needs

cdef enum:
    MOST_FIELDS = 16

cdef tuple FIELDS = StructuredData.__match_args__
cdef tuple EMPTY_VALUES = tuple([field.default_factory for field in StructuredData.__dataclass_fields__.values()])
cdef int FIELD_COUNT = len(FIELDS), FORMAT_COUNT = len(FORMATS)
cdef int JSON_LD = FIELDS.index("json_ld"), OPENGRAPH = FIELDS.index("opengraph")
cdef int DUBLIN_CORE = FIELDS.index("dublin_core"), PROBLEMS = FIELDS.index("problems")
cdef int REPEATS = FIELDS.index("repeats")

cdef FieldReader[MOST_FIELDS] READERS
READERS[JSON_LD] = FieldReader(NULL, METAS_AND_JSON_LD)
READERS[FIELDS.index("microdata")] = FieldReader(microdata_items, MICRODATA_METAS_AND_JSON_LD)
READERS[OPENGRAPH] = FieldReader(opengraph_values, METAS)
READERS[FIELDS.index("microformats")] = FieldReader(microformat_items, WHOLE_PAGE)
READERS[FIELDS.index("rdfa")] = FieldReader(rdfa_items, WHOLE_PAGE)
READERS[DUBLIN_CORE] = FieldReader(dublin_core_values, METAS)

EncodedData = namedtuple("EncodedData", FIELDS, module=__name__)
EncodedData.__doc__ = "The fields of `StructuredData`, each as JSON in bytes, or as its value if C cannot write it."


cdef Value* microdata_items(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, False, &base_url)
    return collect_microdata(work, page, base_url)


cdef Value* opengraph_values(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, False, &base_url)
    return collect_opengraph(work, page, base_url, False)


cdef Value* opengraph_pairs(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, False, &base_url)
    return collect_opengraph(work, page, base_url, True)


cdef Value* microformat_items(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, True, &base_url)
    return collect_microformats(work, page, base_url)


cdef Value* microformat_rels(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, True, &base_url)
    return collect_rels(work, page, base_url)


cdef Value* rdfa_items(Work* work, const Page* page, Span base_url) except NULL nogil:
    cdef Span base
    effective_base(work, page, base_url, False, &base)
    return collect_rdfa(work, page, base, base_url)


cdef Value* rdfa_triples(Work* work, const Page* page, Span base_url) except NULL nogil:
    cdef Span base
    effective_base(work, page, base_url, True, &base)
    return collect_triples(work, page, base, base_url)


cdef Value* dublin_core_values(Work* work, const Page* page, Span base_url) except NULL nogil:
    return collect_dublin_core(work, page)


cdef Collector collector_named(str name) except NULL:
    if name == "opengraph_tags":
        return opengraph_pairs
    if name == "rdfa_triples":
        return rdfa_triples
    if name == "rels":
        return microformat_rels
    return READERS[<int>FIELDS.index(name)].collect


def read(Tree tree not None, str name, base_url) -> Any:
    """Return the result of one collector. `base_url` defaults to the tree's."""
    cdef Collector collect = collector_named(name)
    if base_url is None:
        base_url = tree.base_url
    cdef Span base = checked_base_url(base_url)
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Value* found
    with nogil:
        found = collect(&space.work, &tree.page, base)
    return build(&space.work, found)


cdef int write_fields(Work* work, Work* scratch, const Buffer* blocks, Value** found, Buffer* texts) except -1 nogil:
    """Fill `texts` with each field's JSON. One that is left empty has to be built."""
    cdef int index, is_written
    for index in range(FIELD_COUNT):
        texts[index] = new_buffer()
        if index == JSON_LD:
            is_written = append_blocks(scratch, &texts[index], blocks)
        else:
            is_written = 0 if found[index] == NULL else append_value(work, scratch, &texts[index], found[index])
        if not is_written:
            texts[index].length = 0
    return 0


cdef list read_fields(page, base_url, formats, encoding, errors, limits, bint as_json):
    """Parse as much of the page as the formats need, and return the fields of its StructuredData in order."""
    cdef int index, mask = (1 << FORMAT_COUNT) - 1 if formats is None else format_mask(formats, FORMATS)
    cdef Wanted wanted = METAS
    for index in range(FORMAT_COUNT):
        if mask >> index & 1:
            wanted = min(wanted, READERS[index].wanted)
    if type(errors) is not str or errors != "repair":
        errors = checked_errors(errors)
    cdef Tree tree = prepare_page(page, base_url, encoding, limits, wanted)
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Workspace scratch = unmetered_workspace() if as_json else None  # what it holds is charged as output
    cdef Buffer blocks = new_buffer()
    cdef Value* found[MOST_FIELDS]
    cdef Buffer texts[MOST_FIELDS]
    cdef int block_options = (REPAIRS if errors == "repair" else 0) | (SETTLES_KEYS if as_json else 0)
    with nogil:
        tree.parse()
        if mask >> JSON_LD & 1:
            read_blocks(&space.work, &tree.page, tree.bounds.json_depth, block_options, &blocks)
        for index in range(FIELD_COUNT):
            found[index] = NULL
            if mask >> index & 1 and READERS[index].collect != NULL:
                found[index] = READERS[index].collect(&space.work, &tree.page, tree.base)
        found[REPEATS] = collect_repeats(&space.work, found[OPENGRAPH], found[DUBLIN_CORE])
        if as_json:
            write_fields(&space.work, &scratch.work, &blocks, found, texts)
    cdef list fields = [], problems = []
    for index in range(FIELD_COUNT):
        if as_json and texts[index].length:
            fields.append(texts[index].data[:texts[index].length])
        elif index == JSON_LD:
            fields.append(decode_blocks(&space.work, &tree.page, &blocks, tree.bounds.json_depth, errors, problems))
        elif index == PROBLEMS:
            fields.append(problems)
        else:
            fields.append(build(&space.work, found[index]) if found[index] != NULL else EMPTY_VALUES[index]())
    return fields


def structured_data(page, base_url, formats, encoding, errors, limits) -> StructuredData:
    """Do the work of `extract.structured_data`, with every argument given."""
    return new_record(StructuredData, read_fields(page, base_url, formats, encoding, errors, limits, False))


def encoded_data(page, base_url, formats, encoding, errors, limits) -> EncodedData:
    """Do the same for a writer of JSON, which is spared the Python objects and most of the time under the GIL."""
    return EncodedData._make(read_fields(page, base_url, formats, encoding, errors, limits, True))
