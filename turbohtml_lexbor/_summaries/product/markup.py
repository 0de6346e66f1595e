"""What the names in a shop's markup, such as its classes, say of an element."""

from functools import cache

from ..._values.currencies import currency_signs
from ..visible import marks
from ..visible.phrases import Phrases

ID_NAME = ID_ATTRIBUTE = marks.PRODUCT_ID
BRAND_ATTRIBUTE = marks.BRAND

_SIGN_WORDS = "euro* dollar* pound* peso* rupee* kron* руб* грив* ريال درهم ,- :-"


@cache
def signs() -> Phrases:
    """What may be a currency beside a number. It is only a filter: `find_amounts` decides."""
    written = [sign for sign in currency_signs() if len(sign) > 1 or not sign.isascii() or sign in "$r"]
    dotted = [" ".join(sign) for sign in written if len(sign) <= 3 and sign.isalpha() and not sign.isascii()]
    return Phrases({1: [*written, *dotted, *_SIGN_WORDS.split()]})
