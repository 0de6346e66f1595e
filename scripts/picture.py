"""Draw the picture of the notebook view, with `chromium` on the PATH: python -m scripts.picture"""

import os
import tempfile
from html import escape
from pathlib import Path
from typing import Any

from PIL import Image

import turbohtml_lexbor as turbohtml
from tests.support.browser import run_chromium
from tests.support.corpus import ROOT
from turbohtml_lexbor import crawl

PICTURE = ROOT / "docs" / "images" / "notebook.png"
WIDTH, HEIGHT = 1240, 790

LIGHT_CELLS = ['turbohtml.parse(Path("pages/kettle.html"))']
DARK_CELLS = [
    'events = crawl.read_pandas("examples", kind="Event")\n'
    'events[["name", "startDate", "location.name", "offers.price"]]',
    'page = turbohtml.parse(Path("examples/toaster.html"))\npage.explain("product", "price")',
]

STYLE = """
body { margin: 0; display: flex; font: 13px system-ui, sans-serif; }
main { height: 100vh; flex: 1; min-width: 0; padding: 4px 20px; }
pre { margin: 14px 0 8px; padding: 7px 12px; font: 13px/19px monospace;
      background: #8882; border-left: 3px solid #2f81f7; }
.dataframe, .dataframe * { border: 0; border-collapse: collapse; padding: 3px 9px; text-align: right; }
.dataframe thead { border-bottom: 1px solid #888; }
.dataframe tbody tr:nth-child(odd) { background: #8882; }
"""


def notebook(cells: list[str], names: dict[str, Any], theme: str) -> str:
    """Show each cell's code above the view of its last line. The code is run, so the picture cannot drift from it."""
    parts = []
    for cell in cells:
        statements, _, last = cell.rpartition("\n")
        exec(statements, names)
        parts.append(f"<pre>{escape(cell)}</pre>{eval(last, names)._repr_html_()}")
    return f'<main style="{theme}">{"".join(parts)}</main>'


def main() -> None:
    os.chdir(ROOT / "docs")
    names = {"turbohtml": turbohtml, "crawl": crawl, "Path": Path}
    light = notebook(LIGHT_CELLS, names, "background:#fff;color:#212121")
    dark = notebook(DARK_CELLS, names, "background:#16181d;color:#e6e6e6")
    with tempfile.TemporaryDirectory() as folder:
        page, shot = Path(folder, "page.html"), Path(folder, "shot.png")
        page.write_text(f'<!DOCTYPE html><meta charset="utf-8"><style>{STYLE}</style>{light}{dark}', encoding="utf-8")
        run_chromium(
            page.as_uri(),
            f"--screenshot={shot}",
            f"--window-size={WIDTH},{HEIGHT}",
            "--force-device-scale-factor=1.5",
            "--disable-lcd-text",
        )
        PICTURE.parent.mkdir(exist_ok=True)
        with Image.open(shot) as image:
            image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)
    print(f"{PICTURE.relative_to(ROOT)}: {PICTURE.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
