"""The README's chart, as SVG."""

from html import escape

LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, HEADING_HEIGHT = 240, 380, 34, 44


def bars(jobs: dict[str, dict[str, float]]) -> str:
    """For each job, a bar for each library's pages a second. It has its own background, so it reads in any theme."""
    fastest = max(rate for rates in jobs.values() for rate in rates.values())
    shapes, y = [], 0
    for job, rates in jobs.items():
        shapes.append(f'<text x="16" y="{y + 26}" font-weight="bold">Pages a second on one core, {escape(job)}</text>')
        y += HEADING_HEIGHT
        for name, rate in rates.items():
            length = max(1, round(BAR_WIDTH * rate / fastest))
            colour = "#0969da" if name.startswith("turbohtml") else "#8c959f"
            shapes += [
                f'<text x="{LABEL_WIDTH - 10}" y="{y + 17}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{LABEL_WIDTH}" y="{y}" width="{length}" height="24" fill="{colour}"/>',
                f'<text x="{LABEL_WIDTH + length + 8}" y="{y + 17}">{rate:,.{1 if rate < 100 else 0}f}</text>',
            ]
            y += ROW_HEIGHT
    width, height = LABEL_WIDTH + BAR_WIDTH + 80, y + 10
    frame = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="14" fill="#1f2328">',
        f'<rect width="{width}" height="{height}" rx="6" fill="#fff"/>',
    ]
    return "\n".join([*frame, *shapes, "</svg>\n"])
