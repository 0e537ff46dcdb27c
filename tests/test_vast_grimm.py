"""Vast Grimm's data, and what is rolled up from it."""

import tomllib
from collections import Counter

import pytest

from companion.common.resources import DATA
from companion.common.wording import plural
from companion.dice import Dice, parse
from companion.games.vast_grimm import VAST_GRIMM, carrying
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.characters import Creation
from companion.scene import Actor, Scene
from companion.tables import Drawing, Entry
from tests.conftest import Table

TABLES = VAST_GRIMM.tables
# From the book's class pages: hit die, favor die, most credits, weapon die, armor die, and shifts.
CLASSES = {
    "MAnchiNe": (10, 2, 120, 10, 4, {"str": 2, "agi": -2, "pre": -2}),
    "Soul Survivor": (6, 2, 60, 6, 2, {"str": -2}),
    "Lost Technomaniac": (4, 4, 60, 4, 2, {"pre": 2, "str": -2}),
    "Twisted Biochemist": (6, 2, 60, 0, 2, {"pre": 2, "tou": 1, "str": -2}),
    "Treacherous Merc": (8, 4, 60, 10, 4, {"tou": 2, "agi": -1}),
    "Emobot": (8, 4, 0, 4, 0, {"tou": 2, "pre": -1}),
    "Devout": (4, 4, 40, 4, 2, {"pre": 1, "str": -1}),
    "Harvester": (6, 2, 80, 10, 4, {}),
}
SCORES = {-3: range(5), -2: (5, 6), -1: (7, 8), 0: range(9, 13), 1: (13, 14), 2: (15, 16)}


def evening(party=False, seed=1):
    return Table(party=party, game="vast-grimm", seed=seed)


def test_the_books_lists_are_all_here():
    assert len(TABLES.keys() - {"tributes"}) == 82
    assert len({each.name for each in BOOK.creatures.values()}) == 28
    assert list(BOOK.classes) == list(CLASSES)
    assert (len(BOOK.skillz), len(BOOK.symptoms)) == (7 * 6 + 8, 6 * (6 + 4))


@pytest.mark.parametrize(
    "path", sorted((DATA / "vast-grimm/tables").iterdir()), ids=lambda path: path.stem
)
def test_every_face_is_covered_once_and_can_be_looked_up(path):
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    odd_dice = {"2d6": range(2, 13), "d6*10+d8": [n for n in range(11, 69) if 0 < n % 10 < 9]}
    faces = [face for entry in table["entries"] for face in Entry(**entry).faces]
    assert faces == list(odd_dice.get(table["die"]) or parse(table["die"]).faces)
    for face in faces:
        drawing = Drawing(TABLES, Dice(seed=face))
        drawing.look_up(table["name"], face)
        assert not set("{|}") & set("".join(draw.text for draw in drawing.draws))
        assert all(draw.entry.page or draw.table.where for draw in drawing.draws)


def test_every_table_can_be_rolled_by_name():
    table = evening()
    assert [name for name in TABLES if table.say(f"roll on {name}").status != "done"] == []


def test_a_d66_never_lands_on_17():
    dice = Dice(seed=1)
    assert {dice.roll(parse("d66")).total for _ in range(2000)} == set(TABLES["torments"].entries)


@pytest.mark.parametrize("seed", range(10))
def test_no_torment_comes_twice_and_the_seventh_is_the_end(seed):
    table = evening(seed=seed)
    table.say("set torment die to d2")
    while "The world ends" not in table.say("new day").spoken:
        pass
    *six, last = table.scene.values["torments"].split()
    assert (len(set(six)), len(six), last) == (6, 6, "77")


def test_everything_can_be_asked_about_by_name():
    table = evening()
    things = BOOK.things, BOOK.classes, BOOK.creatures, BOOK.skillz, BOOK.symptoms
    pages = {(each.name, each.page) for listed in things for each in listed.values()}
    for name, page in pages | {(rule["name"], rule["page"]) for rule in BOOK.rules}:
        exchange = table.say(f"rule {name}")
        assert exchange.status == "done", name
        assert f"page {page})" in exchange.shown or not page, name


def test_every_creature_can_be_added_by_name_and_can_fight():
    for name in {each.name for each in BOOK.creatures.values()}:
        table = evening()
        table.say("add hero Sage with 900 hit points")
        for phrase in (f"add 2 {plural(name)}", f"{name} 2 attacks Sage", f"Sage attacks {name} 1"):
            assert table.say(phrase).status == "done", phrase


def test_every_name_on_the_chart_can_be_rolled_for_a_hero_once():
    table = evening()
    for _ in range(48):
        assert table.say("add a random hero").status == "done"
        name = table.scene.heroes[-1].name
        assert table.say(f"{name} agility test").command.slots["who"] == name
    assert table.say("add a random hero").spoken.startswith("Every name in the book is taken.")


def test_a_thousand_characters_are_all_legal():
    seen = Counter()
    for seed in range(1000):
        rolled = Creation(VAST_GRIMM.opening, Dice(seed=seed), VAST_GRIMM.tables).rolled(None, None)
        draft = rolled.after(VAST_GRIMM.opening).draft
        calling, figures = draft.labels["class"], draft.counters
        hit_die, favor_die, credits, weapon_die, armor_die, shifts = CLASSES[calling]
        seen[calling] += 1

        thrown = [roll.total for roll in rolled.rolls if roll.notation == "3d6"]
        for ability, total in zip(("agi", "pre", "str", "tou"), thrown[:4], strict=True):
            total += shifts.get(ability, 0)
            assert figures[ability] == next((n for n, on in SCORES.items() if total in on), 3)
        assert figures["hp"] == figures["max_hp"]
        assert max(figures["tou"] + 1, 1) <= figures["hp"] <= max(figures["tou"] + hit_die, 1)
        assert 1 <= figures["favors"] <= figures["favor die"] == favor_die
        assert figures["credits"] in range(10 * bool(credits), credits + 1, 10)
        assert figures["food"] in (1, 2, 3, 4, 23, 24, 25, 26)

        sources = [item.source.rpartition(" ")[::2] for item in draft.items]
        weapons = [int(number) for table, number in sources if table == "weapons"]
        tributes = sum(table.endswith("tributes") for table, _ in sources)
        assert len(weapons) == bool(weapon_die)
        assert all(number <= min(weapon_die, 6 if tributes else 10) for number in weapons)
        assert tributes >= {"Lost Technomaniac": 2, "Emobot": 1}.get(calling, 0)
        assert ("np" in figures) == (bool(tributes) and calling != "MAnchiNe")
        assert sum("Frozen" in item.name for item in draft.items) == 2 * (calling == "Devout")
        if draft.labels.get("skill") == "Steelskin":
            assert (figures["armor"], figures["bulk"]) == (3, 0)
        else:
            assert figures.get("armor", 0) <= max(armor_die - 1, 0)

        own_skillz = BOOK.entries(f"{BOOK.classes[calling].short} skillz")
        brewer = calling == "Twisted Biochemist"
        assert (draft.labels.get("skill") in [each.name for each in own_skillz]) != brewer
        assert ("brews" in draft.labels, "würm" in draft.labels) == (brewer, brewer)
        hero = Actor(1, "hero", draft.name, None, figures, items=draft.items, labels=draft.labels)
        assert carrying.load(hero) <= 2 * carrying.capacity(Scene(), hero)
    assert min(seen[calling] for calling in CLASSES) > 90


@pytest.mark.parametrize("calling", CLASSES)
def test_a_hero_of_any_class_joins_in_one_phrase_and_can_act(calling):
    table = evening(party=True)
    table.say(f"add a random {calling}")
    hero = table.scene.heroes[-1]
    assert hero.labels["class"] == calling
    for phrase in ("{} attacks raider 1", "{} shoots raider 2", "raider 3 attacks {}", "new day"):
        assert table.say(phrase.format(hero.name)).status == "done"


def test_odd_names_are_respelled_for_the_voice():
    written = "DR 14: the MAnchiNe's würm, a Wör Hound and Dewürmed, on the Netwürk."
    said = "D R 14: the man sheen's worm, a War Hound and Dee wormed, on the Network."
    assert VAST_GRIMM.pronounce(written) == said
    everything = "".join(
        path.read_text("utf-8")
        for path in (DATA / "vast-grimm").rglob("*.toml")
        if path.stem != "pronunciations"
    )
    assert not set("üö") & set(VAST_GRIMM.pronounce(everything))
