"""What a shop shows besides the price: codes, the brand, the condition and the stock."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..._values.patterns import pattern
from ..._values.text import folded
from .._page import Found, outermost
from .._visible import marks
from .._visible.outline import Box, Spot
from . import markup, wording
from .shop import LONGEST_LABEL, LONGEST_NAME, UNRELATED, Shop

# After a label: its punctuation, and the rest of the line or else the next line.
_VALUE = pattern(r"[.)]?([ \x1f\n]*[:：#=][ \x1f\n:#]*|[\x1f\n]|[ ])[ \x1f\n]*([^\n]*)")
_CODE = pattern(
    r"(?a)(?=[\w./-]*\d|[A-Z-]{4}|[A-Z]+ \d[A-Z\d./ -]*$)"  # it has a digit, or is in capitals
    r"\w(?:[\w./-]*\w)?(?:(?: [A-Z\d][A-Z\d./-]*)+$)?"
)
_ADDRESS_WORD = pattern(r"[A-Za-z]*\d[A-Za-z\d]*")
_NUMBER = pattern(r"\d+")
_SHORTEST_ID = 4  # characters. A shorter one would turn up in an address by chance.
_SHORTEST_UNNAMED_ID = 6  # digits, where nothing but the address says that a number is an id
_LONGEST_BRAND = 50  # bytes
_BRAND_PATH = pattern(r"(?i)(?:brands?|marken?|marques?|marcas?|merk|manufacturers?|hersteller|vendors?)[/=?]")
_NEARBY = 3  # levels from the heading
_STOCK = sum(wording.STOCK_STATES)


def labelled(shop: Shop, kinds: int) -> Iterator[tuple[str, Spot]]:
    """The text after each label of these kinds, as in "Brand: Acme" or in a table's row."""
    for spot in shop.phrases(kinds):
        if found := _VALUE.match(spot.after(2 * LONGEST_LABEL, True)):
            has_colon = bool(found[1].strip())
            is_apart = spot.starts_line and (found[1] != " " or spot.box.end <= spot.end + 1)
            is_apart = is_apart and not _heads_column(spot.box)
            is_label = has_colon or is_apart or spot.kind & (wording.SKU | wording.GTIN)
            if is_label and found[2] and (has_colon or not spot.box.within & marks.LINK):
                yield from [(found[2], spot)] if shop.is_own(spot.box, spot.start) else ()


def _heads_column(label: Box) -> bool:
    beside = label.next if label.tag == "th" else None
    return beside is not None and beside.tag == "th"


def codes(shop: Shop, kind: int) -> dict[str, int]:
    """The codes that have a label of one kind, each with its least distance from the heading."""
    found: dict[str, int] = {}
    for text, spot in labelled(shop, kind):
        if (code := _CODE.match(text)) and len(code[0]) > 2:
            if kind == wording.CODE and not (spot.starts_line and _NUMBER.search(code[0])):
                continue  # "Use code: SUMMER20"
            found[code[0]] = min(spot.box.distance, found.get(code[0], spot.box.distance))
    return found


def _only(found: dict[str, int], known: Iterable[str] = ()) -> Iterator[Found]:
    """The one code that is known otherwise too, or else the one that is nearer to the heading than all others."""
    nearest = min(found.values(), default=0)
    for chosen in (found.keys() & known, [code for code, distance in found.items() if distance == nearest]):
        if len(chosen) == 1:
            yield next(iter(chosen)), "html"
            return


def _address_words(shop: Shop) -> set[str]:
    addresses = " ".join(path + query for _, path, query in shop.page.addresses)
    return {
        word for word in (*_ADDRESS_WORD.findall(addresses), *_NUMBER.findall(addresses)) if len(word) >= _SHORTEST_ID
    }


def labelled_sku(shop: Shop) -> Iterator[Found]:
    yield from _only(codes(shop, wording.SKU), _address_words(shop))


def shown_sku(shop: Shop) -> Iterator[Found]:
    """A code that is labelled or classed as the product's, or an id that both the page and its address have."""
    in_address = _address_words(shop)
    yield from _only(codes(shop, wording.SKU), in_address)
    classed: dict[str, int] = {}
    for box in reversed(shop.visible.boxes(markup.SKU, UNRELATED, longest=LONGEST_LABEL // 2)):
        if (
            box.size > 2
            and (code := _CODE.fullmatch(box.text.rpartition(":")[2].strip()))
            and shop.is_own(box, box.start)
        ):
            classed[code[0]] = min(box.distance, classed.get(code[0], box.distance))
    yield from _only(classed, in_address)
    for box in shop.visible.boxes(markup.ID_NAME | markup.ID_ATTRIBUTE) if in_address else ():
        for name in (*markup.ID_ATTRIBUTES, "value") if box.marks & markup.ID_ATTRIBUTE else ("value",):
            if (value := box.get(name)) in in_address:
                yield value or "", "html"
    yield from _only(codes(shop, wording.CODE), in_address)
    # Whatever the language, a long number of the address that stands after a colon is the page's id.
    numbers = {word for word in in_address if word.isdigit() and len(word) >= _SHORTEST_UNNAMED_ID}
    for spot in shop.visible.numbers(UNRELATED) if numbers else ():
        is_in_address = spot.end - spot.start >= _SHORTEST_UNNAMED_ID and spot.text in numbers
        if is_in_address and spot.before(8, True).rstrip().endswith((":", "：", "#", ".")):
            yield spot.text, "html"


def is_shown(shop: Shop, code: str) -> bool:
    return code in shop.visible.text(0, shop.visible.size)


def shown_code(shop: Shop, kind: int) -> Iterator[Found]:
    yield from _only(codes(shop, kind))


def _piece(text: str) -> str:
    """A value up to where the next label or remark on its line starts."""
    for mark in ("\x1f", " | ", " · ", " • ", "; "):
        text = text.partition(mark)[0]
    return text.strip()


def shown_brand(shop: Shop, name: str | None) -> Iterator[Found]:
    """A brand that is labelled, or that the markup calls one and that is by the heading or in the product's name."""
    in_name = folded((name or "")[:LONGEST_NAME])
    for kind in (wording.BRAND, wording.MAKER):
        for text, spot in sorted(labelled(shop, kind), key=lambda pair: pair[1].box.distance):
            text = _piece(text)
            is_listed = spot.box.within & (marks.ASIDE | marks.FOOTER | marks.HEADING | marks.FORM)
            is_filter = is_listed and spot.ends_line and folded(text) not in in_name
            if _may_be_brand(text) and not is_filter and len(spot.before(LONGEST_LABEL)) < LONGEST_LABEL // 2:
                yield text, "html"
    for box in shop.visible.boxes(markup.BRAND, UNRELATED | marks.FOOTER | marks.LOGO, longest=_LONGEST_BRAND):
        text = box.text or next(filter(None, (image.get("alt") for image in [box, *box.boxes(marks.IMAGE)])), "")
        if _may_be_brand(text) and shop.is_own(box, box.start):
            is_by_heading = shop.heading is not None and abs(box.start - shop.heading.start) < 2 * LONGEST_LABEL
            if folded(text) in in_name or (is_by_heading and box.size and box.distance <= 2):
                yield text, "html"
    if shop.heading and in_name:
        start, end = shop.heading.start - 4 * LONGEST_LABEL, shop.heading.end + 4 * LONGEST_LABEL
        for box in shop.visible.boxes(marks.LINK, 0, start, end, _LONGEST_BRAND):
            if _BRAND_PATH.search(box.get("href") or "") and _may_be_brand(box.text) and folded(box.text) in in_name:
                yield box.text, "html"


def _may_be_brand(text: str) -> bool:
    is_label = any(start == 0 and end == len(text) for _, start, end in wording.PHRASES.search(text))
    is_short = len(text.encode()) <= _LONGEST_BRAND and len(text.split()) <= 5
    return is_short and any(map(str.isalpha, text)) and not is_label and not text.endswith((":", "：", "?"))


def shown_condition(shop: Shop) -> Iterator[Found]:
    return ((_piece(text), "html") for text, _ in labelled(shop, wording.CONDITION))


def shown_availability(shop: Shop) -> Iterator[Found]:
    """What the page says of the stock by its heading or its buy button; else, with a button that works, in stock."""
    buttons = [button for button in shop.buy_buttons if not button.within & marks.HIDDEN]
    can_buy = any(not (button.within | button.holds) & markup.DISABLED for button in buttons)
    reach = max(_NEARBY, buttons[0].distance if buttons else 0)
    stated: list[tuple[int, str]] = []
    for spot in shop.phrases(_STOCK):
        box = spot.box
        is_near = box.distance <= reach and not (shop.heading and shop.heading.contains(box))
        is_seen = not box.within & (marks.HIDDEN | marks.FOOTER)
        if is_near and is_seen and _is_statement(spot, box) and shop.is_own(box, spot.start):
            stated.append((box.distance, wording.STOCK_STATES[spot.kind & _STOCK]))
    states = [state for _, state in sorted(stated, key=lambda pair: pair[0])]
    # A page has the words for both states, or for each size, and a style sheet shows one. Then the button tells.
    if len(set(states)) == 1:
        yield states[0], "html"
    elif can_buy:
        yield next((state for state in states if state not in ("OutOfStock", "Discontinued")), "InStock"), "html"
    elif buttons and "OutOfStock" in states:
        yield "OutOfStock", "html"


def _is_statement(spot: Spot, box: Box) -> bool:
    """Whether a phrase such as "in stock" is said of the product, unlike in "Tell me when it is back in stock"."""
    before, after = spot.before(LONGEST_LABEL).strip(), spot.after(LONGEST_LABEL).strip()
    if box.within & markup.STOCK:
        return len(before.split()) <= 3 and not before.endswith(("back", "when", "wieder"))
    is_led = (
        not before or before.endswith((":", "：")) or (len(before.split()) <= 2 and spot.kind & wording.OUT_OF_STOCK)
    )
    return bool(is_led or before[-1:].isdigit() or not any(map(str.isalpha, before))) and not after[:1].isalpha()


def loose_property(shop: Shop, name: str) -> Iterator[Found]:
    """The value of an `itemprop` that no item owns, if all such agree."""
    values = set()
    is_page: dict[Box | None, bool] = {None: True}
    for box in outermost(shop.properties.get(name.lower(), ())):
        owner = box.parent.closest(marks.ITEMSCOPE) if box.parent else None
        if owner and owner not in is_page:
            is_page[owner] = owner.tag in ("html", "body") or "page" in (owner.get("itemtype") or "").lower()
        if is_page[owner]:
            values.add((box.get("content") or box.get("href") or box.text).strip())
    if len(values) == 1:
        yield values.pop(), "html"
