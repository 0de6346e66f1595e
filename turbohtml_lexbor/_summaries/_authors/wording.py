"""The words that stand around an author's name."""

from __future__ import annotations

import re

from ..visible.phrases import Phrases

CREDIT = 1  # says that an author follows, wherever it stands
ROLE = 2  # says so as a label: before a colon, or in an element of its own
BY = 4  # says so only at the start of a line, or after a divider or a date
HINT = 8  # as a role, but a topic may follow it too
AFTER = 16  # follows the name
LABELS = Phrases({
    CREDIT: """written by, posted by, published by, reported by, reporting by, submitted by, created by, contributed by,
        authored by, recipe by, words by, story by, text by, article by, post by, posts by, articles by, analysis by,
        opinion by, column by, commentary by, essay by, interview by, report by, review by, about the author,
        post author, beitragsautor, geschrieben von, verfasst von, veröffentlicht von, erstellt von, eingestellt von,
        gepostet von, gespeichert von, publiziert von, beitrag von, gastbeitrag von, blogbeitrag von, alle beiträge von,
        artikel von, gastartikel von, leitartikel von, kommentar von, gastkommentar von, analyse von, kolumne von,
        essay von, bericht von, erfahrungsbericht von, testbericht von, reportage von, rezension von, glosse von,
        interview von, text von, rezept von, über den autor, über die autorin, écrit par, publié par, rédigé par,
        posté par, recueillis par, à propos de l auteur, escrito por, publicado por, postado por, sobre el autor,
        sobre o autor, scritto da, pubblicato da, a cura di, articolo di, geschreven door, geplaatst door, skrevet av,
        skrevet af, skriven av, napsal, napsala, napisał, napisała, napisane przez, írta, scris de, ditulis oleh,
        γράφει η, γράφει ο, بقلم, מאת, von unserem korrespondenten, von unserer korrespondentin,
        von unserem mitarbeiter, von unserer mitarbeiterin, von unserem redaktionsmitglied""",
    ROLE: """author, authors, author s, autor, autorin, autoren, autorinnen, autor in, autor innen, autor en, autora,
        autore, autores, autorka, auteur, auteure, auteurs, autrice, verfasser, verfasserin, redakteur, redakteurin,
        автор, авторы, текст, yazar, yazan, szerző, kirjoittaja, teksti, forfatter, författare, penulis, tác giả, text,
        texte, texto, testo, tekst, words, writer, text und fotos, text und foto, text und bilder, text und bild,
        text fotos, text foto, text bilder, text bild, text and photos, words and photos, texte et photos,
        texto y fotos, tekst og foto, text och foto, 文, 作者, 著者, 執筆, 筆者, 记者, 記者, 撰文, 글""",
    BY: "by, von, par, por, door, di, av, af, przez, oleh",
    HINT: "interview, redaktion, protokoll, gespräch, entretien",
    AFTER: "기자, 특파원, 칼럼니스트",
    0: """photo by, photos by, photograph by, photographs by, photography by, image by, images by, picture by,
        illustration by, illustrations by, illustrated by, video by, reviewed by, checked by, edited by, editing by,
        translated by, sponsored by, presented by, powered by, design by, designed by, theme by, foto von, fotos von,
        bild von, übersetzt von, präsentiert von, photo par, foto por, foto di, foto door, foto av""",
})  # fmt: skip
# A line that starts so tells how the piece itself was published.
POSTING = Phrases({
    1: """posted, published, written, updated, filed, submitted, this entry, veröffentlicht, geschrieben, erstellt,
        verfasst, gepostet, publiziert, dieser beitrag, dieser eintrag, dieser artikel, publié, posté, publicad*,
        postado, pubblicat*, geplaatst, gepubliceerd, publisert, publicerad, opublikowan*"""
})  # fmt: skip
NOT_NAMES = Phrases({
    1: """about, more, all, follow, share, posts, articles, profile, contact, email, e mail, twitter, facebook,
        linkedin, instagram, website, subscribe, comment*, kommentar*, author*, autor, autorin, autoren, auteur*, über,
        mehr, alle, kontakt, written, posted, published, updated, by, read, view, show, photo*, foto*, image*, bild,
        bilder, getty, home, login, bio, stories, recent, latest, reporter, editor, writer, correspondent, redakteur*,
        wordpress, teilen, drucken, print, partager, compartir, uncategorized, allgemein, datum, fecha, category,
        kategorie, tags, source, quelle, illustration*"""
})  # fmt: skip


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ROLES = _words("""editor writer reporter correspondent contributor columnist staff journalist analyst producer director
    manager founder president ceo professor redakteur redakteurin korrespondent korrespondentin journaliste periodista
    news press times post inc llc ltd gmbh ag verlag media university institute phd ph.d. md m.d. rd rdn stiftung
    foundation""")
PLACE_STARTS = _words("the new los las san santa são bad st. hong buenos tel united")
DEGREES = _words("dr dr. prof prof. med. rer. nat. phil. mag. ing. dipl.-ing. pd mr. mrs. ms. rev.")
PARTICLES = _words("van von vom der den de del della di da do dos das du la le ter ten zu zur af al el bin ibn ben y")
CONJUNCTIONS = _words("and AND und UND et & y e en och og и")
AFTER_NAMES = _words("""on at am um vom em op dnia w anzeigen ansehen updated published posted aktualisiert
    veröffentlicht zuletzt twitter facebook follow""")
NOBODY = frozenset([
    *_words("unknown none author by false true array anonymous anonym anonyme anónimo anônimo anonimo unbekannt"),
    "news", "blog", "super user", "no author", "author name", "your name",
])  # fmt: skip
ACCOUNTS = _words("admin administrator administrador administrateur webmaster root user editor redaktion")

_AFTER_LABEL = re.compile(r" ?[:：/／] ?| ")
_STARTS_NAMES = _words("von di av af par por door")


def introduction_end(byline: str) -> int:
    """Where the names start, after any words such as "By". "Von" also starts surnames, so a whole name must follow."""
    labels = LABELS.search(byline)
    if not labels or labels[0][1] or labels[0][0] == AFTER or not (gap := _AFTER_LABEL.match(byline, labels[0][2])):
        return 0
    kind, _, end = labels[0]
    if gap[0] == " ":
        word = byline[:end].lower()
        if (word in _STARTS_NAMES and byline.count(" ") < 2) or (kind in (ROLE, HINT) and not word.startswith("aut")):
            return 0
    return gap.end()
