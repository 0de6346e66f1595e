"""What the names in a shop's markup, such as its classes, say of an element."""

from functools import cache

from ..._values.currencies import currency_signs
from .._visible import marks
from .._visible.phrases import Phrases

(
    PRICE, CURRENT, OLD, REGULAR, CENTS, PER_UNIT, INSTALMENT, CHARGE, SAVING, NET,
    BUY, DISABLED, NAME, BRAND, SKU, ID_NAME, ID_ATTRIBUTE, STOCK, INPUT, BRAND_ATTRIBUTE, TITLE,
) = marks.own(21)  # fmt: skip

SKU_ATTRIBUTES = ("data-sku", "data-product-sku")
ID_ATTRIBUTES = (
    *SKU_ATTRIBUTES, "data-product-id", "data-product_id", "data-productid", "data-item-id", "data-pid",
    "data-article-id", "data-ad-id", "data-listing-id",
)  # fmt: skip
BRAND_ATTRIBUTES = ("data-brand", "data-product-brand", "data-brand-name", "data-manufacturer")

_NEVER_READ = marks.RELATED | marks.COMMENTS | marks.DIALOG

MARKING = marks.marking(
    words={
        PRICE: """*price, prices, price*, pricing, *preis, preise, prix, precio*, preco, prezzo, prijs, pris, cena,
            ceny, hinta, fiyat*, pret, kaina, harga, money, cost""",
        CURRENT: """sale price, price sale, special price, price special, final price, price final, current price,
            price current, our price, now price, price now, new price, price new, price main, main price, actual price,
            sales price, offer price, selling price, discounted price, promo price, price item sale, price discounted,
            price reduced, reduced price, preco por""",
        OLD: """old, old price, price old, was, was price, rrp, msrp, uvp, mrp, list price, price list, compare at,
            compare price, price compare, original price, price original, previous price, price previous, prev price,
            before, retail price, streichpreis, alter preis, ancien prix, precio anterior, barred, former, preco de,
            preco antigo, precio antes, prezzo vecchio, oude prijs, stara cena, cena stara, eski fiyat, price before,
            price del, price through, price origin*, origin price, price initial, initial price, market price,
            price ref, reference price, undiscounted, prix barre, barrato, pret vechi, regi ar, van prijs""",
        REGULAR: "regular, normal price, price normal, full price, standard price, price standard",
        CENTS: "cent, cents, centimes, centavos, decimal*, dec, fraction*, pence, penny, minor, sup, super*, kurus",
        PER_UNIT: "unit price, price unit, price per, per unit, grundpreis, base unit",
        INSTALMENT: "instalment*, installment*, monthly, financ*, parcel*, cuota*, splatk*, raten*, leasing",
        CHARGE: "shipping, delivery, postage, versand*, livraison, frete, envio, deposit, pfand, warranty, fee",
        SAVING: "save, saving, savings, you save, discount amount, coupon, voucher, cashback, ersparnis",
        NET: "ex vat, excl vat, exc vat, excl tax, ex tax, excluding tax, tax excl*, netto, net price, price net",
        BUY: """add to cart, add cart, add to basket, add basket, add to bag, add to trolley, add 2 cart, cart add, buy,
            buy button, buy now, button cart, btn cart, to cart, in den warenkorb""",
        DISABLED: "disabled",
        NAME: "product title, product name, item title, item name, name",
        TITLE: "product title, product name",
        BRAND: """brand, brand name, vendor, manufacturer, hersteller, marque, marca, producer, producent,
            product designer""",
        SKU: """sku, product code, item code, product reference, product number, item number, article number,
            product ref, art nr, art no, artikel nummer, articul, artikul""",
        ID_NAME: "product id, products id, id product, item id, article id, pid, sku, add to cart",
        STOCK: "*stock, availability, sold out, inventory",
    },
    tags={CENTS: "sup small", CURRENT: "ins", INPUT: "input"},
    attributes={
        DISABLED: "disabled",
        ID_ATTRIBUTE: " ".join(ID_ATTRIBUTES),
        BRAND_ATTRIBUTE: " ".join(BRAND_ATTRIBUTES),
    },
).hollowing(
    # More than half of a shop's elements are in these, where nothing is about the product.
    regions=marks.NAVIGATION | marks.HEADER | _NEVER_READ,
    hollow=marks.LIST | _NEVER_READ,
    landmarks=marks.H1 | marks.MAIN | marks.BODY,
    spared=marks.BREADCRUMBS,
)

_SIGN_WORDS = "euro* dollar* pound* peso* rupee* kron* руб* грив* ريال درهم ,- :-"


@cache
def signs() -> Phrases:
    """What may be a currency beside a number. It is only a filter: `find_amounts` decides."""
    written = [sign for sign in currency_signs() if len(sign) > 1 or not sign.isascii() or sign in "$r"]
    dotted = [" ".join(sign) for sign in written if len(sign) <= 3 and sign.isalpha() and not sign.isascii()]
    return Phrases({1: [*written, *dotted, *_SIGN_WORDS.split()]})
