"""Cuts a DejaVu Sans Mono down to text and symbols, and adds the glyphs of dots that it lacks.

Usage: font.py FONT.ttf OUTPUT.woff
"""
import sys

from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen

KEPT = [*range(0x530), *range(0x1D00, 0x2C80), 0xFFFD]
BRAILLE = 0x2800
# The column and the row of the dot for each bit of a Braille pattern.
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]

options = subset.Options(flavor="woff", layout_features=["mark"], drop_tables=["FFTM"])
font = subset.load_font(sys.argv[1], options, lazy=False)
cutter = subset.Subsetter(options)
cutter.populate(unicodes=KEPT)
cutter.subset(font)

width = font["hmtx"][font.getBestCmap()[ord("M")]][0]
top, bottom = font["hhea"].ascent, font["hhea"].descent


def add_dots(code: int, places: list[tuple[float, float]], radius: int) -> None:
    """The places are on a grid of two columns and four rows, which tiles from cell to cell."""
    pen = TTGlyphPen(None)
    for column, row in places:
        x, y = round(width * (column + 0.5) / 2), round(top - (top - bottom) * (row + 0.5) / 4)
        corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
        pen.qCurveTo(*[(x + radius * dx, y + radius * dy) for dx, dy in corners], None)
        pen.closePath()
    name, glyph = f"dots{code}", pen.glyph()
    font["glyf"][name] = glyph
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = (width, glyph.xMin)
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap[code] = name


for bits in range(256):
    add_dots(BRAILLE + bits, [dot for k, dot in enumerate(BRAILLE_DOTS) if bits >> k & 1], 210)
add_dots(ord("⋮"), [(0.5, 0.6), (0.5, 1.5), (0.5, 2.4)], 130)
font.setGlyphOrder(font["glyf"].glyphOrder)
subset.save_font(font, sys.argv[2], options)
