"""Drawing tables as a picture for a phone. Lengths and type are in pixels.

The font comes with cribsheets, so the picture is the same on every system.
"""

import io
import unicodedata
from collections.abc import Sequence
from functools import cache

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

from cribsheets.core.problems import NOWHERE, Stop, error
from cribsheets.core.wording import listed, quoted
from cribsheets.output.look import Look
from cribsheets.output.table import Cell, Row, Table

WIDTH = 1080

_MARGIN = 40
_INSIDE = WIDTH - 2 * _MARGIN
_HEAD = 170
_LOGO = (240, 130)
_LINE = 84
_TITLE = 72
_ROW = 76
_SMALL_PRINT = 76
_PLACE_ROOM = 96
_MOVE_ROOM = 72
_BETWEEN_FIGURES = 30
_ROW_TYPE = 44
_SMALL_TYPE = 29
_LINE_HEIGHT = 1.2

_INK, _SOFT, _STRIPE, _GOLD = "#17201b", "#4a544e", "#f3f1ea", "#fbe9b0"
_UP, _DOWN = "#1d6b3a", "#96190f"


def picture_of(heading: str, lines: Sequence[str], tables: Sequence[Table], look: Look) -> bytes:
    """A PNG of tables whose columns are a place, a name and a few figures."""
    _need_letters(heading, lines, tables)
    heights = [_TITLE + _ROW * (len(table.rows) + 0.6) + _SMALL_PRINT for table in tables]
    height = _HEAD + _LINE * len(lines) + sum(heights) + _MARGIN * len(tables)
    image = Image.new("RGB", (WIDTH, round(height)), "white")
    _draw_head(image, heading, look)
    pen, top = ImageDraw.Draw(image), _HEAD + _MARGIN / 2
    for line in lines:
        _write(pen, line, (_MARGIN, top, _INSIDE, _LINE), _ROW_TYPE, _INK, is_bold=True)
        top += _LINE
    for table, own_height in zip(tables, heights, strict=True):
        _draw_table(pen, table, top, look)
        top += own_height + _MARGIN
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _need_letters(heading: str, lines: Sequence[str], tables: Sequence[Table]) -> None:
    texts = [heading, *lines]
    for table in tables:
        texts += [table.title, table.caption, *(str(column.heading) for column in table.columns)]
        texts += [row.cells[1].value for row in table.written]
    if lacking := [text for text in dict.fromkeys(texts) if not _can_write(text)]:
        found = (
            f"There is no picture, because its font cannot write {listed(map(quoted, lacking))}. "
            "It has Latin, Greek and Cyrillic letters."
        )
        remedy = "Post the text, which has them all. Or respell that name in such letters."
        raise Stop(error("cannot-draw", NOWHERE, found, remedy))


def _can_write(text: str) -> bool:
    """Whether the font has every letter. A sign that it lacks, such as ♣, is only left out."""
    needed = [letter for letter in text if letter.isalnum()] or text
    return all(map(_has_letter, needed))


@cache
def _has_letter(letter: str) -> bool:
    """Whether the font draws anything for it but the box that it has for what is no letter."""
    font = _font(_SMALL_TYPE, is_bold=False)
    is_unseen = unicodedata.category(letter) == "Zs"
    return is_unseen or bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


def _draw_head(image: Image.Image, heading: str, look: Look) -> None:
    pen, left = ImageDraw.Draw(image), _MARGIN
    pen.rectangle((0, 0, WIDTH, _HEAD), look.colour)
    if look.logo:
        logo = Image.open(io.BytesIO(look.logo)).convert("RGBA")
        logo.thumbnail(_LOGO)
        top = (_HEAD - logo.height) // 2
        edges = (left - 8, top - 8, left + logo.width + 8, top + logo.height + 8)
        pen.rounded_rectangle(edges, 12, "white")
        image.paste(logo, (left, top), logo)
        left += logo.width + _MARGIN
    room = WIDTH - _MARGIN - left
    _write(pen, heading, (left, 14, room, 104), 66, look.on_colour, is_bold=True)
    # A street of a cribbage board: two rows of holes, in fives.
    for at, across in enumerate(range(left + 4, left + room, 16)):
        if at % 6 < 5:
            pen.circle((across, _HEAD - 42), 4, look.on_colour)
            pen.circle((across, _HEAD - 26), 4, look.on_colour)


def _draw_table(pen: ImageDraw.ImageDraw, table: Table, top: float, look: Look) -> None:
    _write(pen, table.title, (_MARGIN, top, _INSIDE, _TITLE), 48, look.ink, is_bold=True)
    rows, small = table.written, _font(_SMALL_TYPE, is_bold=True)
    top += _TITLE + 0.6 * _ROW
    # Each figure's right edge. They are laid out from the right, and the names have what is left.
    edges: dict[int, float] = {}
    edge: float = WIDTH - _MARGIN - 14
    for at in range(len(table.columns) - 1, 1, -1):
        heading, edges[at] = str(table.columns[at].heading), edge
        pen.text((edge, top - 14), heading, _SOFT, small, "rs")
        widths = [_font(_ROW_TYPE, True).getlength(_figure(row.cells[at])) for row in rows]
        edge -= max([small.getlength(heading), *widths]) + _BETWEEN_FIGURES
    pen.line((_MARGIN, top - 2, WIDTH - _MARGIN, top - 2), look.ink, 4)
    has_moves = any(row.cells[1].move for row in rows)
    for number, row in enumerate(rows):
        shade = _GOLD if row.role == "top" else _STRIPE if number % 2 == 0 else "white"
        pen.rectangle((_MARGIN, top, WIDTH - _MARGIN, top + _ROW), shade)
        _draw_row(pen, row, top, edges, edge, has_moves)
        top += _ROW
    _write(pen, table.caption, (_MARGIN, top + 4, _INSIDE, _SMALL_PRINT), _SMALL_TYPE, _SOFT)


def _draw_row(
    pen: ImageDraw.ImageDraw,
    row: Row,
    top: float,
    edges: dict[int, float],
    names_end: float,
    has_moves: bool,
) -> None:
    place, name, middle = row.cells[0], row.cells[1], top + _ROW / 2
    pen.text((_MARGIN + _PLACE_ROOM / 2, middle), place.value, _INK, _font(_ROW_TYPE, True), "mm")
    left = _MARGIN + _PLACE_ROOM
    if name.move:
        colour, turned = (_UP, 0) if name.move > 0 else (_DOWN, 180)
        pen.regular_polygon((left + 10, middle + (-2 if turned else 5), 13), 3, turned, colour)
        pen.text((left + 24, middle), str(abs(name.move)), colour, _font(_SMALL_TYPE, True), "lm")
    left += _MOVE_ROOM if has_moves else 0
    _write(pen, name.value, (left, top, names_end - left, _ROW), _ROW_TYPE, _INK, row.role == "top")
    for at, edge in edges.items():
        pen.text((edge, middle), _figure(row.cells[at]), _INK, _font(_ROW_TYPE, at == 2), "rm")


def _figure(cell: Cell) -> str:
    return str(cell.value).replace("-", "–")  # The font has no minus sign.


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    box: tuple[float, float, float, float],
    size: int,
    colour: str,
    is_bold: bool = False,
) -> None:
    """Write in a box (left, top, width and height), wrapped and shrunk as far as it must be."""
    left, top, width, height = box
    text = "".join(filter(_has_letter, text))
    for points in range(size, 1, -1):
        font = _font(points, is_bold)
        lines = _wrapped(text, font, width)
        step = points * _LINE_HEIGHT
        if len(lines) * step <= height and all(font.getlength(one) <= width for one in lines):
            break
    first = top + (height - (len(lines) - 1) * step) / 2
    for number, line in enumerate(lines):
        pen.text((left, first + number * step), line, colour, font, "lm")


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _font(size: int, is_bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        io.BytesIO(_noto_sans(is_bold)), size, layout_engine=ImageFont.Layout.BASIC
    )


@cache
def _noto_sans(is_bold: bool) -> bytes:
    return bytes(pymupdf_fonts.myfont("notosbo" if is_bold else "notos"))
