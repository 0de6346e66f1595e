"""Find the name that a misspelt one was meant to be."""

import re
from collections.abc import Iterable

LONGEST_NAME = 96  # characters. No name in the vocabulary comes near this, so a longer word is near none of them
_MOST_EDITS = 3
_PUNCTUATION = re.compile(r"[\W_]+")
_WORD = re.compile(r"[A-Z][^\W_A-Z]*|[^\W_A-Z]+")


class Speller:
    """Finds the nearest of a fixed set of names. The work for one word is bounded, whatever its length."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_length: dict[int, list[tuple[int, str, str]]] = {}
        self._by_words: dict[frozenset[str], str] = {}
        self._by_word: dict[str, set[str]] = {}
        for name in sorted(names):
            folded, words = _fold(name), _words_of(name)
            self._by_length.setdefault(len(folded), []).append((_letters_of(folded), name, folded))
            self._by_words[words] = name
            for word in words:
                self._by_word.setdefault(word, set()).add(name)

    def nearest(self, written: str, preferred: frozenset[str] = frozenset()) -> str | None:
        """Return the name that was probably meant, or None. Case and punctuation do not count. In order, it is:

        1. a name that is at most one edit away;
        2. one with the same words, as datePublished has those of published_date;
        3. one that is a few edits away, for the length;
        4. the only name that has those words and more.

        Where some names are `preferred`, they win a tie, and only they can be the third or the fourth.
        """
        if len(written) > LONGEST_NAME or not (folded := _fold(written)):
            return None
        near = [
            (edits, name not in preferred, name)
            for edits, name in self.within(folded, min(_MOST_EDITS, (len(folded) + 1) // 3))
            if edits <= 1 or name in preferred or not preferred
        ]
        edits, _, best = min(near, default=(_MOST_EDITS, False, None))
        if edits <= 1:
            return best
        words = _words_of(written)
        return self._by_words.get(words) or best or self._with_words(words, preferred)

    def within(self, written: str, most: int) -> list[tuple[int, str]]:
        """Return each name that is at most this many edits away, after its number of edits."""
        folded = _fold(written)
        letters, found = _letters_of(folded), []
        for length in range(len(folded) - most, len(folded) + most + 1):
            # A letter that only one of the two has takes an edit, which rules out nearly every name at once.
            allowed = 2 * most - abs(length - len(folded))
            for other_letters, name, other in self._by_length.get(length, ()):
                is_possible = (letters ^ other_letters).bit_count() <= allowed
                if is_possible and (edits := distance(folded, other, most)) <= most:
                    found.append((edits, name))
        return found

    def _with_words(self, words: frozenset[str], preferred: frozenset[str]) -> str | None:
        if not words or not self._by_word.keys() >= words:
            return None
        found = set.intersection(*sorted([self._by_word[word] for word in words], key=len))
        if preferred:
            found &= preferred
        return found.pop() if len(found) == 1 else None


def _fold(name: str) -> str:
    return _PUNCTUATION.sub("", name.lower())


def _words_of(name: str) -> frozenset[str]:
    """Return the words of a name in camel case, or with punctuation between them."""
    return frozenset(map(str.lower, _WORD.findall(name)))


def _letters_of(folded: str) -> int:
    """Return the letters of a word as bits, with a further bit for each repeat of a letter."""
    letters = 0
    for code in map(ord, folded):
        bit = 1 << (code & 31)
        while letters & bit:
            bit <<= 32
        letters |= bit
    return letters


def distance(word: str, other: str, most: int) -> int:
    """Count insertions, deletions, changes and swaps of neighbours (optimal string alignment), stopping past `most`."""
    before_last = last = list(range(len(word) + 1))
    for row, letter in enumerate(other, 1):
        now = [row] + [most + 1] * len(word)
        for column in range(max(1, row - most), min(len(word), row + most) + 1):
            edits = min(last[column] + 1, now[column - 1] + 1, last[column - 1] + (word[column - 1] != letter))
            if row > 1 and column > 1 and word[column - 2] == letter and word[column - 1] == other[row - 2]:
                edits = min(edits, before_last[column - 2] + 1)
            now[column] = edits
        if min(now) > most:
            return most + 1
        before_last, last = last, now
    return last[-1]
