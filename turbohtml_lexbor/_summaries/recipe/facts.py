"""The times and the yield that a page shows after their labels."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..page import PageView, SourcedText
from ..visible import marks
from ..visible.phrases import Phrases

TOTAL_TIME, PREP_TIME, COOK_TIME, YIELD = 1, 2, 4, 8
_LABELS = Phrases({
    TOTAL_TIME: """total time, ready in, gesamtzeit, temps total, tiempo total, tempo total, tempo totale, totale tijd,
        total tid, całkowity czas, общее время""",
    PREP_TIME: """prep time, preparation time, vorbereitungszeit, arbeitszeit, temps de préparation,
        tiempo de preparación, tempo di preparazione, voorbereidingstijd""",
    COOK_TIME: """cook time, cooking time, bake time, baking time, kochzeit, backzeit, garzeit, temps de cuisson,
        tiempo de cocción, tempo di cottura, kooktijd""",
    YIELD: "serves, servings, yield, yields, portionen, portions, porciones, raciones, porzioni, porties, portioner",
})  # fmt: skip
_VALUE_LINE = 60  # bytes
_VALUE = re.compile(r"[\s:：]*(\d[^\n|·•;]*)")


def shown_facts(page: PageView, kind: int) -> Iterator[SourcedText]:
    """What follows the first label of a kind, on its line or the next, up to any other label."""
    for label in page.visible.find(_LABELS, marks.ELSEWHERE & ~marks.ASIDE | marks.LINK):
        is_after_value = label.before(4).strip()[-1:].isdigit()  # "4 servings"
        if label.kind == kind and not is_after_value and (found := _VALUE.match(label.after(_VALUE_LINE, across=True))):
            text = " ".join(found[1].split())
            others = _LABELS.search(text) if kind != YIELD else []
            yield text[: others[0][1]].strip(" ,") if others else text, "html"
            return
