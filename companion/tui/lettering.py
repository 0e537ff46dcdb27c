"""Huge type, as large as the room allows."""

import os
import re
import unicodedata

from textual.content import Content, Span

# Each glyph's rows, from the top.
_GLYPHS = {
    "0": ".###. #...# #...# #...# #...# #...# .###.",
    "1": "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    "2": ".###. #...# ....# ...#. ..#.. .#... #####",
    "3": "####. ....# ....# .###. ....# ....# ####.",
    "4": "#...# #...# #...# ##### ....# ....# ....#",
    "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": ".###. #.... #.... ####. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. ..#.. ..#.. ..#..",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ....# .###.",
    ":": ". . # . # . .",
    "A": ".##. #..# #..# #### #..# #..# #..#",
    "B": "###. #..# #..# ###. #..# #..# ###.",
    "C": ".### #... #... #... #... #... .###",
    "D": "###. #..# #..# #..# #..# #..# ###.",
    "E": "#### #... #... ###. #... #... ####",
    "F": "#### #... #... ###. #... #... #...",
    "G": ".### #... #... #.## #..# #..# .###",
    "H": "#..# #..# #..# #### #..# #..# #..#",
    "I": "### .#. .#. .#. .#. .#. ###",
    "J": "...# ...# ...# ...# ...# #..# .##.",
    "K": "#..# #..# #.#. ##.. #.#. #..# #..#",
    "L": "#... #... #... #... #... #... ####",
    "M": "#...# ##.## #.#.# #.#.# #...# #...# #...#",
    "N": "#..# ##.# ##.# #.## #.## #..# #..#",
    "O": ".##. #..# #..# #..# #..# #..# .##.",
    "P": "###. #..# #..# ###. #... #... #...",
    "Q": ".##. #..# #..# #..# #..# #.#. .#.#",
    "R": "###. #..# #..# ###. #.#. #..# #..#",
    "S": ".### #... #... .##. ...# ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #...# #.#.# #.#.# ##.## #...#",
    "X": "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    "Z": "#### ...# ..#. .##. .#.. #... ####",
    " ": ".. .. .. .. .. .. ..",
    "-": "... ... ... ### ... ... ...",
    "'": "# # . . . . .",
    ".": ". . . . . . #",
}
_HEIGHT = 7
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def for_this_terminal(text: str, columns: int, rows: int) -> Content:
    # Terminal.app leaves gaps between block characters, but colours the whole of a cell.
    if os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return _painted(_in_whole_cells(text, columns, rows) or huge(text, columns, rows))
    return Content(huge(text, columns, rows))


def huge(text: str, columns: int, rows: int) -> str:
    """In half blocks, or as it is if there is no room or we lack one of its letters."""
    dots = _dots(text)
    if not (dots and (scale := min(columns // len(dots[0]), 2 * rows // _HEIGHT))):
        return text
    large = _enlarged(dots, scale, scale)
    large += ["." * len(large[0])] * (len(large) % 2)
    return "\n".join(
        "".join(_HALVES[upper + lower] for upper, lower in zip(*large[top : top + 2], strict=True))
        for top in range(0, len(large), 2)
    )


def _in_whole_cells(text: str, columns: int, rows: int) -> str | None:
    dots = _dots(text)
    if not (dots and (across := columns // len(dots[0])) and (down := rows // _HEIGHT)):
        return None
    # A cell is about twice as tall as it is wide.
    down = min(down, max(across // 2, 1))
    large = _enlarged(dots, min(across, 2 * down), down)
    return "\n".join(large).replace("#", "█").replace(".", " ")


def _painted(blocks: str) -> Content:
    """Makes each full block a space with the text's colour behind it."""
    spans = [Span(*run.span(), "reverse") for run in re.finditer("█+", blocks)]
    return Content(blocks.replace("█", " "), spans)


def _dots(text: str) -> list[str]:
    """The rows of its glyphs side by side, or none if we lack one."""
    letters = unicodedata.normalize("NFD", text.upper().replace("’", "'"))
    glyphs = [_GLYPHS.get(each, "").split() for each in letters if not unicodedata.combining(each)]
    return [".".join(row) for row in zip(*glyphs, strict=True)] if all(glyphs) else []


def _enlarged(dots: list[str], across: int, down: int) -> list[str]:
    return ["".join(dot * across for dot in row) for row in dots for _ in range(down)]
