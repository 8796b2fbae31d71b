"""The club's colour can always be read, and any ordinary picture makes a logo."""

import io

import pytest
from PIL import Image

from cribsheets.core.problems import NOWHERE, Stop
from cribsheets.output.look import Look, logo_from


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def logo_of(image, kind, **options):
    logo = Image.open(io.BytesIO(logo_from(saved(image, kind, **options), NOWHERE)))
    assert (logo.format, logo.mode, logo.info) == ("PNG", "RGBA", {})
    return logo


def test_a_dark_colour_is_its_own_ink_and_a_pale_one_is_darkened():
    assert (Look("#14457A").ink, Look("#14457A").on_colour) == ("#14457a", "#ffffff")
    assert Look("#ffff00").on_colour == "#000000"
    # By WCAG, #767676 is the palest grey that can be read on white, and #7a7a00 the palest yellow.
    assert Look("#767676").ink == "#767676"
    assert "#707070" <= Look("#ffffff").ink <= "#767676"
    assert "#707000" <= Look("#ffff00").ink <= "#7a7a00"


def test_a_photograph_is_turned_upright_and_scaled_down():
    exif = Image.Exif()
    exif[0x0112] = 6  # The camera was on its side.
    assert logo_of(Image.new("RGB", (1600, 800)), "JPEG", exif=exif).size == (200, 400)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
        ("RGBA", (0, 0, 255, 0), "PNG", (0, 0, 255, 0)),
        ("RGB", (0, 0, 255), "GIF", (0, 0, 255, 255)),
        ("I;16", 0x8000, "PNG", (128, 128, 128, 255)),
    ],
)
def test_a_picture_keeps_its_colour(mode, colour, kind, seen):
    assert logo_of(Image.new(mode, (8, 8), colour), kind).getpixel((4, 4)) == seen


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
        (lambda: saved(Image.effect_noise((64, 64), 50), "PNG")[:500], "damaged"),
        (lambda: bytes(10_000_001), "too large"),
        (lambda: saved(Image.new("1", (6000, 6000)), "PNG"), "too large"),
        (lambda: b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\2", "too large"),
    ],
)
def test_what_cannot_be_a_logo_is_refused(picture, words):
    with pytest.raises(Stop) as stop:
        logo_from(picture(), NOWHERE)
    [problem] = stop.value.problems
    assert problem.code == "bad-logo" and words in problem.found and problem.remedy
