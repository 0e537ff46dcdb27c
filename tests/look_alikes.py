"""Small books that are laid out as the real ones are. Every sentence in them is ours."""

from fpdf import FPDF

from companion.games import GAMES

REFRAIN = "So it is written"
_RULES = (
    "ARM LOCKS When two fighters lock arms, each throws a die, and the higher pins the other. "
    "ROPE Fifty feet of hemp, which will hold a wrestler or a mule for as long as the knot does."
)
_TABLES = {
    "icrpg": {
        141: "Doomvault details",
        192: "Alfheim hero gear",
        194: "Warp Shell hero gear",
        200: "shabby",
    },
    "vast-grimm": {42: "misspent youth", 118: "contacts"},
}


def entry(row):
    return f"{row.name}: {row.written} {REFRAIN}".replace(":  ", ": ")


def pages(game):
    """The text of each page, by its number."""
    game = GAMES[game]
    kinds = {
        a.name
        for named in game.glossary().values()
        for a in named
        if a.kind.endswith(("creature", "class"))
    }
    last = max(_TABLES[game.id]) + 2
    book = {
        n: f"Leaf {n} is left for your own notes, maps and sketches of the evening. " * 2
        for n in range(1, last + 1)
    }
    book |= {
        1: f"{game.titles[0]}, a look-alike.",
        2: f"Herein: {', '.join(sorted(kinds))}.",
        3: _RULES,
    }
    sign = ":" if game.id == "icrpg" else "."
    for page, name in _TABLES[game.id].items():
        rows = [f"{row.roll}{sign} {entry(row)}" for row in game.tables[name].rows]
        for leaf, start in enumerate(range(0, len(rows), 50)):
            book[page + leaf] = f"{name.upper()} TABLE {' '.join(rows[start : start + 50])}"
    return book


def as_text(book):
    """A page's number ends it, by itself or on its last line. Some are lost."""
    endings = {0: "\n\n{}", 1: " {}"}
    return "\n\n".join(
        text + ("" if n % 25 == 12 else endings[n % 2].format(n)) for n, text in book.items()
    )


def as_pdf(book, path):
    """With a cover, so that the sheets' count differs from the printed numbers."""
    pdf = FPDF()
    pdf.set_font("Helvetica", size=8)
    for number, text in {"": "A cover", **book}.items():
        pdf.add_page()
        pdf.multi_cell(
            0, 4, f"{text}\n\n{number}".encode("latin-1", "replace").decode("latin-1"), align="L"
        )
    pdf.output(path)
