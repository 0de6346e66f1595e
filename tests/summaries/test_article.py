"""Titles, authors and dates of articles, in the ways that pages write them."""

import pickle
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.markup import ld
from tests.support.summary_examples import Example, labelled
from turbohtml_lexbor import schema

URL = "https://news.example/story"
PROSE = "<p>" + "The river rose through the night and fell again by noon. " * 6 + "</p>"


def meta(*pairs):
    return "".join(f'<meta property="{key}" content="{value}">' for key, value in pairs)


def story_page(markup, head="", lang="en"):
    return (
        f'<html lang="{lang}"><title>Rain at last</title>{head}<article><h1>Rain at last</h1>{markup}{PROSE}</article>'
    )


def story(markup, head="", lang="en", **options):
    return schema.article(story_page(markup, head, lang), base_url=URL, **options)


def told(markup, head="", lang="en", url=URL, **fields):
    return Example("article", story_page(markup, head, lang), url, **fields)


@labelled
@pytest.mark.parametrize(
    "page",
    [
        "<title>Rain at last in the valley</title><h1>Home</h1>",
        "<title>Home | Rain at last in the valley</title><h1>Home</h1>",
        "<title>Rain at last in the valley - Blog</title><h1>Blog</h1><h2>Rain at last in the valley</h2>",
        "<title>Startseite</title><h1>Startseite</h1><main><h2>Rain at last in the valley</h2></main>",
        "<h1>Home</h1><h1>Rain at last in the valley</h1>",
        '<title>Valley Voice</title><h1><a href="/">Valley Voice</a></h1><h1>Rain at last in the valley</h1>',
        '<title>The Valley Evening Voice: Rain at last in the valley</title><h1><a href="/">'
        "The Valley Evening Voice</a></h1><h2>Rain at last in the valley</h2>",
        '<h1><span class="kicker">Weather</span> Rain at last in the valley</h1>',
        '<h1><span class="article__dachzeile">Wetter</span><span>: </span><span>Rain at last in the valley</span></h1>',
        "<title>Weather: Rain at last in the valley</title>"
        '<h1><b class="overline">Weather</b>Rain at last in the valley</h1>',
        '<h1 class="x"><span class="title-label">Rain at last in the valley</span></h1>',
        '<h1>Rain at last in the valley<a class="headerlink" href="#top">¶</a></h1>',
        "<title>Rain at last in the valley</title><h1><small>Weather</small><br>Rain at last in the valley</h1>",
        "<h1><small>Weather</small><br>Rain at last in the valley</h1>",
        meta(("og:title", "Exclusive: Rain at last in the valley")) + "<h1>Rain at last in the valley</h1>",
        "<title>Rain at last in the valley | Weather | The Voice</title>",
        "<title>Rain at last in the valley – Valley Voice</title>",
        "<title>Rain at last in the valley :: Voice</title>",
        meta(("og:title", "Rain at last in the valley ⋆ Voice"), ("og:site_name", "Voice")),
        ld({"@type": "Article", "headline": "Rain at last in the valley - News.example"}),
        ld({"@type": "Article", "headline": "Rain at last in the valley | Voice"})
        + "<h1>Rain at last in the valley</h1>",
        ld({"@type": "Article", "name": "Rain at last in the valley", "headline": "weather event"})
        + "<h1>Rain at last in the valley</h1>",
        ld({"@type": "Article", "name": "Rain at last in the valley", "headline": "weather event"})
        + "<title>Rain at last in the valley - Openlore</title>",
        "<title>Valley rain: at last it is here | Voice</title><h1>Rain at last in the valley</h1>",
        meta(("og:title", "Rain at last in the valley")) + "<title>Voice of all</title><h1>Voice of all</h1>",
        *(
            declared + "<title>Rain at last in the valley | Deník Vrabec</title><h1>Rain at last in the valley</h1>"
            for declared in (
                ld({"@type": "Article", "name": "Deník Vrabec"}),
                meta(("og:title", "Deník Vrabec")),
                ld({"@type": "Article", "headline": "Rain at last in the…"}),
                ld({"@type": "Article", "headline": "Rain at last in the va"}),
            )
        ),
        "<title>Αρχική</title><h1>Αρχική</h1><article><h2>Rain at last in the valley</h2></article>",
        "<title>Detail - Stadt Ems</title><h1>Detail</h1><main><h2>Rain at last in the valley</h2></main>",
        "<title>The Voice</title><header><h1>The Voice</h1></header><article><h2>Rain at last in the valley</h2>",
        "<h1><span class=headline__intro>Weather</span><span>Rain at last in the valley</span></h1>",
        "<h1>Rain at last in the valley<span class=subtitle>Farmers are glad</span></h1>",
        "<title>Voice » Blog Archive » Rain at last in the valley</title>",
        "<title>▷ Rain at last in the valley │ Voice</title><h1>Rain at last in the valley</h1>",
    ],
)
def test_the_title_is_the_pieces_own(page):
    yield Example("article", page + PROSE, URL, title="Rain at last in the valley")


@labelled
@pytest.mark.parametrize(
    ("page", "title"),
    [
        ("<title>川が増水｜谷新聞</title><h1><ruby>川<rt>かわ</rt></ruby>が増水</h1>", "川が増水"),
        ("<title>山谷终于下雨了_天气_山谷日报</title><h1>山谷终于下雨了</h1>", "山谷终于下雨了"),
        ("<title>How to use the &lt;div&gt; tag</title>", "How to use the <div> tag"),
        (ld({"@type": "Article", "headline": "for a<b and c>d"}), "for a<b and c>d"),
        (
            "<title>Rain: what it means for farms</title><h1>Rain: what it means for farms</h1>",
            "Rain: what it means for farms",
        ),
        (ld({"@type": "Article", "headline": "Rain at last"}) + "<h1>Our weather desk</h1>", "Rain at last"),
    ],
)
def test_other_titles(page, title):
    yield Example("article", page + PROSE, URL, title=title)


@labelled
@pytest.mark.parametrize(
    ("markup", "authors"),
    [
        (meta(("og:article:author", "Ada Byron")), ["Ada Byron"]),
        (meta(("sailthru.author", "Ada Byron; Bo Ek")), ["Ada Byron", "Bo Ek"]),
        (meta(("DC.creator", "van der Berg, Anna Maria")), ["van der Berg, Anna Maria"]),
        (meta(("author", "Ada Byron, Senior Editor")), ["Ada Byron"]),
        (meta(("author", "Ada Byron, PhD")), ["Ada Byron"]),
        (ld({"@type": "Article", "author": {"name": "Ada Byron, Staff Writer"}}), ["Ada Byron"]),
        (meta(("twitter:label1", "Written by"), ("twitter:data1", "Ada")), ["Ada"]),
        (PROSE * 4 + '<footer>Posted by <a href="/author/ada">ada</a></footer>', ["ada"]),
        (PROSE * 4 + "<p>Autorin: Ada Byron</p>", ["Ada Byron"]),
        ('<div class="hentry"><b class="author vcard"><i class="fn">Ada Byron</i></b>' + PROSE * 4
         + '<ol class="comments"><li class="author vcard"><i class="fn">Bo Ek</i></ol></div>', ["Ada Byron"]),
        (meta(("author", "Ada Byron | 3 May 2024")), ["Ada Byron"]),
        (meta(("author", "José Ortega y Gasset")), ["José Ortega y Gasset"]),
        (meta(("author", "Ana Ruiz y Luis Soto")), ["Ana Ruiz", "Luis Soto"]),
        (meta(("author", "@ada"), ("og:author", "Ada Byron")), ["Ada Byron"]),
        (meta(("author", "Voice"), ("og:site_name", "Voice")) + '<p class="byline">By Ada Byron</p>', ["Ada Byron"]),
        (meta(("author", "Voice"), ("og:site_name", "Voice")), ["Voice"]),
        (ld({"@type": "Article", "author": {"@type": "Person", "name": "Ada Byron and Bo Ek"}}),
         ["Ada Byron", "Bo Ek"]),
        (ld({"@type": "Article", "author": {"@type": "Organization", "name": "Hill Farm and Dale Press"}}),
         ["Hill Farm and Dale Press"]),
        (ld({"@type": "Article", "author": "https://news.example/ada"},
            {"@type": "Person", "name": "Ada", "url": "https://news.example/ada/"}), ["Ada"]),
        (ld({"@type": "WebPage", "author": {"name": "Ada"}}), ["Ada"]),
        ("<p>By Ada Byron and Bo Ek</p>", ["Ada Byron", "Bo Ek"]),
        ("<div>3. Mai 2024 | Von <b>Ada Byron</b></div>", ["Ada Byron"]),
        ('<p>Par <a href="/x">Ada Byron</a> le 3 mai 2024</p>', ["Ada Byron"]),
        ('<a href="/autor/ada">Ada Byron</a>, <a href="/autor/bo">Bo Ek</a>', ["Ada Byron", "Bo Ek"]),
        ('<div class="postAuthor"><a href="/x">Ada Byron<span>Editor</span></a></div>', ["Ada Byron"]),
        ('<p class="byline">Ada Byron March 3, 2016</p>', ["Ada Byron"]),
        ('<p class="author">作者：王小明</p>', ["王小明"]),
        ("<p>By the way, it rained.</p><p>Von Berlin nach Hamburg</p>", []),
        ('<figcaption><span class="author">Cy Dahl</span></figcaption>', []),
        ('<div class="author-box"><h3>About the author</h3><a href="/x">Follow</a></div>', []),
    ],
)  # fmt: skip
def test_authors(markup, authors):
    yield told(markup, authors=authors)


@labelled
@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Rain at last (Daily Wren)", "Rain at last"),
        ("[Daily Wren] Rain at last", "Rain at last"),
        ("【Daily Wren】雨が降る", "雨が降る"),
        ("Rain (at last)", "Rain (at last)"),
        ("[Update] Rain at last", "[Update] Rain at last"),
    ],
)
def test_brackets_come_off_a_title_only_with_the_sites_name(written, title):
    page = f"<title>{written}</title>" + meta(("og:type", "article"), ("og:site_name", "Daily Wren"))
    yield Example("article", page, title=title)


def test_the_language_has_its_own_word_for_and():
    assert story(meta(("author", "Anna Kis és Béla Nagy")), lang="hu").authors == ["Anna Kis", "Béla Nagy"]


def test_every_author_is_kept():
    names = [f"Anna Muller{'a' * count}" for count in range(300)]
    assert story(meta(*(("citation_author", name) for name in names))).authors == names
    assert story(meta(("author", ", ".join(names)))).authors == names


@labelled
@pytest.mark.parametrize(
    ("markup", "lang"),
    [
        ("<p>9. března 2024</p>", "cs"),
        ('<span class="postDate">9 Μαρτίου 2024</span>', "el"),
        ("<div>Ngày 9 tháng 3 năm 2024</div>", "vi"),
        ("<div>2024. gada 9. marts</div>", "lv"),
        ('<p class="date">09.03.24</p>', "de"),
        ("<p>Bad Ems, 9. März 2024 – " + "Es regnet wieder. " * 12 + "</p>", "de"),
        ("<p>LEEDS (March 9, 2024) " + "It is raining again. " * 12 + "</p>", "en"),
        ("<p>Updated 2 April 2024</p><p>Published 9 March 2024</p>", "en"),
        ('<p class="date">Aktualisiert am 02.04.2024, veröffentlicht am 09.03.2024</p>', "de"),
        ('<p>Updated <time datetime="2024-04-02">2 Apr</time> <time datetime="2024-03-09">then</time></p>', "en"),
        ('<abbr class="published" title="2024-03-09">Saturday</abbr>', "en"),
        ('<time class="updated" datetime="2024-03-09">Saturday</time>', "en"),
        (PROSE * 9 + "<p>Erstellt am: 09.03.2024</p>", "de"),
        (PROSE * 9 + '<footer><time datetime="2024-03-09"></time></footer>', "en"),
        (meta(("date", "03/09/2024")) + "<p>09.03.2024</p>", "de"),
        ('<div class="related"><time>2020-01-01</time></div>'.join([PROSE, "<time>2024-03-09</time>"]), "en"),
    ],
)
def test_the_day_that_is_shown(markup, lang):
    yield told(markup, lang=lang, published=datetime(2024, 3, 9))


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        "<p>The mill was opened on 9 March 1924 by the mayor.</p>",
        '<div class="comments"><time datetime="2024-03-09"></time></div>',
        "<figcaption>The weir, 9 March 2024</figcaption>",
        "<p>01/02/2024</p>",
        "<p>However, it opened on 9 March 1924. " + "It is raining again. " * 12 + "</p>",
    ],
)
def test_other_days_are_not_that_of_publication(markup):
    yield told(markup, published=None)


@labelled
def test_properties_outside_any_item():
    head = '<meta itemprop="datePublished" content="2024-03-09"><meta itemprop="author" content="Ada">'
    yield told("", head, published=datetime(2024, 3, 9), authors=["Ada"])


@labelled
def test_an_update_is_not_a_publication():
    yield told('<p class="date">Last updated: 2 April 2024</p>', published=None, modified=datetime(2024, 4, 2))


@labelled
def test_the_date_is_near_the_title_even_in_a_lesser_heading():
    page = "<title>Rain at last | Voice</title><p>1 May 2025</p>" + PROSE + "<h3>Rain at last</h3><i>9 March 2024</i>"
    yield Example("article", page, published=datetime(2024, 3, 9))


def test_the_locale_settles_the_order_of_a_date():
    markup = meta(("date", "01/02/2024"))
    assert [story(markup, lang="fr", locale=locale).published.month for locale in (None, "en-US")] == [2, 1]
    with pytest.raises(ValueError, match="locale"):
        story(markup, locale="American")


def test_selectors():
    markup = (
        meta(("author", "Bo Ek"), ("date", "2020-01-01")) + '<i id="who">By Ada Byron & Cy Dahl</i><b>9 March 2024</b>'
    )
    found = story(markup, selectors={"authors": "#who", "published": "b", "title": "#gone"})
    assert (found.title, found.authors, found.published) == (None, ["Ada Byron", "Cy Dahl"], datetime(2024, 3, 9))
    assert (found.sources["authors"], found.sources["published"]) == ("selector", "selector")


def test_section_keywords_breadcrumbs_and_site_name():
    trail = {
        "@type": "BreadcrumbList",
        "itemListElement": [{"position": 1, "name": "News"}, {"position": 2, "name": "Sky"}],
    }
    declared = story(ld({"@type": "Article", "articleSection": ["Weather"], "keywords": "rain, river,,rain"}, trail))
    assert (declared.section, declared.keywords, declared.breadcrumbs) == (
        "Weather",
        ["rain", "river"],
        ["News", "Sky"],
    )
    tagged = story(
        meta(("article:section", "Sky"), ("article:tag", "a"), ("article:tag", "b"), ("og:site_name", "Voice"))
    )
    assert (tagged.section, tagged.keywords, tagged.site_name) == ("Sky", ["a", "b"], "Voice")
    assert pickle.loads(pickle.dumps(declared)) == declared


def test_a_title_about_markup_is_not_decoded_again():
    title = "Why &lt;b&gt;x&lt;/b&gt; and &amp;amp; differ"
    page = f"<title>{title}</title>{meta(('og:title', title))}<h1>{title}</h1>{PROSE}"
    assert schema.preview(page).title == schema.article(page).title == "Why <b>x</b> and &amp; differ"


MARKUP = """<h1> </h1> <h2> </h2> <title> </title> <p> <li> <ul> </ul> <ol> <b> </b> <br> <tr> <table> <small> <rt>
    <a/href=/> <a/href=/author/a> </a> <i/class=author> <i/class=kicker> <i/class=date> <i/class=ingredients> </i>
    <time/datetime=x> <article> <aside> Ingredients Method By Ada Byron Published Updated Serves 1 cup 2024 1.2.24 May
    : | - é 材料 &shy; &nbsp; Home""".split()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*MARKUP, *" " * 12]), max_size=50).map("".join))
def test_any_markup_gives_a_consistent_record(page):
    for summary in (schema.article, schema.recipe, schema.preview):
        if found := summary(page, base_url=URL):
            fields = found.to_dict()
            sources, confidence = fields.pop("sources"), fields.pop("confidence", {})
            assert confidence.keys() <= sources.keys()
            assert set(sources) == {name for name, value in fields.items() if value not in (None, "", [], {})}


@pytest.mark.parametrize(
    "markup",
    [
        meta(("citation_doi", "doi:10.1000/a(1)"), ("citation_journal_title", "Rivers"))
        + meta(("citation_pdf_url", "/a.pdf")),
        meta(("DC.identifier", "77"), ("DC.identifier", "https://doi.org/10.1000/a%281%29"))
        + meta(("prism.publicationName", "Rivers"), ("citation_pdf_url", "/a.pdf")),
        ld({
            "@type": "ScholarlyArticle",
            "identifier": {"@type": "PropertyValue", "propertyID": "DOI", "value": "10.1000/a(1)"},
            "isPartOf": {"@type": "PublicationIssue", "isPartOf": {"@type": "Periodical", "name": "Rivers"}},
            "encoding": {"encodingFormat": "application/pdf", "contentUrl": "/a.pdf"},
        }),
    ],
)  # fmt: skip
def test_a_papers_doi_journal_and_pdf(markup):
    found = story(markup)
    assert (found.doi, found.journal, found.pdf_url) == ("10.1000/a(1)", "Rivers", "https://news.example/a.pdf")


def test_a_blog_is_no_journal_and_a_url_no_doi():
    found = story(ld({"@type": "Article", "url": URL, "isPartOf": {"@type": "Blog", "name": "Rivers"}}))
    assert (found.doi, found.journal, found.pdf_url) == (None, None, None)


@labelled
def test_a_date_and_an_author_in_embedded_json():
    post = '{"title": "Rain at last", "publishedAt": "2024-03-09", "authors": [{"name": "Ada Byron"}]}'
    script = f'<script id="__NEXT_DATA__" type="application/json">{{"props": {{"post": {post}}}}}</script>'
    yield told(script, published=datetime(2024, 3, 9), authors=["Ada Byron"])


@labelled
@pytest.mark.parametrize("shown", ["<p>March 7, 2022 • 6 min read</p>", '<p class="date">2022.03.07</p>'])
def test_a_dateline_that_shows_the_declared_update_is_not_the_publication(shown):
    head = meta(("article:published_time", "2021-08-23T01:00:00Z"), ("article:modified_time", "2022-03-07T12:00:00Z"))
    page = f"{head}<title>Why we lift</title><article><h1>Why we lift</h1>{shown}</article>"
    yield Example("article", page, published=date(2021, 8, 23), modified=date(2022, 3, 7))


@labelled
def test_a_time_of_day_is_no_author():
    declared = ld(
        {"@type": "NewsArticle", "headline": "Stay alert", "author": {"@type": "Organization", "name": "ANI"}}
    )
    yield Example("article", declared + "<h1>Stay alert</h1><p>Dec 23, 2023 08:40 PM IST</p>", authors=["ANI"])
