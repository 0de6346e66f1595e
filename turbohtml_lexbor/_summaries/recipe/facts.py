"""The times and the yield that a page shows after their labels."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..lexicon import phrases
from ..page import PageView, SourcedText
from ..visible import marks
from ..visible.phrases import Phrases

TOTAL_TIME, PREP_TIME, COOK_TIME, YIELD = 1, 2, 4, 8
_LABELS = Phrases({
    TOTAL_TIME: phrases("recipe.total_time"),
    PREP_TIME: phrases("recipe.prep_time"),
    COOK_TIME: phrases("recipe.cook_time"),
    YIELD: phrases("recipe.yield"),
})  # fmt: skip
_VALUE_LINE = 60  # bytes
_VALUE = re.compile(r"[\s:：]*(\d[^\n|·•;]*)")


def shown_facts(page: PageView, kind: int, *, is_declared: bool) -> Iterator[SourcedText]:
    """Yield what follows the first label of a kind, on its line or the next, up to any other label.

    Beside a declared recipe the labels are often teasers', so there they count only if they all agree.
    """
    values: dict[str, None] = {}
    for label in page.visible.find(_LABELS, marks.ELSEWHERE & ~marks.ASIDE | marks.LINK):
        is_label = label.kind == kind and not label.before(4).strip()[-1:].isdigit()  # unlike "4 servings"
        if is_label and (found := _VALUE.match(label.after(_VALUE_LINE, across=True))):
            text = " ".join(found[1].split())
            others = _LABELS.search(text) if kind != YIELD else []
            values[text[: others[0][1]].strip(" ,") if others else text] = None
            if not is_declared or len(values) > 1:
                break
    if len(values) == 1:
        yield next(iter(values)), "html"
