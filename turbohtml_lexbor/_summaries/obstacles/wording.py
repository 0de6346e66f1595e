"""The wording of walls and error pages. The phrases are the `obstacle` topics of the lexicon."""

from __future__ import annotations

from typing import NamedTuple

from ..._values.text import words
from .. import lexicon
from ..page import title_pieces
from ..visible.phrases import Phrases

# The kinds of phrase. An ambiguous one, such as "Just a moment", counts only as a whole title or heading.
(
    BOT_CHECK, CONSENT, LOGIN, NOT_FOUND, _AMBIGUOUS, _FILLER, _PAGE, _MISSING, _VERIFY, _HUMAN,
    _TOPIC, ACCEPT, POLICY,
) = (1 << bit for bit in range(13))  # fmt: skip
WALLS = BOT_CHECK | CONSENT | LOGIN | NOT_FOUND
_PAIRS = {_PAGE | _MISSING: NOT_FOUND, _VERIFY | _HUMAN: BOT_CHECK}  # Together in a sentence, these state a wall.
SIGNS = WALLS | _MISSING | _HUMAN  # A text with none of these states nothing.
_TOPICS = {
    "bot_check": BOT_CHECK,
    "bot_check_title": BOT_CHECK | _AMBIGUOUS,
    "consent": CONSENT,
    "login": LOGIN,
    "login_title": LOGIN | _AMBIGUOUS,
    "not_found": NOT_FOUND,
    "not_found_title": NOT_FOUND | _AMBIGUOUS,
    "filler": _FILLER,
    "page": _PAGE,
    "missing": _MISSING,
    "verify": _VERIFY,
    "human": _HUMAN,
}
PHRASES = Phrases({kind: lexicon.phrases(f"obstacle.{topic}") for topic, kind in _TOPICS.items()})
CONSENT_PHRASES = Phrases({_TOPIC: lexicon.phrases("obstacle.consent", "obstacle.consent_topic")})
OTHER_PHRASES = Phrases({ACCEPT: lexicon.phrases("obstacle.accept"), POLICY: lexicon.phrases("obstacle.policy")})
_LONGEST_LABEL = 160  # characters


class Label(NamedTuple):
    """The walls that a title or a heading says the page is."""

    walls: int = 0
    is_exact: bool = False  # It says nothing else.
    is_ambiguous: bool = False

    def points(self, wall: int) -> int:
        if not self.walls & wall:
            return 0
        if self.is_ambiguous and wall != NOT_FOUND:
            return int(self.is_exact)
        return 3 if self.is_exact else 1


NO_LABEL = Label()


def stated_walls(phrases: list[tuple[int, int, int]]) -> int:
    """Return the walls that the phrases of one text state beyond doubt."""
    walls = kinds = 0
    for kind, _, _ in phrases:
        kinds |= kind
        walls |= 0 if kind & _AMBIGUOUS else kind & WALLS
    return walls | sum(wall for pair, wall in _PAIRS.items() if kinds & pair == pair)


def read_label(text: str) -> Label:
    if len(text) > _LONGEST_LABEL or not (kinds := PHRASES.kinds(text)) & SIGNS:
        return NO_LABEL
    phrases = PHRASES.search(text)
    others = other_words(text, phrases)
    if walls := stated_walls(phrases):
        return Label(walls, not others)
    if not others:
        return Label(kinds & WALLS, True, True)
    is_login_to_site = phrases[0][:2] == (LOGIN | _AMBIGUOUS, 0) and len(others) <= 3  # "Sign in to Example"
    return Label(LOGIN, False, True) if is_login_to_site else NO_LABEL


def other_words(text: str, phrases: list[tuple[int, int, int]]) -> list[str]:
    """Return the words of a text that are in none of the phrases found in it."""
    starts, ends = [0, *(end for _, _, end in phrases)], [*(start for _, start, _ in phrases), len(text)]
    return words(" ".join(text[start:end] for start, end in zip(starts, ends, strict=True)))


def read_title_label(title: str) -> Label:
    """Return the label of a title, whose other parts may be the site's name but not a headline."""
    if len(title) > 2 * _LONGEST_LABEL or not PHRASES.kinds(title) & SIGNS:
        return NO_LABEL
    parts = title_pieces(title)[::2]
    labels = [read_label(part) for part in parts]
    best = max(labels, key=lambda label: (label.points(label.walls), label.walls))
    if any(len(part.split()) > 6 for part, label in zip(parts, labels, strict=True) if not label.walls):
        return NO_LABEL if best.is_ambiguous else best._replace(is_exact=False)
    return best
