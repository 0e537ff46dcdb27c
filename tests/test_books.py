"""The GM's own copy of a rule book."""

import json
import re

import pytest
from fpdf import FPDF

from companion.games import GAMES
from companion.importing.book.pages import paged
from companion.importing.book.wording import wordings
from tests.conftest import run
from tests.look_alikes import REFRAIN, as_pdf, as_text, entry, pages

ICRPG = GAMES["icrpg"]
SHABBY, DETAILS = ICRPG.tables["shabby"], ICRPG.tables["Doomvault details"]


@pytest.fixture(params=["text", "pdf"])
def book(request, tmp_path):
    path = tmp_path / f"core.{request.param.replace('text', 'txt')}"
    if request.param == "pdf":
        as_pdf(pages("icrpg"), path)
    else:
        path.write_text(as_text(pages("icrpg")), encoding="utf-8")
    return path


def reply(phrase, dice=""):
    return json.loads(run("say", "--json", "--dice", dice, phrase).output)


def test_it_reports_what_it_took_and_shows_the_books_wording(book):
    taken, left = " ".join(run("import", book).output.split()).split("Left ours")
    assert "4 tables: Alfheim hero gear, Doomvault details, shabby, Warp Shell hero gear" in taken
    assert "cursed" in left
    for table, number in ((SHABBY, 1), (SHABBY, 50), (SHABBY, 100), (DETAILS, 20)):
        row = table.entries[number]
        shown = reply(f"{table.name} {number}")["shown"]
        assert f"{row.name}: " in shown
        assert f"{REFRAIN} (your book, page {row.page})" in shown
    assert REFRAIN in reply(f"what does {SHABBY.entries[50].name} do")["spoken"]
    assert REFRAIN not in reply("cursed loot 47")["shown"]


def test_the_rules_behind_an_entry_stay(book):
    run("import", book)
    assert reply("shabby loot 3", dice="7")["spoken"] == "Coin Pouch, 7 coin."
    assert reply("Doomvault details 7")["spoken"] == "Number 7, on screen."


def test_looking_up_shows_passages_with_their_pages_and_keeps_none(book, home):
    assert reply("look up arm locks")["status"] == "refused"
    run("import", book)
    found = reply("look up arm locks")
    assert found["shown"].splitlines()[1].startswith("Page 3: ARM LOCKS When two fighters")
    assert "fighters" not in found["spoken"]
    assert "Page 3: ROPE" in reply("what does the book say about a knot for a mule")["shown"]
    assert "Leaf 77 " in reply("show page 77")["shown"]
    assert reply('look up "mule OR NEAR( zzz*')["status"] == "refused"
    assert not any(b"fighters" in file.read_bytes() for file in (home / "campaigns").iterdir())
    assert "nothing on" in run("say", "play Vast Grimm", "look up arm locks").output


def test_a_page_whose_number_is_lost_is_given_with_its_neighbour():
    assert [page[:2] for page in paged(as_text(pages("icrpg")))][10:13] == [
        (11, 11),
        (12, 13),
        (14, 14),
    ]


def test_it_can_be_reverted_and_removed(book):
    run("import", book)
    assert "1 table" in run("books", "revert", "icrpg", "Shabby").output
    assert [REFRAIN in reply(each)["shown"] for each in ("shabby 1", "Doomvault details 1")] == [
        False,
        True,
    ]
    run("books", "revert", "icrpg")
    assert REFRAIN not in reply("Doomvault details 1")["shown"]
    assert reply("look up arm locks")["status"] == "done"
    run("books", "remove", "icrpg")
    assert reply("look up arm locks")["status"] == "refused"


def swapped(text):
    one, other = (entry(DETAILS.entries[n]) for n in (8, 9))
    return text.replace(one, "\0").replace(other, one).replace("\0", other)


GARBLINGS = {
    "a number lost": lambda text: text.replace(" 7: ", " "),
    "numbers out of order": lambda text: text.replace(" 7: ", " 17: "),
    "a word broken": lambda text: text.replace("statues", "stat ues"),
    "a stray letter": lambda text: text.replace(" 9: ", " s 9: "),
    "a damaged letter": lambda text: text.replace("statues", "sta\ufffdues"),
    "another column": lambda text: text.replace(" 9: ", f" {'and the rule for swimming ' * 9}9: "),
    "a sidebar": lambda text: text.replace(" 9: ", "\n\nRoll twice\n\n9: "),
    "a lost beginning": lambda text: re.sub(r" 2: \w\w", " 2: ", text),
    "entries swapped": swapped,
    "scrambled": lambda text: text.replace(
        entry(DETAILS.entries[9]), "Tsaef elbat htiw tsaor tnasaehp dna eseehc"
    ),
    "the next table's title": lambda text: f"{text} Six things to find 1: Lint 2: String",
}


@pytest.mark.parametrize("garble", GARBLINGS.values(), ids=list(GARBLINGS))
def test_a_garbled_table_is_never_taken(garble):
    book = pages("icrpg")
    assert garble(book[141]) != book[141]
    found = wordings(paged(as_text(book | {141: garble(book[141])})), ICRPG.tables)
    assert DETAILS.name in found.left
    assert SHABBY.name in found.taken


def test_one_worlds_table_never_stands_in_for_the_others():
    found = wordings(paged(as_text(pages("icrpg") | {192: "This leaf is torn."})), ICRPG.tables)
    assert ("Alfheim hero gear" in found.taken, "Warp Shell hero gear" in found.taken) == (
        False,
        True,
    )


def test_vast_grimms_wording_reaches_its_generators(tmp_path):
    (tmp_path / "book.txt").write_text(as_text(pages("vast-grimm")), encoding="utf-8")
    assert "contacts, misspent youth" in run("import", tmp_path / "book.txt").output
    assert REFRAIN in run("say", "play Vast Grimm", "generate a hero").output


def test_a_pdf_that_only_mentions_the_game_gives_its_tables(tmp_path):
    as_pdf(
        {1: "House rules for ICRPG", 2: "d4 Doors\n1 Oak\n2 Iron\n3 Bone\n4 Glass"},
        tmp_path / "zine.pdf",
    )
    assert run("import", tmp_path / "zine.pdf").output.startswith("Doors: d4, 4 rows")
    assert "Glass\n" in run("tables", "show", "doors").output
    assert "no books" in run("books").output


@pytest.mark.parametrize(("password", "cause"), [("", "no text"), ("sesame", "has a password")])
def test_a_pdf_that_cant_be_read_says_why(tmp_path, password, cause):
    pdf = FPDF()
    pdf.add_page()
    if password:
        pdf.set_encryption(password, password)
    pdf.output(tmp_path / "core.pdf")
    assert cause in run("import", tmp_path / "core.pdf").stderr
