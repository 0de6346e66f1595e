"""Read a notebook view as text, and make records that are too large to show."""

import re
from html.parser import HTMLParser

from turbohtml_lexbor import Literal, MicrodataItem, MicroformatItem, Problem, RdfaItem, StructuredData
from turbohtml_lexbor.schema import Entity

TAGS = set("div style span b ul li details summary table thead tbody tr th td br".split())
CONTROLS = "\x1b[2J\x07\x9b\x7f\u202e\u2028"


class View(HTMLParser):
    """A value's HTML view, checked on the way in to be well nested and made only of harmless parts."""

    def __init__(self, value):
        super().__init__()
        self.markup = value._repr_html_()
        self.stack, self.pieces, self.open, self.rows = [], [], [], []
        self.feed(self.markup.encode().decode())
        assert not self.stack
        self.text = " ".join("".join(self.pieces).split())

    def handle_starttag(self, tag, attrs):
        assert tag in TAGS
        assert set(dict(attrs)) <= {"class", "open", "title", "style"}
        assert re.fullmatch(r"(--th-keys:\d+ch)?", dict(attrs).get("style", ""))
        if tag == "details":
            self.open.append("open" in dict(attrs))
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append(len(self.pieces))
        if tag != "br":
            self.stack.append(tag)

    def handle_endtag(self, tag):
        assert self.stack.pop() == tag
        if tag in ("td", "th"):
            self.rows[-1][-1] = " ".join("".join(self.pieces[self.rows[-1][-1] :]).split())

    def handle_data(self, data):
        if self.stack[-1] == "style":
            assert not re.search(r"url\(|@import", data)
        else:
            self.pieces.append(data)


def nested(depth):
    item = MicrodataItem(None, None, {})
    for _ in range(depth):
        item = MicrodataItem("T", None, {"left": [item], "right": [item]})
    return item


def cyclic():
    entity = Entity(["Thing"])
    entity.properties["self"] = [entity, entity]
    return entity


HUGE = {
    "long text": lambda: Literal("<" * 5_000_000),
    "many values": lambda: MicrodataItem(None, None, {"a": ["x"] * 500_000}),
    "many properties": lambda: RdfaItem(["T"] * 10_000, None, {f"{n}" * 50: ["'" * 999] for n in range(10_000)}),
    "exponential": lambda: nested(500),
    "cycle": cyclic,
    "long integer": lambda: StructuredData([{"n": 10**10_000}]),
    "everything": lambda: StructuredData(
        [{"@type": ["\ud800" * 99] * 9, "\0" * 99: ["\ud800" * 999] * 999}] * 999,
        [nested(50)] * 999,
        {f"{n}": "&" * 999 for n in range(999)},
        [MicroformatItem(["h-x"], {"a": ["&" * 999] * 999})] * 999,
        [RdfaItem([], None, {"a": ["&" * 999] * 999})] * 999,
        {f"{n}": "&" * 999 for n in range(999)},
        [Problem("&" * 999, "&" * 999, False)] * 999,
    ),
}
