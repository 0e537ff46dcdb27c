"""Everything that this game keeps on a sheet or about a campaign."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from companion.rules import SheetLayout
from companion.scene import Figure, FigureFamily, Label, Scene, SceneValue

AGI = Figure("agi", "agility")
PRE = Figure("pre", "presence")
STR = Figure("str", "strength")
TOU = Figure("tou", "toughness")
ABILITIES = (AGI, PRE, STR, TOU)

ARMOR = Figure("armor", "armor tier")
BULK = Figure("bulk")
"""The tier that the armor had when whole, which is how much it hinders."""
HELMET = Figure("helmet")
# A weapon that is on a sheet only as its dice: their sides, their number and a bonus.
WEAPON = Figure("weapon")
WEAPON_DICE = Figure("weapon dice")
WEAPON_BONUS = Figure("weapon bonus")
NAMED_WEAPON = Figure("arm", "a weapon")
"""Only said, as a hero is added. The weapon becomes an item."""
UNLISTED_LOAD = Figure("load")

FAVORS = Figure("favors")
FAVOR_DIE = Figure("favor die", default=2)
POINTS = Figure("np", "neuromancy points")
CREDITS = Figure("credits")
FOOD = Figure("food")
CHARGES = Figure("charges")
BULLETS = Figure("bullets")
SHELLS = Figure("shells")
BONES = Figure("bones")
SUPPLIES = (CHARGES, BULLETS, SHELLS, BONES)
STOCKS = {
    FAVORS: "favor",
    POINTS: "neuromancy point",
    CREDITS: "credit",
    FOOD: "day of food",
    CHARGES: "charge",
    BULLETS: "bullet",
    SHELLS: "shell",
    BONES: "bone",
}
"""What is counted out, and what one of each is called."""

# Foes
MORALE = Figure("morale")
LEADER = Figure("leader")
HIT_DR = Figure("hit_dr")
GRIMM = Figure("grimm")
FEEDS_ON_ENERGY = Figure("feeds on energy")
GP = Figure("gp", "GP")
"""A carrier infects on this or under, on its `GP_DIE`."""
GP_DIE = Figure("gp die")
CAPTAINS_EXTRA_HP = Figure("captain")
"""On a crew that has been rolled up, and not yet added."""

# Ships
SPEED = Figure("speed")
"""In hundredths of an astrosec a day."""
PILOT_DR = Figure("pilot_dr")

# Being Broken
BROKEN_DUE = Figure("broken roll due")
WAKES_WITH = Figure("wakes with")
FULL_BLOCKAGE = Figure("full blockage")
HOURS_OF = FigureFamily(suffix=" hours")
"""How long each condition has left, of those that last for hours."""

# Each of these holds the number of the fight or the day on which it last happened.
FIRST_ATTACK = Figure("first attack")
RAGE = Figure("rage")
RESTED_AFTER = Figure("rested after")
SLEPT_ON = Figure("slept on")
UNFED_ON = Figure("unfed on")
DAYS_UNFED = Figure("days unfed")

# Drugs and Tributes
PILLS = Figure("pills", default=1)
ADDICTED_TO = FigureFamily("addicted to ")
LAST_TOOK = FigureFamily("last took ")
USES_OF = FigureFamily("uses of ")
HAD_CATACLYSM = FigureFamily("cataclysm ")
BREWS = Label("brews")

# Würms. Each Pain and Pleasure is a figure too: see `book.symptoms`.
WURM = Label("würm")
SECRET_WURM = Label("secret würm")
"""What this würm does by itself is rolled in secret."""
DORMANT = Figure("dormant")
FIRST_DAY = Figure("first day")
SPARED_AGILITY = Figure("spared agility")
UNSCATHED = Figure("unscathed")
INFECTION_DUE = Figure("infection due")
"""After a carrier's wound, the number to roll at or under, on the `INFECTION_DIE`."""
INFECTION_DIE = Figure("infection die")
HOSTED = FigureFamily("hosted ")
MET_CARRIER = FigureFamily("met ")

SKILL = Label("skill")

LAYOUT = SheetLayout(ABILITIES, (ARMOR, WEAPON, NAMED_WEAPON, HELMET, MORALE, LEADER, GP, *STOCKS))

DAY = SceneValue("day", 1)
FIGHT = SceneValue("fight", 0)
"""How many fights there have been."""
TORMENT_DIE = SceneValue("torment_die", 20)
TORMENTS = SceneValue("torments", "")
"""The numbers of those suffered, with spaces between."""


class Option(StrEnum):
    """The optional rules. Both start off."""

    EXTRA_FAVOR = "extra_favor"
    DEATH_AT_ZERO = "death_at_zero"

    @property
    def state(self) -> SceneValue[str]:
        return SceneValue(self.value, "off")


class Mark(StrEnum):
    """What the rules look for on a class, skill, drug or symptom. The data lists it as `is`."""

    BLOCKED = "blocked"
    BLOOD_RAGE = "blood rage"
    BORN_HOST = "born host"
    BOT = "bot"
    BREWER = "brewer"
    CRASH_PADS = "crash pads"
    CURED = "cured"
    DOUBLE_REST = "double rest"
    FIRST = "first"
    HALF_DAMAGE = "half damage"
    LASTING = "lasting"
    LOST = "lost"
    MUTATES = "mutates"
    NO_TRIBUTES = "no tributes"
    ROTATED = "rotated"
    SECOND_CHANCE = "second chance"
    SEIZURES = "seizures"
    SMALL_STOMACH = "small stomach"
    SPURTS = "spurts"
    UNDERESTIMATED = "underestimated"
    UNTIL_SLEEP = "until sleep"
    VAMPIRE = "vampire"


def marks_in(facts: Mapping[str, Any]) -> set[Mark]:
    return set(map(Mark, facts.get("is", ())))


def is_on(scene: Scene, option: Option) -> bool:
    return scene[option.state] == "on"
