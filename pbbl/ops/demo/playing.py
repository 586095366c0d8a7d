"""Playing a made-up match through the services that a coach's taps call."""

from collections.abc import Iterator
from random import Random
from uuid import uuid4

from matches.console.event_writer import AnswerInput
from matches.models import Fixture, Match
from matches.services.events import answer_prompt, log_plays, roll_the_rest
from matches.services.settling import confirm_match
from matches.services.starting import start_match
from pbbl.leagues import dice
from pbbl.rules.kicking.aiming import best_aim
from pbbl.rules.kicking.kick import Kick, has_his_own_reroll
from pbbl.rules.kicking.pitch import GOAL
from pbbl.rules.kicking.sequence import KEEP, progress
from pbbl.rules.match.events import FinalWhistle, OnPaper, Play
from pbbl.rules.match.plays.casualty import Casualty, Cause, names_an_opponent
from pbbl.rules.match.plays.clock import NewHalf
from pbbl.rules.match.plays.feat import Feat, FeatKind
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.referee import referee
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.teams.injuries import HARMS
from pbbl.rules.teams.player import Player

_FEATS: dict[FeatKind, int] = {
    "touchdown": 15,
    "field_goal": 7,
    "completion": 10,
    "interception": 1,
}
_CAUSES: tuple[Cause, ...] = ("block",) * 7 + ("foul", "crowd", "fall")
_SHARE_OF_CASUALTIES = 0.35


def play_match(fixture: Fixture, chance: Random, *, plays: int, on_paper: bool = False) -> None:
    match = log_match(fixture, chance, plays=plays, on_paper=on_paper)
    for signer in dict.fromkeys(fixture.team(side).coach for side in SIDES):
        confirm_match(by=signer, key=uuid4(), match=match, sequence=match.sequence)


def log_match(
    fixture: Fixture, chance: Random, *, plays: int, to_the_end: bool = True, on_paper: bool = False
) -> Match:
    coach = fixture.home.coach
    match = start_match(by=coach, key=uuid4(), fixture=fixture)
    snapshot = match.snapshot

    def answer_what_is_due() -> MatchState:
        while asked := _worth_answering(state := referee(snapshot, match.log())):
            if prompt := next((each for each in asked if not each.is_plain_roll), None):
                if prompt.rule == "winnings":
                    given = AnswerInput(amount=chance.randint(2, 7) * 10_000)
                else:
                    given = AnswerInput(choice=_decide(prompt, chance))
                answer_prompt(by=coach, key=uuid4(), match=match, prompt=prompt.key, said=given)
            else:
                roll_the_rest(by=coach, key=uuid4(), match=match)
        return state

    made_up = list(_plays(answer_what_is_due(), chance, plays))
    if to_the_end:
        made_up.insert(len(made_up) // 2, OnPaper() if on_paper else NewHalf(2))
        made_up.append(FinalWhistle())
    log_plays(by=coach, key=uuid4(), match=match, plays={uuid4(): play for play in made_up})
    answer_what_is_due()
    match.refresh_from_db(fields=["sequence"])
    return match


def _worth_answering(state: MatchState) -> list[Prompt]:
    """Returns what is due, and the offers that follow a roll, such as the apothecary."""
    return [each for each in state.prompts.open if each.follows or not each.is_optional]


def _decide(prompt: Prompt, chance: Random) -> str | None:
    if prompt.dice and chance.random() < 0.4:
        return None
    if prompt.rule == "shoot_out":
        return chance.choice(SIDES)
    if prompt.dice or prompt.rule in (
        "spent",
        "stated_stand",
        "track",
        "necromancer",
        "rot",
        "graveyard",
    ):
        return next(iter(prompt.choices))
    if prompt.rule == "treatment":
        return min(prompt.choices, key=list(HARMS).index)
    return chance.choice(list(prompt.choices))


def _plays(state: MatchState, chance: Random, count: int) -> Iterator[Play]:
    standing = {side: state.side(side).available for side in SIDES}
    for _ in range(count):
        side = chance.choice(SIDES)
        players = standing[side]
        opponents = standing[other(side)]
        if chance.random() < _SHARE_OF_CASUALTIES:
            [victim] = chance.choices(players, [(11 - each.av) ** 2 for each in players])
            [culprit] = chance.choices(opponents, [each.st**3 for each in opponents])
            players.remove(victim)
            cause = chance.choice(_CAUSES)
            yield Casualty(
                side=side,
                player=victim.id,
                cause=cause,
                by=culprit.id if names_an_opponent(cause) else None,
            )
            continue
        [kind] = chance.choices(list(_FEATS), list(_FEATS.values()))
        if kind == "field_goal":
            knack = [100 if each.is_kicker else 1 for each in players]
        else:
            knack = [(each.ma * each.ag) ** 3 for each in players]
        [player] = chance.choices(players, knack)
        yield (
            _shot_at_goal(side, player, chance)
            if kind == "field_goal"
            else Feat(kind, side, player.id)
        )


def _shot_at_goal(side: Side, player: Player, chance: Random) -> Kicked:
    origin = chance.randint(19, 25), chance.randint(4, 12)
    reroll = has_his_own_reroll(player.skills)
    kick = Kick(
        kind="field_goal",
        origin=origin,
        target=GOAL[0],
        strength=player.st,
        skills=player.skills,
        reroll=reroll,
    )
    if aim := best_aim(kick):
        kick = kick.but(target=aim.target, using=aim.using)
    rolls: list[int] = []
    while step := progress(kick, rolls).due:
        rolls.append(KEEP if step.advice and not step.should_reroll else dice.roll(step.dice).total)
    return Kicked(side=side, player=player.id, kick=kick, dice=tuple(rolls))
