"""Link previews: their texts, URL and media."""

import pytest

from tests.support.markup import ld
from turbohtml_lexbor import schema
from turbohtml_lexbor._entities.page import PageNodes
from turbohtml_lexbor._summaries.metadata import Metadata
from turbohtml_lexbor.schema import Media

URL = "https://news.example/story"
SITE = "https://news.example"
PROSE = "<p>" + "The river rose through the night and fell again by noon. " * 6 + "</p>"


def meta(*pairs):
    return "".join(f'<meta property="{key}" content="{value}">' for key, value in pairs)


def preview(page, base_url=URL):
    return schema.preview(page, base_url=base_url)


def test_a_whole_preview():
    tags = meta(("twitter:image", "c.jpg"), ("og:image", "/a.jpg"), ("og:image", "/b.jpg"), ("og:title", "Kettle"))
    page = f'<title>Other</title>{tags}<link rel="Shortcut Icon" href="/i.png"><meta name=twitter:card content=Summary>'
    page += ld({"@type": "WebSite", "name": "Shop"})
    sources = dict.fromkeys(["title", "image", "images", "card"], "opengraph")
    assert preview(page) == schema.Preview(
        title="Kettle",
        image=f"{SITE}/a.jpg",
        site_name="Shop",
        icon=f"{SITE}/i.png",
        card="summary",
        images=[Media(f"{SITE}/{name}.jpg") for name in "abc"],
        icons=[Media(f"{SITE}/i.png")],
        sources=sources | {"site_name": "json_ld", "icon": "html", "icons": "html"},
    )
    assert schema.preview(page).image == "/a.jpg"


def test_plain_and_empty_pages():
    found = schema.preview("<title> A\n page </title>" + meta(("Description", "About it")))
    assert (found.title, found.description) == ("A page", "About it")
    assert schema.preview("") == schema.Preview()


@pytest.mark.parametrize(
    ("page", "field", "text"),
    [
        (meta(("og:title", "Wann &amp;lt; passt")) + "<h1>Wann &amp;lt; passt</h1>", "title", "Wann &lt; passt"),
        (meta(("og:title", "&lt;i&gt;x&lt;/i&gt;")) + "<title>&lt;i&gt;x&lt;/i&gt;</title>", "title", "<i>x</i>"),
        (meta(("og:title", "&lt;i&gt;x&lt;/i&gt;")) + "<title>&lt;i&gt;x&lt;/i&gt;</title><h1>x</h1>", "title", "x"),
        ("<title>L&amp;#39;été</title><h1>L'été</h1>", "title", "L'été"),
        (meta(("og:title", "{{ title }}")) + "<title>Hafen</title>", "title", "Hafen"),
        (meta(("og:description", "Use &lt;b&gt;x&lt;/b&gt;")) + "Use &lt;b>x&lt;/b>", "description", "Use <b>x</b>"),
        (meta(("og:description", "Use &lt;b&gt;x&lt;/b&gt;")) + "Use <b>x</b>", "description", "Use x"),
        (meta(("dc:description og:description", "Samen tauschen")), "description", "Samen tauschen"),
        (meta(("twitter:title\n OG:title", "種の交換")), "title", "種の交換"),
        (meta(("schema:image og:image", "/a.jpg"), ("og:image", "/b.jpg")), "image", f"{SITE}/a.jpg"),
    ],
)
def test_texts(page, field, text):
    assert getattr(preview(page), field) == text


@pytest.mark.parametrize(
    "page",
    [
        ld({"@type": "NewsArticle", "headline": "Rain", "publisher": {"@type": "Organization", "name": "Le Phare"}}),
        ld({"@type": "Recipe", "name": "Soup", "publisher": "Le Phare"}),
        "<div itemscope itemtype=https://schema.org/BlogPosting><h1 itemprop=headline>Rain</h1><div itemprop=publisher "
        "itemscope itemtype=https://schema.org/Organization><meta itemprop=name content='Le Phare'></div></div>",
        "<meta name=publisher content=https://social.example/phare><meta name=DC.Publisher content='Le Phare'>",
    ],
)
def test_the_publisher_stands_in_for_the_site_name(page):
    assert preview(page).site_name == "Le Phare"
    assert preview(page + meta(("og:site_name", "Phare Sport"))).site_name == "Phare Sport"


def test_type_language_feeds_and_oembed():
    links = [("text/xml+oembed", "/o.xml"), ("application/RSS+xml; charset=utf-8", "/feed"), ("text/html", "/de"),
             ("application/json+oembed", "/o.json"), ("application/atom+xml", "/atom"),
             ("application/rss+xml", "/feed"),
             ("application/rss+xml", "javascript:x")]  # fmt: skip
    page = meta(("og:type", "article"), ("og:locale", "de_AT"))
    found = preview(page + "".join(f'<link rel="alternate" type="{kind}" href="{href}">' for kind, href in links))
    assert (found.type, found.language, found.oembed) == ("article", "de-AT", f"{SITE}/o.json")
    assert found.feeds == [f"{SITE}/feed", f"{SITE}/atom"]


# The URL

CLAIMS = [
    lambda url: meta(("og:url", url)),
    lambda url: f'<link rel="canonical" href="{url}">',
    lambda url: ld({"@type": "Article", "headline": "Rain", "url": url}),
]


@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.parametrize(
    ("base_url", "claimed"),
    [
        (URL, "https://bank.example/login"),
        (URL, "//bank.example/login"),
        (URL, "https://news.example.bank.example/login"),
        (URL, "https://fakenews.example/login"),
        (URL, "https://news.example@bank.example/login"),
        (URL, "https://bank.example@news.example/login"),
        (URL, "https://bank.example\\@news.example/login"),
        (URL, "https://bank.example\\.news.example/login"),
        (URL, "https://bank.example#.news.example/login"),
        (URL, "https://bank.example%2f.news.example/login"),
        (URL, "https://bank.example／.news.example/login"),
        (URL, "http:bank.example/login"),
        (URL, "https://nеws.example/login"),  # with a Cyrillic letter
        (URL, "https://news.example:8443/login"),
        (URL, "ftp://news.example/login"),
        (URL, "data:image/png,x"),
        (URL, "javascript:alert(1)"),
        ("https://ada.github.io/post", "https://bob.github.io/post"),
        ("https://ada.github.io/post", "https://github.io/post"),
        ("https://ada.blogspot.com/post", "https://www.blogspot.com/post"),
        ("https://shop.co.uk/post", "https://bank.co.uk/post"),
        ("https://amp.co.uk/post", "https://bank.co.uk/post"),
        ("https://www.com/post", "https://bank.com/post"),
        ("https://faß.example/post", "https://fass.example/post"),
        ("http://10.0.0.1/post", "http://11.0.0.1/post"),
        # The home page, or an image, in place of the page
        (URL, "https://news.example"),
        (URL, "/"),
        (URL, "https://www.news.example/de/"),
        (URL, "https://news.example/index.html"),
        ("https://news.example/?p=12", "https://news.example/"),
        ("https://news.example/記事/雨", "https://news.example/ja"),
        (URL, "https://news.example/a.PNG?w=4"),
    ],
)
def test_a_false_claim_gives_way_to_the_base_url(claim, base_url, claimed):
    assert preview(claim(claimed), base_url).url == base_url


@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.parametrize(
    ("base_url", "claimed"),
    [
        (f"{URL}?utm_source=chat", URL),
        ("http://news.example/12", "https://WWW.news.example:443/story"),
        ("https://www.news.example/12", "https://sport.news.example/story"),
        ("https://m.news.example/story", "https://www.news.example/story"),
        ("https://en.m.wiki.example/story", "https://en.wiki.example/story"),
        ("https://xn--bcher-kva.example/12", "https://bücher.example/story"),
        ("http://[::1]:8000/12", "http://[::1]:8000/story"),
        ("https://news.example/index.php?utm_source=chat", "https://news.example/"),
        ("https://news.example/wiki/File:Weir.jpg", "https://news.example/wiki/File:Weir.jpg"),
        ("file:///saved/story.html", URL),
        (None, "https://other.example/story"),
    ],
)
def test_a_claim_on_the_same_site_is_kept(claim, base_url, claimed):
    assert preview(claim(claimed), base_url).url == claimed


def test_a_later_claim_is_tried_and_a_base_element_cannot_move_the_url():
    assert preview(meta(("og:url", "https://bank.example/x")) + CLAIMS[1]("/rain")).url == f"{SITE}/rain"
    assert preview(meta(("og:url", "/9"), ("og:image", "/9")) + CLAIMS[1]("/rain")).url == f"{SITE}/rain"
    assert preview('<base href="https://bank.example/">' + CLAIMS[1]("login")).url == URL


@pytest.mark.parametrize("url", ["javascript:x()", "JAVA\tSCRIPT:x()", "\x01javascript:x()", "data:text/html,x"])
def test_a_url_is_never_a_script(url):
    page = (
        meta(("og:url", url), ("og:image", url), ("og:video", url)) + f'<link rel=icon href="{url}"><img src="{url}">'
    )
    assert schema.preview(page) == schema.Preview()


# Media


def test_structured_properties_belong_to_the_url_before_them():
    page = meta(
        ("og:image", "/a.jpg"), ("og:image:url", "/a.jpg"), ("og:image:secure_url", "https://cdn.example/a.jpg"),
        ("og:image", "/b.png"), ("og:image:width", "1200"), ("og:image:height", "630px"),
        ("og:image:type", "image/png"),
        ("og:image", ""), ("og:image:width", "5"),
        ("og:image", "/c.jpg"), ("og:image:width", "auto"), ("og:image:height", "0"),
        ("twitter:image:alt", "A weir"), ("twitter:image", "/a.jpg"),
    )  # fmt: skip
    assert preview(page).images == [
        Media(f"{SITE}/a.jpg", alt="A weir"),
        Media(f"{SITE}/b.png", 1200, 630, type="image/png"),
        Media(f"{SITE}/c.jpg"),
    ]


def test_videos():
    page = meta(
        ("twitter:player", "/embed"), ("twitter:player:width", "480"),
        ("og:video:type", "video/mp4"), ("og:video:secure_url", "/v.mp4"), ("og:video:height", "720"),
    )  # fmt: skip
    assert preview(page).videos == [Media(f"{SITE}/v.mp4", None, 720, type="video/mp4"), Media(f"{SITE}/embed", 480)]


def test_icons():
    page = """<link rel=apple-touch-icon sizes=180x180 href=/t.png><link rel=icon sizes="16x16 48X32" href=/i.ico>
        <link rel='alternate icon' sizes=any type=image/svg+xml href=/i.svg><link rel=icon href=/i.ico>
        <link rel=icon href=""><a rel=icon href=/no></a>"""
    assert preview(page).icons == [
        Media(f"{SITE}/i.ico", 48, 32),
        Media(f"{SITE}/i.svg", type="image/svg+xml"),
        Media(f"{SITE}/t.png", 180, 180),
    ]


def test_a_repeated_name_is_read_once():
    url = "/" + "a" * 20_000
    found = preview(meta(("og:image " * 20_000, url)) + f'<link rel="{"icon " * 20_000}" href="{url}">')
    assert found.images == found.icons == [Media(SITE + url)]


def test_the_images_of_the_main_entity():
    image = {"@type": "ImageObject", "url": "/a.jpg", "width": 800, "height": "600", "caption": "A weir"}
    found = preview(ld({"@type": "Article", "headline": "Rain", "image": [image, "/b.jpg"]}) + "<img src=/c.jpg>")
    assert found.images == [Media(f"{SITE}/a.jpg", 800, 600, "A weir"), Media(f"{SITE}/b.jpg")]
    assert found.sources["image"] == "json_ld"


DECORATIONS = """<header><a href=/><img src=/top.png></a></header><nav><img src=/menu.jpg></nav>
    <img src=/site-logo.png><img src=/t.gif width=1 height=1><img src=/wide.jpg width=728 height=100>
    <img src="https://stats.example/hit?id=1"><img src=/rule.gif><img class=avatar src=/ada.jpg>
    <div class=sidebar><img src=/other.jpg></div><div hidden><img src=/secret.jpg></div>"""


@pytest.mark.parametrize(
    "markup",
    [
        "<img src=/weir.jpg>",
        "<img src=/lazy/blank_placeholder.gif data-src=/weir.jpg width=640 height=420>",
        '<img src="data:image/svg+xml,%3Csvg%3E" data-lazy-src=/weir.jpg>',
        "<img src=/tiny.jpg data-original=/weir.jpg width=1 height=1>",
        '<img src=/tiny.jpg data-srcset="/w_200,h_100/s.jpg 200w,/weir.jpg 900w, /m.jpg 400w">',
        '<img srcset="/s.jpg, /weir.jpg 2x">',
        '<img src="data:image/gif;base64,R0lG"><noscript><img src=/weir.jpg></noscript>',
        "<picture><source data-srcset=/weir.jpg><img src=/spacer.gif></picture>",
        "<a href=/big/weir.jpg><img src=/weir.jpg></a>",
        "<a href=/other-story><img src=/teaser.jpg></a><img src=/weir.jpg>",
        "<img src=/first.jpg><img src=/weir.jpg alt='Lluvia por fin'>",
        "<img src=/first.jpg><img class=wp-post-image src=/weir.jpg>",
    ],
)
def test_a_body_image(markup):
    found = preview(
        "<title>Lluvia por fin</title>"
        f"<body class=right-sidebar>{DECORATIONS}<div><h1>Lluvia por fin</h1>{markup}{PROSE}</div>"
    )
    assert (found.image, found.sources["image"]) == (f"{SITE}/weir.jpg", "html")


def test_decorations_and_obstacles_have_no_body_image():
    assert preview(f"{DECORATIONS}<h1>Rain</h1>{PROSE}").image is None
    assert preview("<title>Page not found</title><img src=/lost.jpg>").image is None
    assert preview("<img src=/a.jpg width=300 height=200 alt=Weir>").images == [
        Media(f"{SITE}/a.jpg", 300, 200, "Weir")
    ]


def test_a_meta_that_repeats_its_names_is_read_once_for_each():
    page = Metadata(PageNodes(meta(("og:title author " * 1000, "A"), ("og:title", "A"))))
    assert (page.raw_metas("og:title"), page.raw_metas("author")) == (["A", "A"], ["A"])
