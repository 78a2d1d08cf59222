"""The typeface of every picture: IM Fell English, which covers Latin-1 and common punctuation."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

ASSETS = files("data") / "pictures"

_MISSING = re.compile(r"[^\s -~¡-ÿŒœ–—‘’‚“”„•…‹›€]")
# What decomposing a character cannot supply.
_STAND_INS = str.maketrans("ŁłĐđı−→", "LlDdi–›")


@lru_cache(maxsize=32)
def font(size: int, *, italic: bool = False) -> "FreeTypeFont":
    from PIL import ImageFont

    style = "italic" if italic else "normal"
    file = BytesIO((ASSETS / f"im-fell-english-latin-400-{style}.woff").read_bytes())
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def printable(text: str) -> str:
    """One line that the typeface can set: Plzeň loses its accent and an emoji is left out."""
    text = unicodedata.normalize("NFC", text).translate(_STAND_INS)
    text = _MISSING.sub(lambda found: unicodedata.normalize("NFKD", found[0]), text)
    return " ".join(_MISSING.sub("", text).split())
