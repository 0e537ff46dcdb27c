"""Effects as data: what every spell, action, item, condition and house rule is written in.

Nothing here rolls a die or changes a scene. `commands.effects` carries the records out.
"""

from companion.effects.amounts import Amount, Duration, Quantity, TimeUnit
from companion.effects.bearing import Bearing
from companion.effects.effect import NOTHING, Effect
from companion.effects.feature import Feature, FeatureKind, Source
from companion.effects.modifiers import Change, Domain, Occasion, Tag
from companion.effects.rulebook import Rulebook
from companion.effects.settings import Test
from companion.effects.situation import Situation
from companion.effects.words import BadEffect, EffectWords

__all__ = [
    "NOTHING",
    "Amount",
    "BadEffect",
    "Bearing",
    "Change",
    "Domain",
    "Duration",
    "Effect",
    "EffectWords",
    "Feature",
    "FeatureKind",
    "Occasion",
    "Quantity",
    "Rulebook",
    "Situation",
    "Source",
    "Tag",
    "Test",
    "TimeUnit",
]
