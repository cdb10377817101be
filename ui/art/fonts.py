"""The fonts of the screen and of paper, and those that stand in where they lack a letter."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro
from reportlab.pdfbase.ttfonts import TTFontFile

TITLE_FILE: str = font_fredoka_one.font_files["FredokaOne"]
BODY_FILE: str = font_source_sans_pro.font_files_ttf["SourceSansPro"]
SEMIBOLD_FILE: str = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
BOLD_FILE: str = font_source_sans_pro.font_files_ttf["SourceSansProBold"]

# Debian's fonts-noto-color-emoji, which set-up installs. Without it, emoji are drawn in outline.
_COLOUR_EMOJI = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")


def has_every_letter(font_file: str, text: str) -> bool:
    """Whether the font can draw the text alone. Any other text is for `ui.art.lettering`."""
    return text.isascii() or _letters(font_file).issuperset(text)


def fallback_files() -> list[Path]:
    """Noto's fonts for other scripts, in the order in which they are tried."""
    scripts = Path(str(files("manimgx_fonts")))
    upright = sorted(file for file in scripts.glob("NotoSans*.ttf") if "Italic" not in file.name)
    emoji = [file for file in (_COLOUR_EMOJI, *scripts.glob("NotoEmoji*.ttf")) if file.exists()]
    chinese_japanese_korean = Path(str(files("noto_cjk_sans_jp_regular"))).glob("*.otf")
    return [*emoji, *upright, *chinese_japanese_korean]


@cache
def _letters(font_file: str) -> frozenset[str]:
    return frozenset(map(chr, TTFontFile(font_file).charToGlyph)) | {"\n"}
