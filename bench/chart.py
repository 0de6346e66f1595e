"""The README's chart, as SVG."""

from html import escape

LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, TOP = 240, 380, 34, 44


def bars(pages_a_second: dict[str, float]) -> str:
    """One bar for each library, with ours in colour. It has its own background, so it reads in any theme."""
    width, height = LABEL_WIDTH + BAR_WIDTH + 80, TOP + ROW_HEIGHT * len(pages_a_second) + 10
    fastest = max(pages_a_second.values())
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="14" fill="#1f2328">',
        f'<rect width="{width}" height="{height}" rx="6" fill="#fff"/>',
        '<text x="16" y="26" font-weight="bold">Pages a second on one core, all formats</text>',
    ]
    for row, (name, rate) in enumerate(pages_a_second.items()):
        y, length = TOP + row * ROW_HEIGHT, max(1, round(BAR_WIDTH * rate / fastest))
        colour = "#0969da" if name.startswith("turbohtml") else "#8c959f"
        shapes += [
            f'<text x="{LABEL_WIDTH - 10}" y="{y + 17}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LABEL_WIDTH}" y="{y}" width="{length}" height="24" fill="{colour}"/>',
            f'<text x="{LABEL_WIDTH + length + 8}" y="{y + 17}">{rate:,.{1 if rate < 100 else 0}f}</text>',
        ]
    return "\n".join([*shapes, "</svg>\n"])
