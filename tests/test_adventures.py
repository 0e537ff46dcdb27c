"""The books' adventures, as we ship them."""

import pytest

from companion.app.view import view_of
from companion.common.resources import DATA
from companion.games import GAMES
from companion.prep.shipped import load, titles_of
from tests.conftest import Table
from tests.look_alikes import REFRAIN, as_pdf, as_text, pages

TITLES = [title for game in GAMES for title in titles_of(game)]
TORMENTS = GAMES["vast-grimm"].tables["torments"]


def at_the_table(tmp_path, game="icrpg", party=True):
    return Table(tmp_path / "campaign.db", party=party, game=game)


def bring_book(table, tmp_path, changed, form="txt"):
    book, path = pages(table.game) | changed, tmp_path / f"book.{form}"
    if form == "pdf":
        as_pdf(book, path)
    else:
        path.write_text(as_text(book), encoding="utf-8")
    table.bring(path)


def stored(tmp_path):
    return b"".join(path.read_bytes() for path in tmp_path.glob("campaign.db*"))


def others(table):
    return {each.name: each.hp for each in table.scene.actors if each.role != "hero"}


@pytest.mark.parametrize("game", GAMES)
def test_every_file_is_listed(game):
    files = {path.stem for path in (DATA / game / "adventures").iterdir()}
    assert files == {"titles", *(each.file for each in titles_of(game))}


@pytest.mark.parametrize("party", [True, False], ids=["party", "no heroes"])
@pytest.mark.parametrize("title", TITLES, ids=lambda title: title.file)
def test_it_plays_through_every_room(tmp_path, title, party):
    table, adventure = at_the_table(tmp_path, title.game, party), load(title).adventure
    phrase = f"play {title.title}"
    for room in adventure.scenes:
        exchange = table.say(phrase)
        assert (exchange.status, table.scene.name) == ("done", room.name), exchange.shown
        assert f"Page {room.page}." in exchange.shown
        for note in room.notes:
            assert note in exchange.shown
            assert note not in exchange.spoken
        if party:
            table.play("next round")
        phrase = "next scene"
    for said, name in adventure.tables.items():
        exchange = table.say(f"roll on {said}")
        assert (exchange.status, exchange.command.slots["table"]) == ("done", name)


@pytest.mark.parametrize("title", TITLES, ids=lambda title: title.file)
def test_it_and_its_rooms_answer_to_all_their_names(tmp_path, title):
    table = at_the_table(tmp_path, title.game, party=False)
    for name in title.names:
        assert title.title in table.say(f"play {name}").spoken
    for room in reversed(load(title).adventure.scenes):
        for name in (room.name, *room.also):
            table.play(f"scene {name}")
            assert table.scene.name == room.name


def test_a_room_is_at_hand_only_once_its_adventure_is_started(table):
    assert table.say("list scenes").spoken == "No scenes are prepared."
    table.play("play Doomvault", "scene Osric's Gate")
    table.restart()
    assert others(table)["translation"] == 20
    table.play("next scene")
    assert table.scene.name == "Sleeping with the Dead"


def test_starting_is_one_step_to_undo(table):
    before = others(table)
    table.play("play Grey Hill Fire")
    assert others(table) == {"archer 1": 10, "archer 2": 10}
    table.play("undo")
    assert others(table) == before
    assert table.say("list scenes").spoken == "No scenes are prepared."


@pytest.mark.parametrize(
    ("title", "phrase"),
    [("The Doomvault", "play Doomvault"), ("Red Sword", "play Last Flight of the Red Sword")],
)
def test_the_gms_own_prep_of_that_title_comes_first(table, tmp_path, title, phrase):
    path = tmp_path / "mine.md"
    path.write_text(f"# {title}\n\n## Cellar\ntarget 17\n\n## Attic\ntarget 9\n", encoding="utf-8")
    table.bring(path)
    table.play(phrase)
    assert (table.scene.name, table.scene.target) == ("Cellar", 17)
    assert f"{title} (yours). 2 scenes." in table.say("list adventures").shown


def test_only_the_adventure_that_is_played_is_loaded(tmp_path):
    load.cache_clear()
    table = at_the_table(tmp_path)
    table.play("list adventures", "list scenes")
    assert load.cache_info().currsize == 0
    table.play("play Doomvault", "next scene")
    assert load.cache_info().currsize == 1


def test_the_doomvaults_monks_come_in_waves(table):
    table.play("play Doomvault", (1,), "scene Hag Roost", "next round", "GM turn")
    assert any(name.startswith("ogdru monk") for name in others(table))


@pytest.mark.parametrize("form", ["txt", "pdf"])
def test_a_room_shows_its_text_from_the_gms_book_and_keeps_none(table, tmp_path, form):
    rooms = (
        "Some opening words, about the vault. 1: THE CRAGS OF NORBURG Puffins nest on every ledge. "
        "2: HAG ROOST A walrus bars the way in. 5: OSRIC'S GATE The password is marmalade."
    )
    bring_book(table, tmp_path, {140: rooms}, form)
    first = table.say("play Doomvault")
    assert "1: THE CRAGS OF NORBURG Puffins nest on every ledge." in first.excerpt
    assert "walrus" not in first.excerpt
    assert "Puffins" not in first.spoken
    assert table.say("next scene").excerpt.endswith("A walrus bars the way in.")
    assert "walrus" in view_of(table.conversation, None, (), None).prep.notes[-1]
    assert table.say("scene 5").excerpt.endswith("The password is marmalade.")
    assert "Some opening words" in table.say("scene The Pit").excerpt
    assert b"walrus" not in stored(tmp_path)


def test_columns_that_have_run_together_do_not_cut_a_room_short(table, tmp_path):
    rooms = (
        "6: SLEEPING WITH THE DEAD The monks doze beside a 1: THE CRAGS OF NORBURG Puffins nest "
        "here. harmonium, which plays itself. 7: GUARDIANS Two of them, both very tall."
    )
    bring_book(table, tmp_path, {140: rooms})
    table.play("play Doomvault")
    assert table.say("scene 6").excerpt.endswith("harmonium, which plays itself.")


def torments_page(rows):
    verses = (f"{row.roll // 10}:{row.roll % 10} {row.name}. {REFRAIN}." for row in rows)
    return {21: "TORMENTS I " + " ".join(verses).replace(" 2:1", " TORMENTS II 2:1")}


@pytest.mark.parametrize("form", ["txt", "pdf"])
def test_a_torment_shows_its_text_and_keeps_none(tmp_path, form):
    table = at_the_table(tmp_path, "vast-grimm")
    bring_book(table, tmp_path, torments_page(TORMENTS.rows), form)
    for face in (16, 66):
        exchange = table.say(f"torment {face // 10} {face % 10}")
        assert exchange.excerpt == f"Your book, page 21: {TORMENTS.entries[face].name}. {REFRAIN}."
        assert REFRAIN not in exchange.spoken
    assert REFRAIN.encode() not in stored(tmp_path)


def test_torments_that_do_not_read_cleanly_stay_in_our_words(tmp_path):
    table = at_the_table(tmp_path, "vast-grimm")
    bring_book(table, tmp_path, torments_page(TORMENTS.rows[:-3]))
    exchange = table.say("torment 1 6")
    assert TORMENTS.entries[16].name in exchange.shown
    assert not exchange.excerpt
