"""The readers of prices, dates, durations, numbers and text, and the CLDR tables under them."""

import importlib.util
import unicodedata
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.corpus import ROOT
from turbohtml_lexbor import schema
from turbohtml_lexbor._values import currencies, dates, durations, gtins, numbers, prices, text, times

LOCALES = """af_ZA am_ET ar_EG ar_LB ar_MA ar_SA az_AZ be_BY bg_BG bn_BD bs_BA ca_ES cs_CZ cy_GB da_DK de_AT de_CH de_DE
    el_GR en_AU en_CA en_GB en_IN en_US en_ZA es_AR es_CL es_ES es_MX et_EE eu_ES fa_IR fi_FI fil_PH fr_CA fr_CH fr_FR
    fr_SN ga_IE gl_ES gu_IN he_IL hi_IN hr_HR hu_HU hy_AM id_ID is_IS it_IT ja_JP ka_GE kk_KZ km_KH kn_IN ko_KR lt_LT
    lv_LV mk_MK ml_IN mr_IN ms_MY nb_NO ne_NP nl_NL pa_IN pl_PL pt_BR pt_PT ro_RO ru_RU sk_SK sl_SI sq_AL sr_RS sv_SE
    sw_KE ta_IN te_IN th_TH tr_TR uk_UA ur_PK uz_UZ vi_VN zh_CN zh_TW""".split()


@pytest.mark.parametrize(
    ("written", "locale", "amount", "currency"),
    [
        ("1.250,00 €", None, "1250.00", "EUR"), ("$5", None, "5", None), ("$5", "en-US", "5", "USD"),
        ("$5", "en_CA", "5", "CAD"), ("$ 1.250", "es-AR", "1250", "ARS"), ("$5", "en", "5", None),
        ("US$5", "en-AU", "5", "USD"), ("US $5", None, "5", "USD"), ("$25 CAD", "en-US", "25", "CAD"),
        ("CAD $25", "en-US", "25", "CAD"), ("25 $ CA", None, "25", "CAD"), ("$5 a piece", None, "5", None),
        ("KD 1.250", None, "1.250", "KWD"), ("S/. 25", None, "25", "PEN"), ("$5", "en-HK", "5", "HKD"),
        ("1.250", None, "1.250", None), ("1.250", "de-DE", "1250", None), ("1,250", "de-DE", "1.250", None),
        ("$3.499", "en-US", "3.499", "USD"), ("19.99", "de-DE", "19.99", None), ("1.250", "de_DE.UTF-8", "1250", None),
        ("199 kr", None, "199", None), ("199 kr", "sv-SE", "199", "SEK"), ("kr. 1.299,-", "da", "1299", "DKK"),
        ("¥1,200", None, "1200", None), ("¥1,200", "ja", "1200", "JPY"), ("￥12.50", "zh-CN", "12.50", "CNY"),
        ("128元人民币", None, "128", "CNY"), ("128元", "zh-TW", "128", "TWD"), ("18,500원", None, "18500", "KRW"),
        ("1,980円(税込)", None, "1980", "JPY"), ("245.00 ر.س", None, "245.00", "SAR"), ("د.إ 99", None, "99", "AED"),
        ("US$ ۲٬۴۵۰٫۷۵", None, "2450.75", "USD"), ("١٢٫٥٠٠ د.ك.", None, "12.500", "KWD"),
        ("₹१,२९९", None, "1299", "INR"),
        ("2\xa0370,00 руб.", None, "2370.00", "RUB"), ("500 рублей", "ru", "500", "RUB"),
        ("12 евро", None, "12", "EUR"),
        ("20 Swiss francs", None, "20", "CHF"), ("49,99 lei", None, "49.99", "RON"),
        ("250.000đ", None, "250000", "VND"),
        ("12.500 F CFA", "fr-SN", "12500", "XOF"), ("UGX 12.500", None, "12500", "UGX"),
        ("R 499", "en-ZA", "499", "ZAR"),
        ("R 499", None, "499", None), ("990 Ft", None, "990", "HUF"),
        ("6 ft", None, "6", None), ("12€99", None, "12.99", "EUR"),
        ("$12⁹⁹", None, "12.99", None), ("2 for $17.50", None, "17.50", None),
        ("£22.40 (20% off)", None, "22.40", "GBP"),
        ("Size 4 €10", None, "10", "EUR"), ("Sale - $5", None, "5", None), ("£5 £5", None, "5", "GBP"),
        ("x" * 5000 + " 5 €", None, "5", "EUR"), (" 19.99\n", None, "19.99", None),
        ("Rs. 499/-", "en-IN", "499", "INR"),
        ("1万2,000円", None, "12000", "JPY"), ("価格：3万円（税込）", None, "30000", "JPY"),
        ("１万２８００円", None, "12800", "JPY"), ("1億2千万円", None, "120000000", "JPY"),
        ("￥15.98万", "zh-CN", "159800", "CNY"), ("3만 5천원", None, "35000", "KRW"),
        ("3만 5,000원", None, "35000", "KRW"),
        ("1.250 ₼", "az-AZ", "1250", "AZN"), ("1.250", "ff-SN", "1250", None), ("1.250", "sr-Latn-RS", "1250", None),
        ("$5", "en-u-ca-gregory", "5", None), ("$5", "en-x-au", "5", None), ("$5", "en-t-de-ch", "5", None),
        ("$5", "en-Latn-AU-u-ca-gregory-nu-latn", "5", "AUD"), ("$5", "en_NZ@euro", "5", "NZD"),
        ("5 kr", "sv-1996", "5", "SEK"), ("5元", "zh-yue-HK", "5", "HKD"),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_read_price(written, locale, amount, currency):
    value, code = schema.read_price(written, locale=locale)
    assert (str(value), code) == (amount, currency)


@pytest.mark.parametrize(
    "written",
    ["", "Free", "$10 - $20", "10 - 20 €", "€10-20", "$10 to 20",
    "Was $84 Now $61", "-€5", "€-5", "- 5 €", "50%",
     "99¢", "50p", "$1.5k",
     "2 Millionen €", "$3 million", "1,5 млн ₽", "3万", "1万2元", "2万3万円", "-1万2,000円", "1万円〜2万円",
     "€ 43 75", "1,2,3 €", "9" * 5000],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_read_price_prefers_none_to_a_wrong_amount(written):
    assert schema.read_price(written) is None


def test_read_price_checks_its_arguments():
    with pytest.raises(TypeError, match="text must be a str"):
        schema.read_price(5)
    with pytest.raises(TypeError, match="locale must be a str"):
        schema.read_price("5", locale=5)
    with pytest.raises(ValueError, match="'German' names no language"):
        schema.read_price("5", locale="German")


def test_amounts_keep_their_own_signs():
    written = "Was $84.00 now 61,50 € (-27%), 2 left"
    found = [(str(each.value), each.sign, written[each.start : each.end]) for each in prices.find_amounts(written)]
    assert found == [("84.00", "$", "$84.00"), ("61.50", "€", "61,50 €"), ("2", "", "2")]
    assert [each.currency for each in prices.find_amounts("9 kr, $9", language="sv-SE")] == ["SEK", None]
    assert [each.currency for each in prices.find_amounts("USD 10 EUR 20")] == ["USD", "EUR"]


@pytest.mark.parametrize("locale", LOCALES)
def test_what_babel_writes_is_read_back(locale):
    babel = pytest.importorskip("babel")
    from babel.dates import format_date
    from babel.numbers import format_currency
    from babel.units import format_unit

    code = babel.numbers.get_territory_currencies(locale[-2:], date(2025, 6, 1))[0]
    for currency in (code, "EUR"):
        amount = Decimal("1234567.5" if currencies.minor_units(currency) else "1234567")
        for system in ("latn", "default"):
            written = format_currency(amount, currency, locale=locale, numbering_system=system)
            assert schema.read_price(written, locale=locale) == (amount, currency), written
    for month in range(1, 13):
        for length in ("full", "long", "medium"):
            written = format_date(date(2023, month, 14), length, locale=locale)
            assert dates.read_date(written, locale) == datetime(2023, month, 14), written
    if locale != "sw_KE":  # where the unit comes first
        for length in ("long", "short"):
            parts = [
                format_unit(*part, length, locale=locale) for part in ((3, "duration-hour"), (25, "duration-minute"))
            ]
            assert durations.read_duration(" ".join(parts), locale) == timedelta(minutes=205), parts


@pytest.mark.parametrize(
    ("written", "locale", "expected"),
    [
        ("2024-03-09T24:00:00Z", None, "2024-03-10T00:00:00+00:00"),
        ("2024-12-31T24:00", None, "2025-01-01T00:00:00"),
        ("2016-12-31T23:59:60Z", None, "2016-12-31T23:59:59+00:00"),
        ("Sun, 01 Jan 2017 08:59:60 +0900", None, "2017-01-01T08:59:59+09:00"),
        ("2024-03-09T24:30:00", None, None),
        ("2024-03-09T18:30:00−05:00", None, "2024-03-09T18:30:00-05:00"),
        ("Sat, 09 Mar 2024 18:30:00 −0500", None, "2024-03-09T18:30:00-05:00"),
        ("2024‑03‑09", None, "2024-03-09T00:00:00"),
        ("2024-W10-6", None, "2024-03-09T00:00:00"),
        ("2020W537T1830Z", None, "2021-01-03T18:30:00+00:00"),
        ("2023-W53-1", None, None),
        ("2024-W10", None, None),
        ("2024-069T18:30+01", None, "2024-03-09T18:30:00+01:00"),
        ("2023-366", None, None),
        ("2024-03-09T18Z", None, "2024-03-09T18:00:00+00:00"),
        ("20240309T183000−0500", None, "2024-03-09T18:30:00-05:00"),
        ("14. června 2023", None, "2023-06-14T00:00:00"),
        ("2022. október 19. 10:05", None, "2022-10-19T10:05:00"),
        ("15 listopada 2023", "pl", "2023-11-15T00:00:00"),
        ("15. listopada 2023.", "hr", "2023-10-15T00:00:00"),
        ("15 listopada 2023", None, None),
        ("١٤ يونيو ٢٠٢٣", None, "2023-06-14T00:00:00"),
        ("14 มิถุนายน 2566", None, "2023-06-14T00:00:00"),
        ("14 มิ.ย. พ.ศ. 2566", "th", "2023-06-14T00:00:00"),
        ("۱۴۰۲/۰۳/۲۴", "fa", None),
        ("14 HAZİRAN 2023", None, "2023-06-14T00:00:00"),
        ("2023年6月14日 午後3時05分", None, "2023-06-14T15:05:00"),
        ("2023. 6. 14. 오후 3:05", None, "2023-06-14T15:05:00"),
        ("14.6.2023 klo 15.05", "fi", "2023-06-14T15:05:00"),
        ("June 14, 2023 at 3pm", None, "2023-06-14T15:00:00"),
        ("Wed, 08/23/2023 - 14:05", None, "2023-08-23T14:05:00"),
        ("01/02/2024", "es-MX", "2024-02-01T00:00:00"),
        ("01/02/2024", "en-CA", None),
        ("01/02/2024, updated 3 May 2024", None, None),
        ("令和6年3月9日", None, "2024-03-09T00:00:00"),
        ("令和元年5月1日", None, "2019-05-01T00:00:00"),
        ("民國113年3月9日 14:05", None, "2024-03-09T14:05:00"),
        ("Top 10 of 2023", None, None),
        ("words " * 500 + "3 May 2024", None, "2024-05-03T00:00:00"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_dates(written, locale, expected):
    found = dates.read_date(written, locale)
    assert (found and found.isoformat()) == expected


def test_a_short_year_is_read_only_when_asked_for():
    assert dates.read_date("09.03.24") is None
    assert dates.read_date("09.03.24", short_years=True) == datetime(2024, 3, 9)
    assert dates.read_date("24.03.09", "ko", short_years=True) is None
    for written in ("09-Mar-24", "Mar 9 '24", "9 March ’24", "2024-Mar-09", "9. Mär 24", "am 9. März 24."):
        assert dates.read_date(written, short_years=True) == datetime(2024, 3, 9)
    assert dates.read_date("le 9 mars 24 à 9:21", short_years=True) == datetime(2024, 3, 9, 9, 21)
    for written in ("9 March 24 comments", "9 March 14:05", "9 March 14.30", "3 of 24", "2024-069"):
        assert dates.read_date(written, short_years=True) is None


def test_strict_dates_and_times():
    assert dates.read_iso_date("0800-12-25") == datetime(800, 12, 25)
    assert [dates.read_iso_date(each) for each in ("9 March 2024", "2024-02-30", "9999-12-31T24:00")] == [None] * 3
    found = [times.read_time(each) for each in ("14:30", "2:30 pm", "14:30:00+01:00", "25:00", "noon")]
    assert [each and each.isoformat() for each in found] == ["14:30:00", "14:30:00", "14:30:00+01:00", None, None]


@pytest.mark.parametrize(
    ("written", "minutes"),
    [
        ("P0Y6M", None), ("P6M", None), ("P0Y6M0D", None), ("P0Y6MT5M", None), ("P1Y", None), ("P0Y0M1D", 1440),
        ("P0Y0MT6M", 6), ("P1H30M", 90), ("P0D30M", 30), ("P1DT", 1440), ("2 months", None), ("1 óra 25 perc", 85),
        ("1 ώρα 5 λεπτά", 65), ("1 tunti 5 minuuttia", 65), ("20 de minute", 20), ("٢٠ دقيقة", 20), ("1時間半", 90),
        ("1 saat 15 dk", 75), ("1 giờ 30 phút", 90), ("an hour and 20 minutes", 80), ("half an hour", 30),
        ("two hours and 20 minutes", None), ("zwei Stunden 20 Minuten", None), ("temps d'attente 20 min", 20),
        ("1个半小时", 90), ("半小时", 30), ("兩個半小時", 150), ("2个小时15分钟", 135), ("一个钟头", 60),
        ("반 시간", 30), ("十二个半小时", None), ("1-2个小时", None),
        ("a quarter of an hour", None), ("three quarters of an hour", None),
        ("1 hour and a half", 90), ("1 ชั่วโมง 30 นาที", 90), ("1小时30分钟左右", 90), ("PT" + "9" * 5000 + "M", None),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_durations(written, minutes):
    assert durations.read_duration(written) == (minutes and timedelta(minutes=minutes))


def test_iso_duration_syntax():
    assert all(map(durations.is_iso_duration, ["P1Y", "PT1H30M", "P0Y6M", "PT0.5S"]))
    assert not any(map(durations.is_iso_duration, ["P", "PT", "P1H", "30 min", "pt5m"]))


@pytest.mark.parametrize(
    ("written", "gtin"),
    [
        ("4006381333931", "4006381333931"), ("978-3-16-148410-0", "9783161484100"),
        ("EAN: 4006381333931", "4006381333931"),
        ("https://id.gs1.org/01/09506000134352", "09506000134352"), ("(01)09506000134352", "09506000134352"),
        ("https://brand.example/p/01/09506000134352/10/AB?17=201225", "09506000134352"),
        ("https://shop.example/01/123", None), ("https://shop.example/p/4006381333931", None), ("00000000", None),
    ],
)  # fmt: skip
def test_gtins(written, gtin):
    assert gtins.read_gtin(written) == gtin
    assert gtin is None or gtins.has_check_digit(gtin)


def test_a_wrong_check_digit():
    assert not gtins.has_check_digit("4006381333932")


@pytest.mark.parametrize(
    ("written", "count"),
    [("1,204", 1204), ("(1.204 Bewertungen)", 1204), ("1 204 avis", 1204), ("٣٨", 38), ("12.0", 12), ("1.2k", None),
     ("2 million", None), ("3万件", None), ("-3", None), ("4.5", None), ("95%", None), ("4 of 38", None),
     ("9" * 50, None)],
)  # fmt: skip
def test_counts(written, count):
    assert numbers.read_count(written) == count


def test_numbers():
    found = [numbers.read_number(each) for each in ("1.250", "-4,5", "1,250", "1e3", "4 kg", "")]
    assert found == [Decimal("1.25"), Decimal("-4.5"), 1250, 1000, None, None]
    assert [numbers.read_number(each, "de") for each in ("1.250", numbers.Number("1.250"))] == [1250, Decimal("1.25")]


@pytest.mark.parametrize(
    "written",
    ["for a<b and c>d", "How to use the <div> tag", "<div> or <span>?", "The <br> tag", "Use <script> with care",
     "if x<a and y>b", "Mail <ada@example.com>", "a<b and c=d>e", "The <p> element", "x<i, y>2"],
)  # fmt: skip
def test_text_keeps_what_only_looks_like_a_tag(written):
    assert text.clean(written, is_markup=True) == text.clean(written) == written


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("<p>for a<b and c>d</p>", "for a<b and c>d"), ("<p>One<p>Two", "One Two"), ("One<br>two", "One two"),
        ('See <a href="/x">th', "See th"), ("<div>Cut short", "Cut short"),
        ("<p>Write &lt;b&gt;x&lt;/b&gt;</p>", "Write <b>x</b>"),
    ],
)  # fmt: skip
def test_text_loses_real_tags(written, expected):
    assert text.clean(written, is_markup=True) == expected


PIECES = [
    *"0123456789 .,:-+/<>&;$€%²½٣٫TPHMZ年月\u0301\ud800\x00",
    "May ",
    "2024",
    "万",
    "円",
    "W",
    "半小时",
    "−",
    "kr",
    "min",
    "&#",
    "</",
    "pm",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from([None, "de", "en-US", "th", "?"]))
def test_no_text_makes_a_reader_raise(written, locale):
    for read in (dates.read_date, durations.read_duration, numbers.read_number, currencies.read_currency):
        read(written, locale)
    for read in (numbers.read_rating, numbers.read_count, gtins.read_gtin, times.read_time, text.clean):
        read(written)
    assert all(0 <= each.start < each.end <= len(written) for each in prices.find_amounts(written, locale))


@pytest.mark.unsanitized
def test_the_tables_are_what_the_script_writes():
    babel = pytest.importorskip("babel.core")
    folder = ROOT / "turbohtml_lexbor" / "_vocabulary" / "cldr"
    if f"CLDR {babel.get_cldr_version()}." not in (folder / "locales.py").read_text("utf-8"):
        pytest.skip("this Babel has another release of CLDR")
    if not unicodedata.unidata_version.startswith(("13.", "14.", "15.")):
        pytest.skip("this Python's Unicode has more scripts, and so gives the tables more languages")
    spec = importlib.util.spec_from_file_location("cldr", ROOT / "scripts" / "cldr.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    assert [name for name, made in script.files().items() if (folder / name).read_text("utf-8") != made] == []
