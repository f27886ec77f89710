"""The page's fonts have every glyph that the program or a lesson can draw."""
import unittest
from pathlib import Path

from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parents[2]
ONLY_READ = "⁄（）"  # in what students type
BRAILLE = {chr(code) for code in range(0x2800, 0x2900)}


class Font(unittest.TestCase):
    def test_no_glyph_is_missing(self):
        files = [*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("lessons/**/*.*")]
        used = {c for file in files for c in file.read_text(encoding="utf-8") if c > "~"}
        self.assertIn("α", used)
        for name in ("DejaVuSansMono", "DejaVuSansMono-Bold"):
            has = set(map(chr, TTFont(ROOT / "build" / "web" / f"{name}.woff").getBestCmap()))
            self.assertEqual((used | BRAILLE) - has - set(ONLY_READ), set(), name)


unittest.main()
