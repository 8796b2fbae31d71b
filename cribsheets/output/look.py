"""The club's colour and logo, as every page and picture carries them."""

import io
import re
import warnings
from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cribsheets.core.problems import Place, Stop, error

DEEP_GREEN = "#1b4332"

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_LEAST_CONTRAST = 4.5
"""What WCAG asks of small text."""
_DARKER = 0.95
_PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_MOST_BYTES = 10_000_000
_MOST_PIXELS = 30_000_000
_KEPT_SIZE = (600, 400)
"""In pixels, which is sharp at the largest size that any page prints it."""


@dataclass(frozen=True)
class Look:
    colour: str = DEEP_GREEN
    """Like `#1b4332`. It may be too pale to write in: see `ink`."""
    logo: bytes = b""
    """A small PNG from `logo_from`, or empty."""

    @property
    def ink(self) -> str:
        """The colour, darkened as far as it must be to be read on white."""
        levels = bytes.fromhex(self.colour[1:])
        while _contrast_with_white(levels) < _LEAST_CONTRAST:
            levels = bytes(int(level * _DARKER) for level in levels)
        return f"#{levels.hex()}"

    @property
    def on_colour(self) -> str:
        """White or black, whichever can be read on the colour."""
        return "#ffffff" if self.ink == self.colour.lower() else "#000000"

    @property
    def logo_url(self) -> str:
        """The logo as a `data:` address, or empty."""
        return f"data:image/png;base64,{b64encode(self.logo).decode()}" if self.logo else ""


def is_colour(value: object) -> bool:
    return isinstance(value, str) and bool(_COLOUR.fullmatch(value))


def _contrast_with_white(levels: bytes) -> float:
    red, green, blue = (((level / 255 + 0.055) / 1.055) ** 2.4 for level in levels)
    luminance: float = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return 1.05 / (luminance + 0.05)


def read_logo(path: Path) -> bytes:
    """The picture in a file, as `logo_from` gives it."""
    with path.open("rb") as file:
        return logo_from(file.read(_MOST_BYTES + 1), Place(str(path)))


@lru_cache(maxsize=2)
def logo_from(picture: bytes, place: Place) -> bytes:
    """A picture as a small upright PNG with nothing else in it, or a stop that says why not."""
    from PIL import Image, ImageOps  # A club with no logo need not wait for it to load.

    too_large = Stop(
        error(
            "bad-logo",
            place,
            f"This is too large for a logo: the most is {_MOST_BYTES // 10**6} MB "
            f"and {_MOST_PIXELS // 10**6} million pixels.",
            "Save a smaller copy, about 1,000 pixels across, and use that.",
        )
    )
    if len(picture) > _MOST_BYTES:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(picture), formats=_PICTURE_FORMATS)
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # Greys of 16 bits would all turn white.
                upright = upright.point(lambda level: level / 256)
            logo = upright.convert("RGBA")
    except (Stop, Image.DecompressionBombError):
        raise too_large from None
    except Exception:  # A damaged picture fails in many ways.
        found = "This is not a picture that can be used as a logo, or it is damaged."
        remedy = "Use a PNG, JPEG or GIF. For an SVG, a PDF or the like, take a screenshot of it."
        raise Stop(error("bad-logo", place, found, remedy)) from None
    logo.thumbnail(_KEPT_SIZE, Image.Resampling.LANCZOS)
    logo.info.clear()
    png = io.BytesIO()
    logo.save(png, "PNG")
    return png.getvalue()
