from collections.abc import Iterable, Mapping

from ._base.aliases import Errors
from ._base.limits import Limits
from ._base.records import Graph
from ._html.inputs import PageInput

GRAPH_FORMATS: tuple[str, ...]

def page_graph(
    page: PageInput,
    base_url: str | None = None,
    *,
    formats: Iterable[str] | None = None,
    contexts: Mapping[str, object] | None = None,
    errors: Errors = "repair",
    unify_schema_org: bool = False,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> Graph: ...
def page_nquads(
    page: PageInput,
    base_url: str | None = None,
    *,
    graph_name: str | None = None,
    blank_prefix: str = "b",
    formats: Iterable[str] | None = None,
    errors: Errors = "repair",
    unify_schema_org: bool = False,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> bytes: ...
