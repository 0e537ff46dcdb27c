"""Whom a reference means: "you", "him", "the wounded one", "everyone who failed"."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.common.wording import listed
from companion.restating.addressee import Guess
from companion.restating.tokens import Reference, Side, Token, Who
from companion.scene import Actor, Scene, names


@dataclass(frozen=True)
class Situation:
    """All that is known besides the words."""

    scene: Scene
    """As the players know it, or the reply to "the wounded one" could give a secret away."""
    speaker: str | None = None
    """The hero whose player is speaking."""
    addressee: Guess = field(default_factory=Guess)
    lately: Sequence[str] = ()
    """Whom the last few commands and sentences were about, the latest last."""
    subjects: Sequence[str] = ()
    """Whom the command just now was about."""
    verdicts: Mapping[str, bool] = field(default_factory=dict)
    """Who passed the last check, and who did not."""


@dataclass(frozen=True)
class People:
    names: tuple[str, ...]
    """Each is an actor's name, a kind of foe, or a crowd, as the grammar has them."""
    side: Side
    is_sure: bool = True
    by_cues: bool = False
    """Nobody was named in this breath, so they are whom the GM seems to be talking to."""
    by_verdict: bool = False

    @property
    def written(self) -> str:
        return listed(self.names)

    def members(self, scene: Scene) -> list[str]:
        crowds, found = names.crowds(scene), []
        for name in self.names:
            in_crowd = (
                [each.name for each in crowds[name].members if not each.gone]
                if name in crowds
                else None
            )
            found += [name] if in_crowd is None else in_crowd
        return found


@dataclass(frozen=True)
class Resolver:
    situation: Situation
    earlier: Sequence[People] = ()
    """Those named earlier in the same breath, the latest last."""
    spoken_to: People | None = None
    """Those whom this sentence calls by name."""

    def meant_by(self, token: Token, side: Side | None = None) -> People | None:
        """`side` is the one that the slot calls for. It is None if nobody fits."""
        if token.is_just(Who.EVERYONE) and "you" in token.words and self._is_said_to_several:
            return self.spoken_to  # "Krodar and Reyna, I need you all to roll."
        parts = [self._one(each, side or token.side) for each in token.people]
        found = [each for each in parts if each]
        if len(found) < len(parts) or (side and found[0].side is not side):
            return None
        is_sure = all(each.is_sure for each in found)
        listing = tuple(dict.fromkeys(name for each in found for name in each.names))
        people = replace(found[0], names=listing, is_sure=is_sure)
        if not token.but_for:
            return people
        excepted = self.meant_by(Token((), people=token.but_for), people.side)
        return self._without(people, excepted) if excepted else None

    def addressee(self, count: int = 1) -> People | None:
        """Whom "you" means: a name in this breath, then the cues before it, then whoever is up."""
        if named := self.spoken_to or self.latest_here(Side.HERO):
            if count == 1 or len(named.members(self._scene)) > 1:
                return named
            here = [name for each in self.earlier if each.side is Side.HERO for name in each.names]
            if len(set(here)) == count:
                return People(tuple(dict.fromkeys(here)), Side.HERO)
        guess, heroes = self.situation.addressee, [hero.name for hero in self._scene.heroes]
        if len(heroes) == count:
            return People(tuple(heroes), Side.HERO)
        if len(guess.heroes) >= count and set(guess.heroes) <= set(heroes):
            in_order = tuple(name for name in heroes if name in guess.heroes[:count])
            return People(in_order, Side.HERO, guess.is_sure_of(count), by_cues=True)
        up = self._scene.hero_up
        return People((up.name,), Side.HERO, by_cues=True) if up and count == 1 else None

    def latest_here(self, side: Side | None) -> People | None:
        return next((each for each in reversed(self.earlier) if side in (each.side, None)), None)

    def is_an_obstacle(self, people: People) -> bool:
        obstacles = {each.name for each in self._scene.actors if each.role == "obstacle"}
        return bool(obstacles.intersection(people.members(self._scene)))

    def latest_foe(self) -> People | None:
        """The foe just named or, failing that, the only one."""
        if here := self.latest_here(Side.FOE):
            return here
        up = {actor.name for actor in self._scene.actors if actor.role != "hero" and not actor.gone}
        lately = next((name for name in reversed(self.situation.lately) if name in up), None)
        return People((lately,), Side.FOE) if lately else _foes(self._foes, only_one=True)

    def _one(self, reference: Reference, side: Side | None) -> People | None:
        who, values = reference.who, reference.values
        match who:
            case Who.HERO:
                return People((str(values[0]),), Side.HERO)
            case Who.FOE | Who.CROWD:
                return People((str(values[0]),), Side.FOE)
            case Who.EVERYONE:
                return People((names.EVERYONE,), Side.HERO)
            case Who.EVERYONE_ELSE:
                singled_out = self.latest_here(Side.HERO) or self._subjects(Side.HERO)
                return singled_out and self._without(
                    People((names.EVERYONE,), Side.HERO), singled_out
                )
            case Who.ME:
                speaker = self.situation.speaker
                return People((speaker,), Side.HERO) if speaker else None
            case Who.YOU | Who.YOU_TWO:
                return self.addressee(2 if who is Who.YOU_TWO else 1)
            case Who.HE:
                return self._he(side)
            case Who.THEY:
                return self._they(side)
            case Who.FAILED | Who.PASSED:
                verdicts = self.situation.verdicts.items()
                those = tuple(name for name, passed in verdicts if passed == (who is Who.PASSED))
                return People(those, self._side_of(those[0]), by_verdict=True) if those else None
            case Who.SHOULD_FAIL:
                return None  # It is a roll that has yet to be made.
            case Who.NUMBERED | Who.NUMBER_RANGE:
                return self._numbered(reference)
        return self._described_foe(reference)

    def _he(self, side: Side | None) -> People | None:
        """He may well be someone who is not in play, so a hero must have been named just now."""
        one = (each for each in reversed(self.earlier) if len(each.members(self._scene)) == 1)
        if here := next((each for each in one if side in (each.side, None)), None):
            return here
        hero, foe = self._subjects(Side.HERO), self._subjects(Side.FOE)
        if side is Side.HERO:
            return hero or (self.addressee() if self._scene.hero_up else None)
        if side is Side.FOE or not hero:
            return self.latest_foe()
        if foe:
            return replace(foe, is_sure=False)
        return hero if len(hero.members(self._scene)) == 1 else None

    def _they(self, side: Side | None) -> People | None:
        many = (each for each in reversed(self.earlier) if len(each.members(self._scene)) > 1)
        if here := next((each for each in many if side in (each.side, None)), None):
            return here
        heroes = self._subjects(Side.HERO)
        if side is not Side.FOE and heroes and len(heroes.members(self._scene)) > 1:
            return heroes
        return None if side is Side.HERO else self._gathered(self._like_the_latest())

    def _numbered(self, reference: Reference) -> People | None:
        crowd, *numbers = reference.values
        wanted = [each for each in numbers if isinstance(each, int)]
        if reference.who is Who.NUMBER_RANGE:
            wanted = list(range(wanted[0], wanted[-1] + 1))
        members = {each.number: each for each in names.crowds(self._scene)[str(crowd)].members}
        if not members.keys() >= set(wanted):
            return None
        return _foes([members[number] for number in wanted])

    def _described_foe(self, reference: Reference) -> People | None:
        kind = next((each for each in reference.values if isinstance(each, str)), None)
        meant = People((kind,), Side.FOE).members(self._scene) if kind else []
        among = [foe for foe in self._foes if kind in (None, foe.kind) or foe.name in meant]
        latest = self.latest_foe()
        just_named = latest.members(self._scene) if latest else []
        match reference.who:
            case Who.IT | Who.SAME_FOE:
                return latest
            case Who.WOUNDED_FOE:
                return _foes([foe for foe in among if foe.hp < foe.max_hp], only_one=True)
            case Who.LAST_FOE:
                return _foes((among if kind else self._like_the_latest())[-1:])
            case Who.NTH_FOE:
                numbered = [f for f in self._like_the_latest() if f.number == reference.values[-1]]
                return _foes(numbered, only_one=True)
            case Who.OTHER_FOE:
                alike = among if kind else self._like_the_latest()
                return _foes([foe for foe in alike if foe.name not in just_named], only_one=True)
            case Who.OTHER_FOES:
                others = among if kind else self._like_the_latest()
                singled_out = self.latest_here(Side.FOE) or self._subjects(Side.FOE)
                left_out = singled_out.members(self._scene) if singled_out else []
                return self._gathered([foe for foe in others if foe.name not in left_out])
        return self._gathered(among)

    def _like_the_latest(self) -> list[Actor]:
        """The foes of the kind last spoken of, if there are several of it. Otherwise all foes."""
        kinds = {actor.name: actor.kind for actor in self._scene.actors}
        here = [name for each in self.earlier for name in each.members(self._scene)]
        for name in reversed([*self.situation.lately, *here]):
            alike = [foe for foe in self._foes if foe.kind == kinds.get(name) and foe.number]
            if alike:
                return alike
        return self._foes

    def _gathered(self, foes: Sequence[Actor]) -> People | None:
        """As a crowd if they make one, since the grammar and the reply then name it as one."""
        for name, crowd in names.crowds(self._scene).items():
            if len(foes) > 1 and list(foes) == [each for each in crowd.members if not each.gone]:
                return People((name,), Side.FOE)
        return _foes(foes)

    def _subjects(self, side: Side) -> People | None:
        found = tuple(name for name in self.situation.subjects if self._side_of(name) is side)
        return People(found, side) if found else None

    def _without(self, people: People, excepted: People) -> People | None:
        left_out = excepted.members(self._scene)
        left = tuple(name for name in people.members(self._scene) if name not in left_out)
        return replace(people, names=left, is_sure=excepted.is_sure) if left else None

    def _side_of(self, name: str) -> Side:
        is_hero = name == names.EVERYONE or any(hero.name == name for hero in self._scene.heroes)
        return Side.HERO if is_hero else Side.FOE

    @property
    def _is_said_to_several(self) -> bool:
        return self.spoken_to is not None and len(self.spoken_to.names) > 1

    @property
    def _foes(self) -> list[Actor]:
        return [actor for actor in self._scene.actors if actor.role == "foe" and not actor.gone]

    @property
    def _scene(self) -> Scene:
        return self.situation.scene


def _foes(foes: Iterable[Actor], only_one: bool = False) -> People | None:
    found = tuple(foe.name for foe in foes)
    return People(found, Side.FOE) if found and not (only_one and len(found) > 1) else None
