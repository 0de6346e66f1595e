"""Authors and dates that a page shows, in many languages, and what only looks like them."""

from datetime import date

import pytest

from tests.summaries.test_article import PROSE, ld, meta, told
from tests.support.summary_examples import Example, labelled
from turbohtml_lexbor import schema

ADA, BOTH = ["Ada Byron"], ["Ada Byron", "Tom Ek"]
DAY = date(2024, 3, 9)
RUNNING = "It rained. " * 30


def article(**properties):
    return ld({"@type": "NewsArticle", "headline": "Rain at last", **properties})


def ending_with(markup, **fields):
    return Example("article", f"<title>Rain at last</title><article><h1>Rain at last</h1>{PROSE * 4}{markup}", **fields)


@labelled
@pytest.mark.parametrize(
    "line",
    [
        "Von {}, Berlin", "Ein Gastbeitrag von {}", "Von unserer Korrespondentin {}", "Text und Fotos: {}",
        "Autor*in: {}", "Posted in Weather by {} on March 9, 2024", "By {} Tuesday, March 3, 2016",
        "By {} Updated Nov 13, 2019", "Analysis by {}", "Propos recueillis par {}", "A cura di {}", "Oleh {}",
        "Írta: {}", "Scris de {}", "Γράφει η {}", "<div>By</div><div>{}</div>", "<dl><dt>Autor<dd>{}</dl>",
        "By <a href=/x>{}</a> <a href=/y>Weather</a>", "<i class='fa fa-user'></i> {}",
        "<span class=posted-by>{}</span>", "<span class=byline>{} for The Voice</span>",
        "<span class=author>{} (dpa)</span>", "<div class=author><b>Senior Editor</b><b>{}</b></div>",
    ],
)  # fmt: skip
@pytest.mark.parametrize("name", ["Ada Byron", "Wei Zhang", "Tarn d'Orrel"])
def test_a_labelled_name(line, name):
    yield told(f"<div>{line.format(name)}</div>", authors=[name])


@labelled
@pytest.mark.parametrize(
    ("markup", "authors"),
    [
        ("Veröffentlicht am 9. März 2024 von ada", ["ada"]),
        ("Submitted by <span>ada</span> on Sat, 03/09/2024", ["ada"]),
        ("By Ada", ["Ada"]),
        ("Von dpa", ["dpa"]),
        ("<span itemprop=author><meta itemprop=name content='Ada Byron'></span>", ADA),
        ("Von Prof. Dr. Ada Byron", ["Prof. Dr. Ada Byron"]),
        ("Von Ada Byron (Text) und Tom Ek (Fotos)", BOTH),
        ("By Ada Byron in Leeds and Tom Ek in York", BOTH),
        ("By Ada Byron, New York", ADA),
        ("Interview: Ada Byron", ADA),
        ("09.03.2024 10:15 Uhr – Ada Byron", ADA),
        ("<span>Ada Byron</span><time>9 March 2024</time>", ADA),
        ("<a href=/team/quenna-lornevale>Quenna Lornevale</a>", ["Quenna Lornevale"]),
        ("Автор: Анна Иванова", ["Анна Иванова"]),
        ("بقلم أحمد علي", ["أحمد علي"]),
        ("홍길동 기자", ["홍길동"]),
        ("2024年3月9日 来源：新华网 作者：王小明", ["王小明"]),
    ],
)
def test_other_bylines(markup, authors):
    yield told(f"<p>{markup}</p>", authors=authors)


@labelled
@pytest.mark.parametrize(
    "line",
    [
        "Photo by Tom Ek", "Foto: Tom Ek", "Reviewed by Tom Ek", "Sponsored by Acme Tools", "Bad Homburg, 09.03.2024",
        "Local News | 9 March 2024", "Por favor", "Von Anfang an", "Di Maio incontra Conte", "Text: Lukas 2, 1-20",
        "Interview: Neue Wege", "<h2>By Christmas</h2>", "<h3>Tom Ek</h3>", "싱글 제외",
    ],
)  # fmt: skip
def test_what_names_no_author(line):
    yield told(f"<div>{line}</div>", authors=[])


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        "<p>Von Ada Byron</p>",
        "<p><i>Ada Byron</i></p>",
        f"<p>{RUNNING}(Ada Byron, 9.3.2024)</p>",
        f"<p>{RUNNING}<em>By Ada Byron</em></p>",
        "<p>(Reporting by Ada Byron; Editing by Tom Ek)</p>",
        "<p>This entry was posted in Weather on March 9, 2024 by Ada Byron.</p>",
        "<h3>About the author</h3><p><b>Ada Byron</b> writes on rivers.</p>",
        "<div class=author-bio><p>Ada Byron is a writer in Leeds.</p></div>",
    ],
)
def test_a_name_at_the_end(markup):
    yield ending_with(markup, authors=ADA)


@labelled
def test_a_list_of_other_pieces_under_the_heading_is_not_its_margin():
    teaser = "<aside><h3>Recent</h3><i class=date>2 May 2020</i> <i class=author>Tom Ek</i></aside>"
    page = f"<div><div><div><h1>Rain at last</h1></div></div></div>{teaser}{PROSE}"
    yield Example("article", page, authors=[], published=None)


@labelled
@pytest.mark.parametrize(
    "declared",
    [
        article(author={"name": "admin"}),
        article(author={"name": "ada.byron"}),
        article(author={"@type": "Organization", "name": "Voice"}, publisher={"name": "Voice"}),
        meta(("author", "Pixel Agentur, www.pixel.example")),
        meta(("author", "{{ author }}")),
    ],
)
def test_a_byline_goes_before_what_a_template_declares(declared):
    yield told(declared + "<p>Von Ada Byron</p>", authors=ADA)


@labelled
@pytest.mark.parametrize(
    ("declared", "authors"),
    [
        (article(author={"name": "Ada Byron, Voice.example"}), ADA),
        (article(author={"name": "Ada Byron (ada@news.example)"}), ADA),
        (article(author={"name": "Ada Byron, Tom Ek"}), BOTH),
        (article(author=[{"name": "Ada Byron"}, {"name": "Voice"}], publisher={"name": "Voice"}), ADA),
        (article(author={"name": "anónimo"}), []),
        (article(author={"url": "/ada"}) + ld({"@type": "Person", "@id": "https://news.example/ada", "name": "Ada"}),
         ["Ada"]),
        (meta(("citation_author", "Martin Soto, Ana Belisa")), ["Martin Soto, Ana Belisa"]),
        (ld({"@type": "VideoObject", "name": "Rain at last", "author": "Ada Byron"}), ADA),
        (ld({"@type": "VideoObject", "name": "Snow", "author": "Ada Byron"}), []),
    ],
)  # fmt: skip
def test_declared_authors(declared, authors):
    yield told(declared, authors=authors)


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        "<p>9.3.24</p>",
        "<p>Von Ada Byron am 9. März 2024 in Wetter, Fluss und Land.</p>",
        f"<p><b>09.03.2024</b> {RUNNING}</p>",
        f"<p>Frankfurt am Main, 9. März 2024 – {RUNNING}</p>",
        f"<p>SAN JOSE, Calif., March 9, 2024 /Wire/ -- {RUNNING}</p>",
        "<span class=date data-timestamp=1709978400>vor 2 Tagen</span>",
        "<relative-time datetime=2024-03-09></relative-time>",
        "<p>Anmeldung bis 20.05.2024</p><p>09.03.2024</p>",
        "<header>9. März 2024</header>",
        PROSE * 5 + "<p>Dieser Beitrag wurde am Samstag, 9. März 2024 um 10:15 Uhr veröffentlicht und abgelegt.</p>",
        meta(("date", "2025-01-01")) + "<p>Veröffentlicht am 9. März 2024</p>",
        article(datePublished="2024-03-08T23:30:00Z") + meta(("article:published_time", "2024-03-09T00:30:00+01:00")),
        article(datePublished="2024-03-08T23:00:00Z") + "<p>9. März 2024</p>",
        article(datePublished="2024-03-10T01:53:14Z") + "<p>March 9, 2024 5:53 PM</p>",
        article(datePublished="2024-03-09T01:53:14Z") + "<p>March 8, 2024 4:20 PM</p>",
        ld({"@type": "VideoObject", "name": "Rain at last", "uploadDate": "2024-03-09"}),
    ],
)
def test_the_day_of_publication(markup):
    yield told(markup, lang="de", published=DAY)


@labelled
def test_the_day_in_a_signature():
    yield ending_with(f"<p>{RUNNING}(Ada Byron, 9.3.2024)</p>", published=DAY)


@labelled
def test_a_day_in_a_table_is_not_that_of_publication():
    yield ending_with("<table><tr><td>First flood<td>24 November 1994</table>", published=None)


@labelled
@pytest.mark.parametrize(
    ("path", "markup"),
    [
        ("/2024/mar/09/rain", ""),
        ("/2024/03/12", "<p class=date>9 March 2024</p>"),
        ("/a/20190101.html", "<p class=date>9 March 2024</p>"),
        ("/2024/03/rain", "<p>20 August 2024</p><p>9 March 2024</p>"),
        ("/2024/03/09/rain", article(datePublished="2026-01-01")),
        ("/2021/01/01/rain", article(datePublished="2024-03-09") + "<p>9 March 2024</p>"),
    ],
)
def test_the_address_and_the_page_are_held_against_each_other(path, markup):
    yield told(markup, url=f"https://news.example{path}", published=DAY)


@labelled
@pytest.mark.parametrize("line", ["Text: Ada Byron Foto: Tom Reed", "Autor: Ada Byron Datum: 9.3.2024"])
def test_the_next_label_is_no_part_of_a_name(line):
    yield told(f"<p>{line}</p>", authors=ADA)


@labelled
@pytest.mark.parametrize("name", ["Swantje Berg", "Wei Zhang", "Ngozi Okafor", "Priyanka Raman"])
@pytest.mark.parametrize("markup", ["<p>{} | 9 March 2024</p>", "<p><span>{}</span><time>9 March 2024</time></p>"])
def test_a_name_beside_the_date_counts_whatever_its_origin(markup, name):
    yield told(markup.format(name), authors=[name])


@labelled
@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("Ada Byron|Tom Ek", BOTH),
        ("Ada Byron MS, RDN, LD", ADA),
        ("Ada Byron The Associated Press", ADA),
        ("Ada Byron, Chief Technology Officer and Head of Research", ADA),
    ],
)
def test_what_follows_a_declared_name(written, authors):
    yield told(article(author=written), authors=authors)


@labelled
@pytest.mark.parametrize(
    ("title", "lang"),
    [("Keep reading", "en"), ("Weitere Artikel", "de"), ("À lire aussi", "fr"), ("関連記事", "ja")],
)
def test_the_date_and_author_of_a_suggested_piece_are_not_the_pieces_own(title, lang):
    teaser = '<a href="/frogs"><b>Frogs</b> <time datetime="2025-01-08">Jan 8</time> <i class=author>Tom Ek</i></a>'
    page = f'<html lang="{lang}"><article>{{}}<h1>Rain</h1>{PROSE}<div><h2>{title}</h2>{teaser}</div></article>'
    yield Example("article", page.format("<p>2024-03-09</p>"), published=DAY, authors=[])
    yield Example("article", page.format(""), published=None)


@pytest.mark.parametrize(
    ("written", "shown", "count"),
    [
        ("Ruiz Soto, Ana María", "Ana María Ruiz Soto es periodista.", 1),
        ("Ruiz Soto, Ana María", "Por ANA RUIZ SOTO", 1),
        ("Vaughan Williams, Ursula Joan", "By Ursula Joan Vaughan Williams", 1),
        ("Ruiz Soto, A. M.", "", 1),
        ("Ada Byron, Tom Ek", "By Tom Ek and Ada Byron", 2),
        ("Ada Byron, Tom Ek", "", 2),
    ],
)
def test_the_page_tells_surnames_first_from_two_authors(written, shown, count):
    for declared in (meta(("author", written)), article(author=written)):
        assert len(schema.article(f"{declared}<h1>Rain at last</h1><p>{shown}</p>").authors) == count
