"""Pages that are only a wall or an error, and ordinary pages that look like them. All are written for these tests."""

import pytest

from tests.support.markup import ld
from turbohtml_lexbor import parse
from turbohtml_lexbor._summaries.obstacles import obstacle_error

URL = "https://www.acme.example/shop/kettle"
SENTENCE = "The river rose through the night and fell again by noon, as it does each spring. "
PROSE = f"<p>{SENTENCE * 4}</p>"
LONG = PROSE * 8
MENU = "<header><nav><ul>" + "<li><a href=/c>Category</a></li>" * 150 + "</ul></nav></header>"
FOOTER = f"<footer><p>{SENTENCE * 20}</p></footer>"
NOTICE = "<p>We use cookies to personalise content and ads, and to analyse our traffic.</p><button>Accept all</button>"
BANNER = f"<div class=cookie-banner><h2>We value your privacy</h2>{NOTICE}</div>"
PASSWORD = "<form><input name=user><input type=password name=pw><button>Go</button></form>"


def page(title, body, head=""):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>"


def in_site(title, body):
    return page(title, f"{MENU}<main>{body}</main>{FOOTER}{BANNER}")


def refresh(content):
    return f'<meta http-equiv="Refresh" content="{content}">'


OBSTACLES = {
    "bot_check": [
        page("Just a moment...", "<h1>www.acme.example</h1><noscript><p id=challenge-error-text>Enable it</noscript>"),
        page("Just a moment...", "", refresh("390")),
        page("Attention Required! | Cloudflare", f"<h1>Sorry, you have been blocked</h1>{PROSE}"),
        page("Nur einen Moment…", "<h1>acme.example</h1><p>Bestätigen Sie, dass Sie ein Mensch sind.</p>"),
        page("Access Denied", "<h1>Access Denied</h1>You don't have permission to access this server.<p>Reference #18"),
        page("Acme - Are you a robot?", f"<h1>Acme</h1><h2>We've detected unusual activity</h2>{PROSE}"),
        page("acme.example", "<p>Please enable JS and disable any ad blocker</p>"),
        page("Acme", "<h4>Enter the characters you see below</h4><form action=/validateCaptcha><input name=k></form>"),
        page("Acme Shop", "<h1>Hold on!</h1><p>Please confirm that you are human.</p><div class=h-captcha></div>"),
        page("Acme", "<div class=cf-turnstile data-sitekey=1></div>"),
        page("Making sure you're not a bot!", f"<h1>Making sure you're not a bot!</h1>{PROSE}"),
        page("Вы не робот?", "<h1>Подтвердите, что запросы отправляли вы, а не робот</h1>"),
        page("安全验证", "<div>请拖动下方滑块完成验证</div>"),
        page("しばらくお待ちください...", "<p>人間であることを確認します。</p>"),
        page("Vérification", "<h1>Vérifiez que vous êtes humain</h1><div class=g-recaptcha></div>"),
        '<iframe src="/_Incapsula_Resource?x=1">Request unsuccessful.</iframe>',
        '<script src="https://a.token.awswaf.com/challenge.js"></script><div></div>',
        in_site(
            "Security check | Acme", "<h1>Security check</h1><p>Verify you are human.</p><div id=px-captcha></div>"
        ),
        page("Acme", "<h1>Hang on</h1><p>We need to verify that a human is sending these requests.</p>"),
    ],
    "consent": [
        page("Acme", f"<h1>Wie möchten Sie weiterlesen?</h1>{NOTICE * 4}<p>Oder für 3 € im Monat</p>"),
        page("Cookies | Acme", f"<h1>Cookies</h1>{NOTICE}"),
        page("Before you continue to Acme", f"<h1>Before you continue to Acme</h1>{NOTICE * 6}{MENU}"),
        page(
            "Acme",
            "<h1>Bevor Sie zu Acme weitergehen</h1><p>Wir verwenden Cookies und Daten.<form><button>Alle akzeptieren",
        ),
        page(
            "Acme",
            "<h1>Willkommen auf Acme!</h1><p>Nutzen Sie Acme wie gewohnt mit Werbung und Tracking, indem Sie der "
            "Nutzung aller Cookies zustimmen.</p><button>Zustimmen und weiter</button>",
        ),
        page("Acme Privacy Gate", "<div id=message></div>"),
        page(
            "Acme",
            "<h2>Votre vie privée</h2><p>Nous et nos partenaires utilisons des cookies.<p><a href=#>Accepter</a>",
        ),
        page("acme.example", f"<div class=consent-dialog role=dialog>{NOTICE}</div>"),
        page(
            "Cookies op Acme",
            "<h1>Cookies op Acme</h1><p>Acme maakt gebruik van cookies om advertenties te tonen die "
            "bij je passen.<form><input type=submit value=Akkoord></form>",
        ),
        page("Acme", "<h1>Tu privacidad es importante</h1><p>Usamos cookies propias y de terceros.<p><button>Aceptar"),
    ],
    "login": [
        page("Log in | Acme", PASSWORD),
        page("Login • Acme", "<div id=root></div>"),
        page("Sign in to Acme · Acme", f"<h1>Sign in to Acme</h1>{PASSWORD}"),
        page("Log in or sign up to view", ""),
        page("Acme", f"<h1>Welcome back</h1>{PASSWORD}"),
        page("Acme", "<p>You must be logged in to view this page.</p><a href=/login>Log in</a>"),
        page("Protected: Notes", f"<h1>Protected: Notes</h1><p>This content is password protected.</p>{PASSWORD}"),
        page("Sign in - Accounts", "<h1>Sign in</h1><input type=email><button>Next</button>"),
        page("Acme", f"<h1>ログイン</h1>{PASSWORD}<div class=g-recaptcha></div>"),
        in_site("Anmelden – Acme", f"<h1>Mein Konto</h1>{PASSWORD}"),
        in_site("Acme", f"<h1>Iniciar sesión</h1>{PASSWORD}"),
    ],
    "not_found": [
        page("Acme", "<h1>Lost?</h1><p>The page you tried to reach doesn't seem to exist.</p>"),
        page(
            "Acme", f"{MENU}<div>Die Seite, die Sie suchen, gibt es nicht.</div>", "<meta name=robots content=NOINDEX>"
        ),
        page("404 Not Found", "<center><h1>404 Not Found</h1></center><hr><center>nginx</center>"),
        page("404: This page could not be found", "<h1>404</h1><h2>This page could not be found.</h2>"),
        page("Acme", "<p>Sorry, we couldn’t find that page.</p><a href=/>Home</a>"),
        page("Page not found", f"<h1>Page not found</h1><aside>{ld({'@type': 'Product', 'name': 'Toaster'})}</aside>"),
        page("Acme", f"<div class=account>{PASSWORD}</div><h1>Page not found</h1>"),
        in_site("Page not found – Acme", "<h1>Well, this is awkward</h1><h2>Popular</h2><a href=/a>Mug $12</a>"),
        in_site("Acme", "<h1>Oops! That page can’t be found.</h1>"),
        in_site("Acme", "<h2>Die gewünschte Seite wurde leider nicht gefunden</h2>"),
        in_site("Acme", "<h1>Oups, la page que vous cherchez n'existe pas</h1>"),
        in_site("Acme | Página no encontrada", "<p>Prueba el buscador.</p>"),
        in_site("Ошибка 404", "<h1>Страница не найдена</h1>"),
        in_site("Acme", "<h1>お探しのページが見つかりませんでした</h1>"),
        in_site("页面不存在_Acme", ""),
        in_site("Acme", "<h1>الصفحة غير موجودة</h1>"),
        in_site("Acme", "<h1>Ukurasa haupatikani</h1>").replace("<body>", '<body class="error404 custom">'),
        page("Acme", f"{MENU}<h1>Lost?</h1>", '<meta name="prerender-status-code" content="404">'),
    ],
    "redirect": [
        refresh("0;url=/new"),
        page("Please wait…", "", refresh("2;url=/new")),
        page("Redirecting…", "<h1>Redirecting…</h1><a href=/new>Click here</a>", refresh("0; URL='/new'")),
        page("Umgezogen", "<p>Sie werden weitergeleitet.</p>", refresh("5, /new") + "<link rel=canonical href=/new>"),
        f"<noscript>{refresh('0;URL=/new')}</noscript><title>/new</title><script>location.replace('/new')</script>",
    ],
}

ORDINARY = [
    "",
    page("Acme", "<div id=root></div>"),
    page("Acme", '<div id=root></div><script src="/_Incapsula_Resource?x=1"></script>'),
    # Banners, and pages about cookies
    page("Kettle | Acme", f"<h1>Kettle</h1><p>$20</p>{BANNER}"),
    page("Kettle | Acme", f"{NOTICE}<h1>Kettle</h1><p>$20</p>"),
    page("Kettle | Acme", f"{NOTICE}<div>Kettle</div><div>$20</div>"),
    page("Kettle | Acme", f"<div role=dialog><h1>We value your privacy</h1>{NOTICE}</div><h1>Kettle</h1>"),
    page("Acme", f"{BANNER}<p>Open daily from nine.</p>"),
    page("Acme", f"<div id=app></div>{BANNER}"),
    page("Acme", f"<h1>Acme</h1>{PROSE}{NOTICE}"),
    page("Oat cookies", f"<h1>Oat cookies</h1><p>Bake the cookies for ten minutes, and let the cookies cool.{BANNER}"),
    page("Cookie policy", f"<h1>Cookie policy</h1>{NOTICE * 9}"),
    page("Why we value your privacy", f"<h1>Why we value your privacy</h1>{PROSE}{BANNER}"),
    ld({"@type": "Product", "name": "Kettle"}) + BANNER,
    # Pages about walls
    page("Privacy settings on a phone", "<div id=root></div>", "<meta property=og:description content='A guide'>"),
    page("Fixing page not found errors", "<div id=root></div>", "<meta property=og:description content='A guide'>"),
    in_site("404 Not Found - HTTP | Acme", f"<h1>404 Not Found</h1>{LONG}"),
    page("How to fix a page not found error", f"<h1>How to fix a page not found error</h1>{PROSE}"),
    page("Access denied: the closing of an archive", f"<h1>Access denied: the closing of an archive</h1><p>{SENTENCE}"),
    page("Are you a robot? A history of the test", f"<h1>Are you a robot? A history of the test</h1>{PROSE}"),
    page("Just a moment", f"<article><h1>Just a moment</h1><time>May 1, 2024</time><p>{SENTENCE}</p></article>"),
    page("Not Found", "<h1>Not Found</h1>" + ld({"@type": "Product", "name": "Not Found"})),
    page("Page Not Found mug", "<h1>Page Not Found mug</h1><p>$12.00</p><button>Add to cart</button>"),
    page("Peugeot 404 | Acme", "<h1>Peugeot 404</h1>"),
    page("Rain at last | Connexion", "<h1>Rain at last</h1>"),
    page("Log in to your router", f"<h1>Log in to your router</h1>{PROSE}"),
    page("Not found: a history of errors", f"<h1>Not found: a history of errors</h1><p>{SENTENCE}"),
    page("One more step", f"<h1>One more step</h1>{PROSE}"),
    page("Kettle", "<h1>Kettle</h1><p>$20</p><p>Sign in to your account</p>" + PASSWORD),
    # Forms beside the content
    page("Kettle", f"<header>{PASSWORD}</header><h1>Kettle</h1><p>$20</p>"),
    page("Kettle", f"<h1>Kettle</h1><p>$20</p><div class=modal><h1>Log in</h1>{PASSWORD}</div>"),
    page("Rain", f"<h1>Rain</h1><p>{SENTENCE}</p><p>Log in to continue reading.</p>{PASSWORD}"),
    page("Contact", "<h1>Contact</h1><textarea></textarea><p>I'm not a robot</p><div class=g-recaptcha></div>"),
    page("Kettle", "<h1>Kettle</h1><p>This product is no longer available.</p><p hidden>Page not found</p>"),
    # Refreshes that are no redirect
    page("News", f"<h1>News</h1>{LONG}", refresh("0;url=/new")),
    page("Scores", "<h1>Scores</h1>", refresh("60")),
    page("Scores", "<h1>Scores</h1>", refresh(f"5;url={URL}")),
    page("Account", "<h1>Account</h1>", refresh("900;url=/logout")),
    page("Kettle", "<h1>Kettle</h1>", f"<noscript>{refresh('0;url=/nojs')}</noscript>"),
]


@pytest.mark.parametrize(
    ("obstacle", "html"),
    [pytest.param(kind, html, id=f"{kind}-{n}") for kind, pages in OBSTACLES.items() for n, html in enumerate(pages)],
)
def test_obstacles(obstacle, html):
    found = parse(html, URL)
    assert found.preview().obstacle == obstacle
    assert (found.product(), found.article(), found.recipe()) == (None, None, None)


@pytest.mark.parametrize("html", ORDINARY, ids=range(len(ORDINARY)))
def test_ordinary_pages(html):
    assert parse(html, URL).preview().obstacle is None
    assert obstacle_error(html.replace(URL, "#")) is None


@pytest.mark.parametrize(
    ("content", "target"),
    [
        ("0;url=/a?b=1&amp;c=2", "https://www.acme.example/a?b=1&c=2"),
        (" 1.5 , URL = 'b' ignored", "https://www.acme.example/shop/b"),
        ("0 https://other.example/", "https://other.example/"),
        ("900;url=/logout", "https://www.acme.example/logout"),
        ("0;url=javascript:alert(1)", None),
        ("0;url=data:image/svg+xml,x", None),
        ("0;url=#top", None),
        ("url=/a", None),
        ("5", None),
    ],
)
def test_the_target_of_a_refresh(content, target):
    assert parse(refresh(content), URL).preview().redirect == target


def test_the_error_names_the_obstacle_and_the_target():
    assert obstacle_error(page("404", "")) == 'the page is only a "not found" page (obstacle: not_found)'
    message = obstacle_error(parse(refresh("0;url=/new"), URL))
    assert message == "the page is only a redirect to https://www.acme.example/new (obstacle: redirect)"


def test_real_pages_are_no_obstacles(real_pages):
    assert [each.name for each in real_pages if obstacle_error(parse(each.html, each.url))] == []
