"""The ingredients and instructions that a page shows, found by their headings or their classes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile

from ..._values.text import collapse
from ..cached import cached
from ..lexicon import phrases
from ..page import PageView, innermost, outermost
from ..records import Group
from ..visible import marks
from ..visible.marks import INGREDIENTS, INSTRUCTIONS, ROW, TAGS_ONLY
from ..visible.outline import Outline, TextSpan, VisibleElement
from ..visible.phrases import Phrases
from .groups import Grouping, flat, is_title

_OTHER = 1  # a section that ends the one before it
_TITLES = Phrases({
    INGREDIENTS: phrases("recipe.ingredients"),
    INSTRUCTIONS: phrases("recipe.instructions"),
    _OTHER: phrases("recipe.other_section"),
})  # fmt: skip
_SPOONS = Phrases({1: phrases("recipe.measure")})  # Only recipes use these. Grams and litres are also products'.
_LEAST_MEASURED = 3  # lines with an amount that make a list a recipe's, where no heading says so
_NOT_THE_RECIPE = marks.NAVIGATION | marks.FOOTER | marks.COMMENTS | marks.DIALOG | marks.RELATED
_TITLE_LINE = 80  # bytes
_RANKS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_PLAIN_RANK = 6  # of a title that is only styled as a heading
_ORNAMENT = re.compile(r"\W{1,3}")
_AFTER_PLAIN_TITLE = re.compile(r"\W*(?:[(（].*)?|.*[:：]")
_JOINED_WORDS = re.compile(r"(?<=\w)\x1f(?=[^\W\d])(?!e?s\b|e?n\b)")  # but not a plural's ending
_STEP_NUMBER = re.compile(rf"(?:(?:{'|'.join(phrases('recipe.step'))}) ?)?\d+[.):]?", re.IGNORECASE)


class Sections:
    def __init__(self, outline: Callable[[], Outline], untitled: int = 0) -> None:
        """No title is looked for within the marks `untitled`."""
        self._untitled = untitled
        self._outline = outline
        self._after = 0  # where the ingredients end

    @cached
    def _visible(self) -> Outline:
        return self._outline()

    @cached
    def _outside(self) -> int:
        """The parts of the page to pass over. One that holds most of its text is only a wrapper with such a class."""
        visible, marked = self._visible, _NOT_THE_RECIPE
        element = visible.element_at(visible.size // 2).closest(marked)
        while element:
            if 2 * element.size > visible.size:
                marked &= ~element.marks | marks.COMMENTS
            element = element.parent and element.parent.closest(_NOT_THE_RECIPE)
        return marked

    @cached
    def ingredients(self) -> list[Group]:
        return self._headed(INGREDIENTS) or next(self._classed(INGREDIENTS), []) or self._unheaded()

    @property
    def first_ingredient(self) -> VisibleElement | None:
        """The element at which the ingredients start, if their title or their list is known."""
        return self._visible.element_at(self._after + 1) if self._after else None

    @property
    def is_recipe(self) -> bool:
        """Whether the page shows a recipe. Soap has ingredients too, but neither instructions nor spoons."""
        lines = flat(self.ingredients)
        return bool(lines) and (bool(self.instructions) or _is_cooked(lines))

    @cached
    def instructions(self) -> list[Group]:
        return self._headed(INSTRUCTIONS) or next(self._classed(INSTRUCTIONS), []) or self._after_ingredients()

    def shaped(self, ingredients: list[str]) -> list[Group] | None:
        """Return declared ingredients in the groups of a section or an element that shows just as many."""
        visible = self._visible
        ranges = [(title.end, end) for title, end, _ in self._ranges(INGREDIENTS)]
        is_split = len(ranges) > 1
        ranges += [(element.start, element.end) for element in outermost(visible.elements(INGREDIENTS, self._outside))]
        for start, end in ranges:
            entries = visible.elements(marks.ITEM | ROW, 0, start, end)
            # One unbroken list has no headings to give, which spares reading it.
            is_one = len(entries) == len(ingredients) and all(
                element.start <= last.end + 1 for last, element in pairwise(entries)
            )
            if is_one and not visible.elements(marks.HEADING | marks.BOLD, 0, start + 1, entries[0].start):
                return [Group(None, ingredients)]
            if len(entries) >= len(ingredients) and (groups := _shaped(ingredients, self._groups(start, end))):
                return groups
            is_split = is_split or not entries
        # The lines may be paragraphs, or under several titles.
        return _shaped(ingredients, self._headed(INGREDIENTS)) if is_split else None

    @property
    def has_title(self) -> bool:
        return any(kind == INGREDIENTS for kind, _, _ in self._titles)

    @cached
    def _titles(self) -> list[tuple[int, TextSpan, int]]:
        """The lines that head a section: its kind, the line, and its rank."""
        visible = self._visible
        found = []
        for span in visible.find(_TITLES, self._outside | marks.BUTTON | self._untitled):
            if not span.starts_line and not _ORNAMENT.fullmatch(span.before(16)):
                continue
            rest = span.after(_TITLE_LINE)
            end = span.end + len(rest.encode())
            element = span.element
            if end - span.start >= _TITLE_LINE or (element.within & marks.LINK and not element.within & marks.HEADING):
                continue
            heading = element.closest(marks.HEADING) if element.within & marks.HEADING else None
            # Many pages style a plain element as a heading. Such a one must say little else.
            if (
                heading
                or (element.within & marks.BOLD and element.end >= end - 1)
                or _AFTER_PLAIN_TITLE.fullmatch(rest)
            ):
                rank = _RANKS.get(heading.tag, _PLAIN_RANK) if heading else _PLAIN_RANK
                found.append((span.kind, visible.lines(span.start, end)[0], rank))
        return found

    def _ranges(self, kind: int) -> Iterator[tuple[TextSpan, int, bool]]:
        """Yield each title of a kind, where its section ends, and whether the next title is what ends it."""
        visible, titles = self._visible, self._titles
        for index, (own_kind, title, rank) in enumerate(titles):
            if own_kind != kind:
                continue
            limit = titles[index + 1][1].start if index + 1 < len(titles) else visible.size
            # A heading is often wrapped, alone or with buttons.
            holder: VisibleElement | None = title.element
            while holder and (holder.end <= title.end + 1 or not self._has_entries(holder, title, limit)):
                if holder.end >= limit:
                    break
                holder = holder.parent
            end = min(limit, holder.end) if holder else limit
            headings = visible.elements(marks.HEADING, 0, title.end, end)
            # After a plain title, a heading that comes before any entry is a group's, and so are its equals.
            if rank == _PLAIN_RANK and headings and headings[0].start <= title.end + 1:
                rank = _RANKS.get(headings[0].tag, _PLAIN_RANK) - 1
            ends = (
                element.start
                for element in headings
                if _RANKS.get(element.tag, _PLAIN_RANK) <= rank and not _is_step(element)
            )
            end = next(ends, end)
            yield title, end, end >= limit - 1

    def _has_entries(self, holder: VisibleElement, title: TextSpan, limit: int) -> bool:
        if not holder.holds & (marks.ITEM | ROW | marks.PARAGRAPH):
            return holder.end - title.end > _TITLE_LINE
        end = min(holder.end, limit)
        has_lines = holder.marks & marks.PARAGRAPH and end > title.end + 1
        return bool(has_lines or self._visible.elements(marks.ITEM | ROW | marks.PARAGRAPH, 0, title.end, end))

    def _headed(self, kind: int) -> list[Group]:
        """Return the first section of a kind, with those that carry it on, such as "Ingredients for the sauce"."""
        runs: list[list[tuple[TextSpan, list[Group]]]] = [[]]
        reached = -1
        for title, end, is_open in self._ranges(kind):
            if title.start > reached + 1:
                runs.append([])
            if groups := self._groups(title.end, end):
                runs[-1].append((title, groups))
            reached = end if is_open else -1
        runs = [run for run in runs if run]
        if not runs:
            return []
        # A blog tells of the ingredients at length before it lists them with their amounts.
        run = max(runs, key=lambda run: _is_measured(run[0][1])) if kind == INGREDIENTS else runs[0]
        if kind == INGREDIENTS:
            self._after = run[-1][0].end
        if len(run) == 1:
            return run[0][1]
        return [Group(each.title or title.text.rstrip(" :："), each.items) for title, groups in run for each in groups]

    def _classed(self, kind: int) -> Iterator[list[Group]]:
        other = (INGREDIENTS | INSTRUCTIONS) & ~kind
        elements = self._visible.elements(kind, self._outside | marks.LINK | marks.BUTTON)
        elements = outermost(element for element in elements if element.size and not element.holds & (other | marks.H1))
        start = 0
        for index, element in enumerate(elements):  # entries that each have the class make one list
            if index + 1 == len(elements) or elements[index + 1].start > element.end + _TITLE_LINE:
                groups = self._groups(elements[start].start, element.end)
                start = index + 1
                if len(flat(groups)) > 1 and (kind == INSTRUCTIONS or _is_measured(groups)):
                    yield groups

    def _unheaded(self) -> list[Group]:
        """Return ingredients that have no heading: a list or a paragraph, with amounts in spoons and cups."""
        visible, reached = self._visible, 0
        for spoon in visible.find(_SPOONS, self._outside | marks.LINK):
            if spoon.start < reached or not any(map(str.isnumeric, spoon.before(8) + spoon.after(4))):
                continue
            item = spoon.element.closest(marks.ITEM | ROW | marks.PARAGRAPH)
            holder = item.parent if item and not item.marks & marks.PARAGRAPH else item
            if holder and holder.start >= reached:
                reached = holder.end
                groups = self._groups(holder.start, holder.end)
                if _is_measured(groups) and _is_cooked(flat(groups)):
                    self._after = holder.start
                    return groups
        return []

    def _after_ingredients(self) -> list[Group]:
        """Return steps that have no heading: the numbered list or the paragraphs that follow measured ingredients."""
        if not self._after or not _is_cooked(flat(self.ingredients)):
            return []
        visible = self._visible
        listed = next(iter(visible.elements(marks.LIST | marks.PARAGRAPH, 0, self._after)), None)
        if listed is None or listed.parent is None:
            return []
        blocks = outermost(
            visible.elements(marks.LIST | marks.PARAGRAPH | marks.HEADING, 0, listed.end, listed.parent.end)
        )
        steps = list(takewhile(lambda element: not element.marks & marks.HEADING and element.tag != "ul", blocks))
        return self._groups(steps[0].start, steps[-1].end) if steps else []

    def _groups(self, start: int, end: int) -> list[Group]:
        """Return the entries in a range: those of its lists and tables, or if it has none, its lines."""
        visible = self._visible
        entries = [element for element in visible.elements(marks.ITEM | ROW, self._outside, start, end) if element.size]
        if entries and (first := entries[0].parent) and first.tag == "ul":
            # A numbered list after bullets is the instructions.
            end = next(
                (element.start for element in visible.elements(marks.LIST, 0, first.end, end) if element.tag == "ol"),
                end,
            )
        # An entry that holds others is their title.
        leaves = [element for element in innermost(entries) if element.start < end]
        grouping = Grouping()
        reached = start
        for leaf in leaves:
            if leaf.start > reached + 1:
                for line in visible.lines(reached, leaf.start, self._outside | marks.BUTTON):
                    if _is_heading(line) or (line.element.within & marks.ITEM and line.end - line.start < _TITLE_LINE):
                        _start(grouping, line.text)
            if leaf.holds & (marks.BOLD | marks.HEADING) and _is_bold_title(leaf):
                _start(grouping, leaf.text)
            else:
                grouping.add_written(_entry(leaf))
            reached = leaf.end
        for line in () if leaves else visible.lines(start, end, self._outside | marks.BUTTON):
            if _is_heading(line):
                _start(grouping, line.text)
            elif not _STEP_NUMBER.fullmatch(text := collapse(line.text)):
                grouping.add(text)
        return grouping.groups


def shown_groups(page: PageView, ingredients: list[str]) -> list[Group] | None:
    """Return declared ingredients under the page's headings. Classes and prose are slow, so they come second."""
    sections = Sections(lambda: page.outline_by(TAGS_ONLY), marks.PARAGRAPH | marks.ITEM)
    groups = (sections if sections.has_title else Sections(lambda: page.visible)).shaped(ingredients)
    return groups if groups and (len(groups) > 1 or groups[0].title) else None


def _entry(item: VisibleElement) -> str:
    """Return an item's text. Styles keep an amount, its unit and its name apart, and a step's number too."""
    first, _, rest = (text := item.raw_text).partition("\n")
    if rest and _STEP_NUMBER.fullmatch(first) and not item.marks & ROW and (len(rest) > 40 or not first.isdigit()):
        text = rest
    if text[:1].isnumeric():
        text = _JOINED_WORDS.sub(" ", text)
    return collapse(text.replace("\x1f", ""))


def _is_cooked(lines: list[str]) -> bool:
    measured = [line for line in lines if any(map(str.isnumeric, line))]
    return len(measured) >= _LEAST_MEASURED and sum(bool(_SPOONS.kinds(line)) for line in measured) >= 2


def _start(grouping: Grouping, title: str) -> None:
    """A title that is only a step's number or the section's own name heads no group."""
    title = collapse(title)
    is_section = any(end - start >= len(title.rstrip(" :：")) for _, start, end in _TITLES.search(title))
    if not is_section and not _STEP_NUMBER.fullmatch(title):
        grouping.start(title)


def _is_heading(line: TextSpan) -> bool:
    is_short = line.end - line.start < _TITLE_LINE
    return is_short and bool(line.element.within & (marks.HEADING | marks.BOLD) or is_title(line.text))


def _is_bold_title(item: VisibleElement) -> bool:
    is_bold = any(element.size >= item.size - 1 for element in item.elements(marks.BOLD | marks.HEADING))
    return is_bold and item.size < _TITLE_LINE and not any(char.isnumeric() or char == "." for char in item.text)


def _is_step(heading: VisibleElement) -> bool:
    return heading.size < _TITLE_LINE and _STEP_NUMBER.fullmatch(heading.text) is not None


def _is_measured(groups: list[Group]) -> bool:
    """Return whether at least half of the lines have an amount."""
    lines = flat(groups)
    return 2 * sum(len(line) < 2 * _TITLE_LINE and any(map(str.isnumeric, line)) for line in lines) >= len(lines)


def _shaped(lines: list[str], shown: list[Group]) -> list[Group] | None:
    if sum(len(group.items) for group in shown) != len(lines):
        return None
    rest = iter(lines)
    return [Group(group.title, [next(rest) for _ in group.items]) for group in shown]
