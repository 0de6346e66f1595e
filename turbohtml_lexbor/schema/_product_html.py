"""What a shop shows of a product in plain HTML. Each rule wants two signs that agree, so that it is not a guess."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._values.prices import read_amount
from .._values.text import clean
from ._near import is_within, label_of
from ._page import Found, Reading

_PRICES = '[class*="price" i], [id*="price" i], [class*="preis" i], [class*="prix" i], [class*="precio" i]'
_NOT_THE_PRICE = re.compile(
    r"(?<![a-z])(?:was|rrp|msrp|uvp|unit|off)(?![a-z])|(?<![bghl])old|compare|strike|before|previous|list-?price"
    r"|saving|shipping|delivery|related|recommend|upsell|similar|carousel|minicart"
)
_MONEY = re.compile(r"[$¢-¥₠-⃀元円원]|\d[.,](?:\d\d(?!\d)|-)|\d ?(?:[A-Z]{3}|kr|zł|Kč|Ft|руб)\b|\b[A-Z]{3} ?\d")
_BUY = re.compile(r"add[-_ ]?(?:to)?[-_ ]?(?:cart|basket|bag)|buy|button-cart|warenkorb|panier|carrito|carrello")
_SKU_LABELS = (
    r"sku|(?:item|product|article|catalogue|stock|style) (?:code|number|no|id|ref|#)"
    r"|(?:art(?:ikel)?|bestell|produkt|vare)[. -]{0,2}n(?:umme)?r|réf(?:érence)?|refer[eê]ncia|ref"
    r"|(?:code|codice|código|cod|kod|kód|id|n[uú]m[eé]ro) "
    r"(?:d[eou]l? |de l['’])?(?:prod[uo][a-z]{1,4}|art[ií]c[a-z]{2,3})"
    r"|cikkszám|tuotenumero|šifra|ürün kodu|артикул|код товара"
    r"|商品編號|商品编号|商品番号|品番|상품번호|상품코드"
)
_ENDS_IN_LABEL = re.compile(rf"(?<!\w)(?:{_SKU_LABELS})(?:\.? ?[:：#]|\.| $) ?$")
_LONGEST_LABEL = 26
_CODE = re.compile(r"[:：#. ](?=[A-Z0-9])(?<!\d\.)(?=[A-Z./_-]{0,12}\d)(\w[\w./-]{1,38}\w)(?![\w-])", re.ASCII)
_ID_ATTRIBUTES = ("data-sku", "data-product-sku", "data-product-id", "data-productid", "data-item-id", "data-pid")
_ID_INPUTS = 'input[name="sku" i], input[name="product_id" i], input[name="productid" i], input[name="pid" i]'
_MOST_TEXT = 200_000


def loose_property(page: Reading, name: str) -> Iterator[Found]:
    """The value of an `itemprop` that no item owns, if all such agree."""
    values = set()
    for element in page.select(f'[itemprop="{name}" i]'):
        outer = element.parent
        while outer and "itemscope" not in outer.attrs:
            outer = outer.parent
        if outer is None or outer.tag in ("html", "body") or "page" in outer.attrs.get("itemtype", "").lower():
            attrs = element.attrs
            values.add(clean((attrs.get("content") or attrs.get("href") or element.text)[:1000]))
    if len(values) == 1:
        yield values.pop(), "html"


def shown_price(page: Reading) -> Iterator[Found]:
    """The first amount of money after the main heading that is classed as a price, and is not an old one."""
    heading = page.main_heading
    elements = page.document.select(f"h1, {_PRICES}") if heading else []
    if heading is None or heading not in elements:
        return
    for element in elements[elements.index(heading) + 1 :][:12]:
        text = element.text.strip()
        if len(text) > 1000 or element.tag == "h1" or is_within(element, ("del", "s", "strike"), _NOT_THE_PRICE, 4):
            continue
        if _MONEY.search(text := clean(text)) and read_amount(text) and not element.select_one("del, s, strike, sup"):
            yield text, "html"
            return


def sells_one_thing(page: Reading) -> bool:
    """Whether the page has a buy button or two, where a list of products has many."""
    controls = page.document.select('form, button, input[type="submit"]')[:500]
    buying = [element for element in controls if _BUY.search(f"{label_of(element)} {element.attrs.get('name', '')}")]
    return 0 < len(buying) <= 3


def _labelled_codes(page: Reading) -> list[str]:
    def codes(text: str) -> list[str]:
        # Codes are much quicker to scan for than labels are.
        text = " ".join(text[:_MOST_TEXT].split())
        starts = ((code[1], code.start(1)) for code in _CODE.finditer(text))
        labelled = (
            code for code, at in starts if _ENDS_IN_LABEL.search(text[max(at - _LONGEST_LABEL, 0) : at].lower())
        )
        return list(dict.fromkeys(labelled))

    body = page.document.select_one("body")
    if body is None or not (found := codes(body.text)):
        return []
    markup = body.html
    if all(code in markup for code in found[:20]):
        return found
    # The text of two elements ran together. Telling them apart is slower, so it waits until now.
    return codes(clean(markup.replace("<", " <"), is_markup=True))


def shown_sku(page: Reading) -> Iterator[Found]:
    """The only code that is labelled as one, or else an id that both the page's controls and its address have."""
    in_address = {word for _, path, query in page.addresses for word in re.findall(r"[A-Za-z0-9]{4,}", path + query)}
    labelled = _labelled_codes(page)
    if len(labelled) > 1:
        labelled = [code for code in labelled if code in in_address]
    if len(labelled) == 1:
        yield labelled[0], "html"
    if in_address:
        for element in page.select(", ".join([_ID_INPUTS, *(f"[{name}]" for name in _ID_ATTRIBUTES)])):
            attrs = element.attrs
            yield from ((attrs[name], "html") for name in (*_ID_ATTRIBUTES, "value") if attrs.get(name) in in_address)
