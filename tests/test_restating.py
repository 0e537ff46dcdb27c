"""The examples that calls are learned from, the model of them, and who is speaking."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.conversation.call_finding import model_of
from companion.games import GAMES
from companion.language.words import split
from companion.restating.examples import OPTIONAL, SLOT, Treatment, wordings
from companion.restating.fitting import fit
from companion.restating.tagging import Tagger, spelled_out
from tests.conftest import PARTY, Table, run

# Something for each slot, in each game's sample party.
FILLERS = {
    "icrpg": {
        **dict.fromkeys(("who", "hero", "victim"), "Krodar"),
        **dict.fromkeys(("foe", "other"), "ogre"),
        "ally": "Reyna",
        "rating": "hard",
        "dc": "15",
        "roll_bonus": "plus 2",
        "effort": "magic",
        "loot": "epic",
        "spell": "Fireball",
        "kind": "skeletons",
        "item": "Spyglass",
        "weapon": "particle gun",
        "table": "Doomvault details",
    },
    "vast-grimm": {
        **dict.fromkeys(("who", "hero", "victim"), "Mara"),
        **dict.fromkeys(("foe", "other"), "scientist"),
        "ally": "Jinx",
        "rating": "DR 14",
        "stock": "credits",
        "tribute": "Praise the Nanotech",
        "medicine": "nanite kit",
        "kind": "astro zombies",
        "item": "blaster",
        "table": "traps",
        "weapon": "blaster",
        "dr": "14",
        "morale": "7",
        "tier": "1",
        "weapon_die": "d6",
    },
}
ANY_GAME = {
    **dict.fromkeys(("amount", "stakes", "count", "total", "dealt", "points", "number"), "4"),
    "stat": "strength",
    "bonus": "plus 2",
    "natural": "natural 20",
    "dice": "2d6",
    "rounds": "3 rounds",
    "time": "5 minutes",
    "condition": "prone",
    "out_of": "6",
    "label": "flood",
    "timer": "flood",
    "newcomer": "cultists",
    "state": "queasy",
}
# Contests are ICRPG's alone.
NOT_IN = {"icrpg": set(), "vast-grimm": {"{who} versus {other} {stat}"}}


@pytest.mark.parametrize("game", GAMES)
def test_the_grammar_reads_every_phrase_with_each_of_its_optional_parts(game):
    table = Table(party=True, game=game)
    table.say("timer 3 called flood")
    fillers = ANY_GAME | FILLERS[game] | ({"hearts": "2"} if game == "icrpg" else {})
    kinds = (kind for kind in model_of(GAMES[game]).kinds if kind.treatment is Treatment.RESTATE)
    phrases = [
        SLOT.sub(lambda slot: fillers[slot[1]], form)
        for kind in kinds
        if kind.phrase not in NOT_IN[game]
        for form in forms_of(kind)
        if fillers.keys() >= {slot[1] for slot in SLOT.finditer(form)}
    ]
    assert len(phrases) > 100
    assert [phrase for phrase in phrases if not table.language.read(phrase)] == []


def forms_of(kind):
    """Its phrase with no optional part, and with each by itself, where that makes a whole call."""
    for kept in [None, *OPTIONAL.findall(kind.phrase)]:
        form = OPTIONAL.sub(lambda part, kept=kept: kept if part[1] == kept else "", kind.phrase)
        if not kind.needs_one_of or any(f"{{{slot}}}" in form for slot in kind.needs_one_of):
            yield form


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_example_is_well_formed(game):
    model = model_of(game)
    for kind in model.kinds:
        for line in kind.lines:
            text = next(wordings(line, model.lexicon.classes, random.Random(1)))
            assert not set("()[]<>|") & set(text), line
            assert not set("{}") & set(SLOT.sub("", text)), line


def test_fitting_finds_the_feature_that_tells_and_is_the_same_each_time():
    chance = random.Random(1)
    samples = [([f"noise {chance.randrange(5)}", ["cat", "dog"][n % 2]], n % 2) for n in range(400)]
    model = fit(samples, 2)
    assert model.probabilities(["dog", "noise 1"])[1] > 0.9
    assert 0.3 < model.probabilities(["noise 1"])[1] < 0.7
    assert fit(samples, 2) == model


WORDS = """
Krodar Reyna the ogre goblins goblin two 3 d6 and , . ? you him it they takes attacks heals if
strength check everyone but who failed to damage " is prone hard timer rounds one first 0 -- so
"""
sentences = st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join)


@pytest.fixture(scope="module")
def party():
    return Table(party=True)


@given(text=sentences)
def test_tokens_hold_every_word_once_and_in_order(party, text):
    tokens = Tagger(model_of(party.conversation.game).mentions, party.language.vocabulary).tokens(
        text
    )
    assert [word for token in tokens for word in token.words] == [
        w.text for w in split(spelled_out(text))
    ]


@settings(max_examples=300)
@given(text=sentences, who=st.sampled_from(["GM", "Reyna", "player"]))
def test_no_words_break_it_and_a_player_changes_nothing(party, text, who):
    before = party.scene
    exchange = party.speak(who, text)
    assert exchange.status == "ignored" or who == "GM"
    if exchange.undo_as:
        party.say("undo")
    assert party.scene == before or who == "GM"


def test_only_the_call_is_kept_of_a_sentence_and_nothing_of_a_near_miss(table):
    table.speak("GM", "My sister rang about the divorce, and Krodar takes 3 damage.")
    assert table.speak("GM", "Reyna, make a dexterity check with advantage.").suggestion
    kept = " ".join(f"{each.heard} {each.shown}" for each in table.journal.after())
    assert "Krodar takes 3 damage" in kept
    assert "divorce" not in kept
    assert "advantage" not in kept
    assert "dexterity check" not in kept


def test_those_who_failed_are_known_after_a_restart(table):
    table.play((20, 1, 1), "everyone strength check")
    table.restart()
    assert table.say("everyone who failed takes 3").command.slots["who"] == ("Reyna", "Tobin")


def play(*lines, options=()):
    script = "".join(f"{at}\t{who}\t{text}\n" for at, who, text in lines)
    return run("say", "--json", "--script", *options, stdin=script)


def test_a_script_gives_a_line_for_each_line_and_its_clock_rings_alarms():
    done = play(
        *((0, "typed", phrase) for phrase in PARTY),
        (1, "Reyna", "Krodar takes 9."),
        (5, "GM", "The floor tilts, and Krodar takes 2."),
        (9, "?", "Countdown 20 seconds."),
        (40, "player", "Are we there yet?"),
    )
    order, call, countdown, talk = map(json.loads, done.stdout.splitlines()[len(PARTY) :])
    assert [each["status"] for each in (order, call, countdown, talk)] == [
        "ignored",
        "done",
        "done",
        "ignored",
    ]
    assert call["command"] == {"name": "damage", "slots": {"who": "Krodar", "amount": 2}}
    assert "Time!" in talk["spoken"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("GM\troll d20\n", "Line 1"),
        ("5\tGM\thello\n4\tGM\thello\n", "Line 2 of the script is earlier"),
    ],
)
def test_a_faulty_script_is_refused_by_its_line(script, cause):
    done = run("say", "--script", stdin=script)
    assert done.exit_code == 1
    assert cause in done.stderr


def test_learn_shows_what_each_word_counted_for():
    run("say", *PARTY)
    shown = run("learn", "The floor tilts, and Krodar takes 2 damage").stdout.splitlines()
    assert "talk" in shown[1]
    assert "takes {amount}" in shown[shown.index("Krodar takes 2 damage") + 1]
