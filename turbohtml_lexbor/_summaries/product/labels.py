"""What the words beside an amount say it is, in the languages of the larger markets."""

from ..visible.phrases import Phrases

(
    A_PRICE,  # only "price"
    CURRENT,  # "now", "our price"
    REFERENCE,  # a former or recommended price, shown for comparison
    REGULAR,  # the same if a lower price stands beside it, and else the price
    NOT_A_PRICE,  # a delivery charge or its threshold, a saving, a coupon, a deposit
    INSTALMENT,
    PER_UNIT,
    NET,  # without tax
    GROSS,
    RESTRICTED,  # for members, for larger quantities, for used goods, or in another currency
    FROM,
    DELIVERED,  # free of charge
    UNDERCUT,  # by a lower amount right beside it, with no word of why
    SAVING,  # goes with NOT_A_PRICE
    LOWEST,  # of the last thirty days, which goes with REFERENCE
    TAX,  # its bare name, which alone before an amount makes that the tax
) = (1 << bit for bit in range(16))
NEVER = REFERENCE | NOT_A_PRICE | INSTALMENT
LAST_RESORT = PER_UNIT | NET | RESTRICTED

_NET = """ex vat, exc vat, excl vat, excluding vat, without vat, plus vat, + vat, before vat, ex tax, excl tax,
    excluding tax, tax excl*, before tax, ex gst, excl gst, + gst, net, netto, nettopreis, zzgl mwst, zzgl ust,
    zzgl gesetzl*, exkl mwst, exkl ust, ohne mwst, ht, htva, hors tax*, hors tva, sin iva, + iva, más iva, iva no incl*,
    sem iva, s/ iva, iva escl*, senza iva, excl btw, ex btw, exclusief btw, zonder btw, exkl moms, ekskl moms, ex moms,
    uden moms, utan moms, ekskl mva, eks mva, alv 0, bez dph, bez vat, bez pdv*, bez pvn, be pvm, brez ddv, nettó,
    + áfa, áfa nélkül, fără tva, fara tva, kdv hariç, + kdv, без ндс, без пдв, без ддс, χωρίς φπα,
    税抜, 税別, 本体, 未稅, 不含税, 부가세 별도"""
_GROSS = """inc vat, incl vat, including vat, with vat, vat incl*, inc tax, incl tax, including tax, tax incl*, inc gst,
    incl gst, gross, brutto, bruttopreis, inkl mwst, inkl ust, inkl gesetzl*, mit mwst, ttc, tvac, con iva, iva incl*,
    com iva, c/ iva, incl btw, inclusief btw, inkl moms, med moms, inkl mva, sis alv, s dph, vč dph, včetně dph,
    vrátane dph, z vat, s pdv*, sa pdv*, ar pvn, su pvm, z ddv, bruttó, cu tva, kdv dahil, с ндс, з пдв, с ддс, με φπα,
    税込, 含稅, 含税, 부가세 포함"""
_MONTHLY = """per month, a month, monthly, per week, a week, weekly, pro monat, im monat, monatlich*, mtl, par mois,
    mensuel*, al mes, por mes, mensual*, por mês, ao mês, mensa*, al mese, mensil*, per maand, per månad, i månaden,
    pr måned, per måned, kuukaudessa, měsíčně, mesačne, miesięcznie, mesečno, mjesečno, havonta, havi, pe lună, lunar,
    mēnesī, per mėn*, kuus, aylık, ayda, в месяц, на місяць, το μήνα, τον μήνα, per bulan, 每月, 月々,
    月額, شهريا, شهرياً, לחודש"""
_MONTHS = """mo, mth, month, wk, week, monat, mon, mois, mes, mês, mese, maand, mnd, mån, md, mdr, kk, měs*, mies*, mc,
    hó, lună, luna, mėn*, mēn*, ay, мес*, міс*, μήνα, bulan, tháng, 月, 월, 期"""
_UNITS = """kg, kilo*, g, gr, gram*, 100, 1, l, lt, ltr, litre, liter, litro, ml, cl, m, m2, m², metre, meter, metro,
    lb, oz, fl oz, ounce, pound, sq, ft, yard, count, ct, wash, load, 100g, кг, л, г, м, κιλό, 公斤,
    斤"""
_DELIVERY = """shipping, delivery, postage, p&p, freight, *versand, versand*, liefer*, porto, livraison, frais de port,
    envío*, envio*, portes, frete, entrega, spedizion*, consegna, verzend*, bezorg*, tarne, kiszállítás*, frakt*,
    fragt*, levering, leverans, toimitus*, doprav*, doruč*, poštovn*, dostaw*, wysyłk*, przesyłk*, dostav*, poštnin*,
    szállítás*, livrare, transport*, piegād*, pristatym*, kargo, доставк*, μεταφορικά, αποστολή, ongkir, vận chuyển,
    giao hàng, 送料, 配送, 运费, 運費, 包邮, 免運, 배송*, 무료배송, شحن, الشحن, توصيل, التوصيل, ارسال, משלוח, จัดส่ง,
    ค่าส่ง"""
_SAVINGS = """saving, savings, discount, coupon, voucher, cashback, cash back, rebate, ersparnis, rabatt, gutschein,
    économie, réduction, remise, ahorro, descuento, economia, desconto, risparmio, sconto, korting, sleva, zľava,
    úspora, rabat, zniżka, popust, kedvezmény, reducere, indirim, скидка, экономия, выгода, знижка, έκπτωση, خصم,
    הנחה"""
_DEPOSITS = "deposit, down payment, pfand, anzahlung, acompte, consigne, éco part*, statiegeld, fee, points, punkte"


def _after(prefixes: str, words: str) -> str:
    return ",".join(f"{prefix} {word}" for prefix in prefixes.split(",") for word in words.split(","))


def _with_rates(wordings: str) -> str:
    """Each wording with any rate of tax for its "%", as in "inkl. 19 % MwSt."."""
    return ",".join(wordings.replace("%", str(rate)) for rate in range(4, 28))


_NET += "," + _with_rates("zzgl % mwst, zzgl % ust, exkl % mwst, excl % btw, excl % vat, plus % vat, + % vat")
_GROSS += "," + _with_rates("inkl % mwst, inkl % ust, incl % btw, incl % vat, inc % vat, inkl % moms")

# Anywhere in the words that lead up to the amount.
BEFORE = Phrases({
    A_PRICE: """price, *preis, prix, precio, preço, prezzo, prijs, pris, hinta, cena, cijena, ár, ára, preț, pret,
        kaina, hind, fiyat*, цена, ціна, стоимость, τιμή, harga, giá, ราคา, 価格, 价格, 價格, 售价, 售價, 가격,
        السعر, سعر, قیمت, מחיר, add to cart, add to bag, add to basket""",
    FROM: "from, starting at, as low as, ab, à partir de, dès, desde, a partir de, da, vanaf, från, fra, od, от, від",
    CURRENT: """now, our price, your price, sale, sale price, special price, offer price, deal price, current price,
        discount price, discounted price, today, only, jetzt, nur, unser preis, ihr preis, aktionspreis, angebotspreis,
        sonderpreis, verkaufspreis, aktueller preis, maintenant, notre prix, prix actuel, prix soldé, prix promo*,
        oferta, offerta, aanbieding, tilbud, kampanjpris, tarjous*, ahora, precio actual, precio de oferta, agora,
        por apenas, ora, adesso, prezzo scontato, nu, onze prijs, nå, nyt, nyní, teď, naše cena, akční cena,
        cena po slevě, teraz, cena promocyjna, most, akciós ár, acum, şimdi, indirimli fiyat*, сейчас, новая цена,
        цена со скидкой, τώρα, 现价, 現價, 特价, 特價, 促销价, 販売価格, セール価格, 판매가, 할인가, الآن, עכשיו,
        price after discount, price with discount, price incl delivery, price including delivery, price incl shipping,
        price including shipping, preis inkl versand*, preis nach*, prix après remise, prix remisé,
        precio con descuento, preço com desconto, prijs na korting, cena po rabacie, cena s popustom, best value,
        great value, starting bid, current bid, starting price""",
    REFERENCE: """was, rrp, msrp, srp, r r p, m s r p, list price, list, retail, retail price, recommended*, suggested*,
        compare at, compare to, originally, original price, old price, previous*, before, formerly, orig, compare,
        comp value, typical price, elsewhere, don't pay, high street price, ticket price, katalogpreis, prix catalogue,
        preço de tabela, preço sugerido, precio sugerido, precio de venta recomendado, suositushinta, cena sugerowana,
        sugerowana cena, cena przed, cena před, listaár, fogyasztói ár, tavsiye edilen*, προτεινόμενη*, рекомендованн*,
        рекомендуем*, стара цена, giá niêm yết, giá gốc, harga asli, 划线价, 吊牌价, メーカー希望*, worth, valeur,
        value, uvp, statt, vorher, bisher, früher, ehem*, alter preis, listenpreis, unverbindlich*, ursprünglich*,
        avant, au lieu de, ancien prix, prix conseillé, prix public, prix initial, prix de référence, prix barré, pvc,
        antes, pvp recomendado, pvpr, precio anterior, precio original, precio recomendado, precio de lista,
        preço anterior, preço original, prima, anziché, invece di, listino, prezzo consigliato, prezzo originale,
        prezzo precedente, adviesprijs, oude prijs, før, førpris, vejl*, veil*, tidigare, rek pris, ennen, ovh, původn*,
        pôvodn*, dříve, doporučená cena, cena katalogowa, poprzednia cena, było, stara cena, stara cijena, eredeti ár,
        régi ár, preț vechi, pret vechi, prp, eski fiyat*, liste fiyat*, piyasa fiyat*, старая цена, стара ціна, было,
        ррц, αρχική τιμή, 原价, 原價, 市场价, 建議售價, 参考価格, 希望小売価格, 정가, 소비자가, بدلاً من, السعر السابق,
        كان, מחיר קודם, במקום, market price, their price, price before discount, price without discount, neupreis,
        originalpreis, herstellerpreis, preisempfehlung, vergleichspreis, prix de vente conseillé, prix fabricant,
        p v p r, meestal, vanha hinta, vana hind, sena kaina, vecā cena, παλιά τιμή, π λ τ, prejšnja cena, preț întreg,
        korábbi ár, wcześniej, cena bez slevy, cena bez zľavy, цена без скидки, önceki fiyat*, giá thị trường""",
    REFERENCE | LOWEST: """lowest price, niedrigster preis, günstigster preis, prix le plus bas, precio más bajo,
        prezzo più basso, laagste prijs, lägsta pris, alin hinta, najniższa cena, nejnižší cena, najnižšia cena""",
    REGULAR: """regular, reg, regular price, normal price, normally, standard price, full price, regulärer preis,
        normalpreis, normaler preis, prix normal, prix habituel, prix régulier, precio normal, precio habitual,
        precio regular, preço normal, prezzo normale, prezzo pieno, normale prijs, ord pris, ordinarie pris, normalpris,
        norm, běžná cena, bežná cena, cena regularna, redna cena, обычная цена, 通常価格, 정상가,
        normaalihinta, tavahind, įprasta kaina, parastā cena, redovna cijena, redovna cena, редовна цена, κανονική τιμή,
        harga normal, ราคาปกติ, usual price, usually, normaali hinta, ord, mrp, m r p, 定価, 定價""",
    NOT_A_PRICE: f"""{_DELIVERY}, {_DEPOSITS}, spend, order over, orders over, orders of, orders above, over, above,
        minimum order, min order, subtotal, cart total, gift wrap*, warranty, protection, trade in, earn,
        mindestbestell*, bestellwert, zwischensumme, 满, 滿, 적립*, assembly, installation, montage, gift box,
        geschenkverpackung, emballage cadeau, garantieverlängerung, extension de garantie, garantía extendida,
        click & collect, import charges, franco de port, poplatek, бонус*, кешбэк, кэшбэк, ポイント, gratis ab,
        kostenlos ab, gratis vanaf, gratis desde, gratuit dès, offert dès, free from, zdarma od, recupel""",
    NOT_A_PRICE | SAVING: f"""{_SAVINGS}, save, you save, sparen, sie sparen, du sparst, spare, économisez, ahorra*,
        economize, poupe, risparmi*, bespaar*, spara, spar, du sparer, säästä*, ušetř*, ušetr*, oszczędz*, prihran*,
        ušted*, megtakarítás, economis*, экономи*, 节省, 立省, 省, وفر, uw voordeel, ihr vorteil, sparar, taniej o,
        κερδίζετε, κέρδος, tiết kiệm, hemat, sutaup*, ietaup*, kazanc*, спестява*, економія""",
    INSTALMENT: f"""{_MONTHLY}, instalment*, installment*, payments, financ*, interest free, pay in, emi, lease, raten*,
        rate, finanzier*, mensualité*, fois, cuota*, plazos, meses, parcela*, em até, prestaç*, rata, raty, rat,
        termijn*, delbetal*, osamaksu*, splátk*, obrok*, részlet*, taksit*, рассрочк*, кредит*, δόσεις, cicilan,
        trả góp, 分期, 分割, 할부, تقسيط, أقساط, תשלומים, платежа по, платежей по, частями, частинами, delen van""",
    PER_UNIT: f"""unit price, price per, grundpreis, preis pro, preis je, prix au, prix unitaire, precio por, preço por,
        prezzo al, prezzo unitario, prijs per, jämförpris, jfr pris, kilopris, kilohinta, měrná cena, cena za,
        jednotková cena, egységár, цена за, 1 kg =, 1 l =, 100 g =, 100 ml =, {_after("per", _UNITS)}, kg preis,
        kilopreis, literpreis, literpris, litrahinta, kiloprijs, literprijs,
        {_after("price, preis, prix, precio, preço, prezzo, prijs, pris, cena, цена", "kg, kilo, litre, liter, кг")},
        kg hinta, kg pris""",
    NET: _NET,
    GROSS: _GROSS,
    TAX: "tax, vat, gst, mwst, ust, tva, iva, btw, moms, mva, alv, dph, áfa, kdv, ндс, φπα, 消費税",
    RESTRICTED: """trade price, wholesale*, händlerpreis, оптов*, student*, member*, club*, with code, with coupon,
        subscribe*, used, open box, refurbished, pre owned, approx*, mitglied*, gebraucht, b ware, ca, occasion,
        reconditionné, adhérent*, environ, socio*, usado, usato, reacondicionado, leden*, medlem*, bazar*, używan*,
        по карте, б/у, 会员*, 会員*, 中古, 회원*, vip, prime price, loyalty*, kundenkarte, fidélité, avec le code,
        mit code, mit gutschein*, z kodem, s kódem, con cupón, com cupom, с промокодом, по промокоду""",
})  # fmt: skip

# Only directly after the amount.
AFTER = Phrases({
    REFERENCE: "rrp, msrp, uvp, value, helyett, yerine",
    NOT_A_PRICE: f"""{_DELIVERY}, {_SAVINGS}, {_DEPOSITS}, off, or more, and over, and up, gift card, credit, down,
        gespart, sparen, günstiger, bestellwert, de réduction, de remise, d'achat*, d’achat*, offert*, de frais,
        de livraison, de descuento, de envío, de desconto, de frete, di sconto, di spedizione, felett, feletti, üzeri,
        ve üzeri, 以上, 引き, 割引, オフ, 이상, 할인""",
    INSTALMENT: f"{_MONTHLY}, {_after('/', _MONTHS)}, p m, p w, sem juros, sin interés, sin intereses, x, ×",
    PER_UNIT: _after("/, per, pro, je, le, au, par, por, el, al, pr, za, за", _UNITS),
    NET: _NET,
    GROSS: _GROSS,
    RESTRICTED: "for members, with code, with coupon, used, für mitglieder, gebraucht, d'occasion",
    DELIVERED: """free shipping, free delivery, free postage, shipping included, delivery included, ships free,
        versandkostenfrei*, portofrei*, kostenlose*, gratis versand, livraison gratuite, livraison offerte,
        envío gratis, envío gratuito, frete grátis, portes grátis, spedizione gratuita, gratis verzending, fri frakt,
        doprava zdarma, darmowa dostawa, dostawa gratis, доставка бесплатн*, бесплатная доставка, 送料無料, 送料込,
        무료배송""",
    0: """lieferbar, lieferzeit, delivery in, delivery by, delivery within, shipping calculated, shipping info*,
        delivery info*, delivery options, delivery time, versandinfo*, versandfertig, versandbereit, lieferung in,
        livraison en, livraison sous, livraison 24, livraison 48, envío en, entrega en, entrega em, consegna in,
        spedizione in, dostawa w, wysyłka w""",
})  # fmt: skip
