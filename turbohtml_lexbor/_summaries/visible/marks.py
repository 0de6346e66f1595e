"""Marks: the kinds of evidence that the markup gives about an element, each a bit, and what gives each."""

from __future__ import annotations

from .phrases import Phrases
from .walk import MarkRules

(
    # Structure
    H1, HEADING, BOLD, LINK, IMAGE, BUTTON, INPUT, LIST, ITEM, ROW, PARAGRAPH, TIME, ARTICLE, MAIN, FORM, BODY,
    PROPERTY, ITEMSCOPE, STRUCK, HIDDEN, NAVIGATION, HEADER, FOOTER, ASIDE, RELATED, COMMENTS, DIALOG, LOGO,
    BREADCRUMBS, TITLE, NAME, KICKER, ANNOTATION, _VOID,
    # Articles and recipes
    DATE, PUBLISHED, UPDATED, BYLINE, PERSON_ICON, DETAILS, CAPTION, INGREDIENTS, INSTRUCTIONS,
    # Shops
    PRICE, CURRENT, OLD, REGULAR, CENTS, PER_UNIT, INSTALMENT, CHARGE, SAVING, NET, BUY, DISABLED, BRAND, SKU,
    PRODUCT_ID, STOCK, RATING, GALLERY,
) = (1 << bit for bit in range(61))  # fmt: skip
ELSEWHERE = NAVIGATION | FOOTER | ASIDE | RELATED | COMMENTS | DIALOG  # The page's own content is in none of these.

SKU_ATTRIBUTES = ("data-sku", "data-product-sku")
ID_ATTRIBUTES = (
    "data-product-id", "data-product_id", "data-productid", "data-item-id", "data-pid", "data-article-id", "data-ad-id",
    "data-listing-id",
)  # fmt: skip
BRAND_ATTRIBUTES = ("data-brand", "data-product-brand", "data-brand-name", "data-manufacturer")

_TAGS = {
    H1: "h1",
    HEADING: "h1 h2 h3 h4 h5 h6",
    BOLD: "b strong",
    LINK: "a",
    IMAGE: "img",
    BUTTON: "button",
    INPUT: "input",
    LIST: "ol ul",
    ITEM: "li",
    ROW: "tr",
    PARAGRAPH: "p",
    TIME | DATE: "time",
    ARTICLE: "article",
    MAIN: "main",
    FORM: "form",
    BODY: "body",
    STRUCK: "del s strike",
    NAVIGATION: "nav",
    HEADER: "header",
    FOOTER: "footer",
    ASIDE: "aside",
    DIALOG: "dialog",
    KICKER: "small",
    ANNOTATION: "rt rp",
    CAPTION: "figcaption blockquote",
    CENTS: "sup small",
    CURRENT: "ins",
}
_ATTRIBUTES = {
    PROPERTY: "itemprop property",
    ITEMSCOPE: "itemscope",
    HIDDEN: "hidden",
    PUBLISHED: "pubdate",
    DATE: "datetime",
    DISABLED: "disabled",
    PRODUCT_ID: " ".join(SKU_ATTRIBUTES + ID_ATTRIBUTES),
    BRAND: " ".join(BRAND_ATTRIBUTES),
}

# The words of an element's names, which are the values of these attributes.
_NAMING_ATTRIBUTES = "class id itemprop property rel role name data-testid data-test data-qa data-hook".split()
_COMMON_WORDS = {
    BUTTON: "button, btn",
    STRUCK: "strike*, struck, line through, crossed*, slashed, barré, durchgestrichen, tachado",
    NAVIGATION: "nav, navbar, navigation, menu, mega menu, sub menu",
    HEADER: "site header, masthead, top bar",
    FOOTER: "footer, contentinfo",
    ASIDE: "sidebar, complementary",
    RELATED: """related, recommend*, similar, upsell*, up sell*, cross sell*, crosssell*, xsell*, also bought,
        also like, also viewed, recently, last viewed, suggest*, teaser*, accessories, bestseller*, best seller*""",
    COMMENTS: "comment, comments, commentlist, disqus",
    DIALOG: "modal, dialog, popup, pop up, cookie*, newsletter, mini cart, mini basket, cart drawer",
    LOGO: "logo, site title, site name, site branding, blog title, blog name",
    BREADCRUMBS: "*breadcrumb*, bread crumb*, crumbs, brotkrume*, ariane, migas, kruimelpad, drobecky, drobky",
    KICKER: """*kicker*, eyebrow, overline, topline, top line, roofline, strapline, pretitle, pre title, supertitle,
        super title, suptitle, surtitre, *dachzeile, spitzmarke, antetitulo, volanta, occhiello, chapeu, rubric,
        rubrik, category, label, badge, flag, tag, topic, section, prefix, sr only, visually hidden,
        *small, intro, pre head*, over title, overhead*, sub title, sub line, sub head*, untertitel,
        bovenkop, nadtitulek, nadtytul, screen reader*, headerlink, permalink, edit section""",
    # "has-sidebar" is no sidebar, and "md:hidden" holds only on some screens.
    _VOID: "has, with, without, not, no sidebar, no comments, no nav, no footer, no strike*, no old, eligible, :",
}
_EDITORIAL_WORDS = {
    TITLE: "title, headline, titel, titre, titulo, titolo, ueberschrift",
    NAME: "name, fn, nom, nombre, nome",
    DATE: "date, dates, dateline, datetime, *datum, fecha, timestamp, time, pubdate, postdate, dato, posted*",
    PUBLISHED: "publish*, publication date, pubdate, pub date, posted on, created, submitted",
    UPDATED: "update*, modified, lastmod, edited",
    BYLINE: """*author*, autor*, auteur*, by line, posted by, created by, written by, writer, journalist, reporter,
        contributor, creator, *forfatter*, skribent, verfasser, redakteur, signature, yazar""",
    PERSON_ICON: "fa user, icon user, user icon, icon person, glyphicon user, fa pencil",
    DETAILS: "meta, metadata, postmeta*, post info, entry info, article info, post details, article details",
    CAPTION: "caption, credit, credits, copyright, photo credit, quote, testimonial*, review, reviews",
    INGREDIENTS: "*ingredien*, zutaten*",
    INSTRUCTIONS: "*instruction*, direction*, method, preparation, steps, zubereitung*, bereiding*",
}
_SHOP_WORDS = {
    TITLE: "product title, product name",
    NAME: "item title, item name, name",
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
    BRAND: """brand, brand name, vendor, manufacturer, hersteller, marque, marca, producer, producent,
        product designer""",
    SKU: """sku, product code, item code, product reference, product number, item number, article number,
        product ref, art nr, art no, artikel nummer, articul, artikul""",
    PRODUCT_ID: "product id, products id, id product, item id, article id, pid, sku, add to cart",
    STOCK: "*stock, availability, sold out, inventory",
    RATING: "rating, ratings, stars, star rating, review*, bewertung*, valoracion*, avis",
    GALLERY: """gallery, galerie, galeria, zoom, product image*, product img, product photo*, product media,
        product picture*, main image, main img, main photo, image main, big pic, primary image, hero image""",
}
_WHOLE_CLASSES = {HIDDEN: "hidden hide d-none is-hidden u-hidden ng-hide"}  # These count only as a whole class name.
_STYLES = Phrases({HIDDEN: "display none, visibility hidden", STRUCK: "line through"})
_TRAIL = Phrases({BREADCRUMBS: _COMMON_WORDS[BREADCRUMBS], _VOID: _COMMON_WORDS[_VOID]})


def _by_name(table: dict[int, str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for mark, names in table.items():
        for name in names.split():
            found[name] = found.get(name, 0) | mark
    return found


def _rules(words: Phrases) -> MarkRules:
    return MarkRules(
        tags=_by_name(_TAGS),
        attributes=_by_name(_ATTRIBUTES),
        tokens=dict.fromkeys(_NAMING_ATTRIBUTES, words),
        whole_tokens=_by_name(_WHOLE_CLASSES),
        values={"style": _STYLES, "aria-label": _TRAIL},
        void_kind=_VOID,
    )


_EDITORIAL_NAMES = Phrases(_COMMON_WORDS | _EDITORIAL_WORDS)
_ANY = (1 << 64) - 1

EDITORIAL = _rules(_EDITORIAL_NAMES)
# To choose a picture, only the images, the <h1>s and the elements around them are needed.
PICTURES = _rules(_EDITORIAL_NAMES).skip_subtrees(
    inside=_ANY, skip=_ANY, unless_contains=IMAGE | H1 | MAIN | BODY, keep=H1
)
# More than half of a shop's elements are in menus, teasers and dialogs, where nothing is about the product.
SHOP = _rules(Phrases(_COMMON_WORDS | _SHOP_WORDS)).skip_subtrees(
    inside=NAVIGATION | HEADER | RELATED | COMMENTS | DIALOG,
    skip=LIST | RELATED | COMMENTS | DIALOG,
    unless_contains=H1 | MAIN | BODY,
    keep=BREADCRUMBS,
)
TAGS_ONLY = MarkRules(_by_name(_TAGS), {}, {}, {}, {}, _VOID)  # A walk with these takes a fifth of the time.
BREADCRUMBS_ONLY = MarkRules({}, {}, dict.fromkeys(_NAMING_ATTRIBUTES, _TRAIL), {}, {"aria-label": _TRAIL}, _VOID)
