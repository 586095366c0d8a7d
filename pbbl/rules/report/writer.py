"""A match's headline and paragraphs. They say nothing that its settlement does not hold."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pbbl.rules.match.settlement import Settlement, SideSettlement
from pbbl.rules.report.angles import Angle, angles, own_first, scores_in_order
from pbbl.rules.report.phrases import Pen, Sentence, some, tally
from pbbl.rules.season.bracket import FINAL
from pbbl.rules.sides import SIDES
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.values import Value
from pbbl.rules.words import listed

MOST_SCORES_TOLD = 6  # Beyond it, they are summed up.
UNNAMED = "an unnamed player"
_SCORES = {"touchdown": "touchdown", "field_goal": "field goal"}
_BLOWS = {"block": "a block", "foul": "a foul", "weapon": "a weapon attack"}
_STATS = {"ma": "Movement", "st": "Strength", "ag": "Agility", "av": "Armour"}
_WEATHER = {
    "very_sunny": "glaring sun",
    "sweltering_heat": "sweltering heat",
    "blustery": "a blustery wind",
    "hurricane": "a hurricane",
    "mist": "mist",
    "fog": "thick fog",
    "pouring_rain": "pouring rain",
    "snow": "snow",
    "blizzard": "a blizzard",
}


class Report(Value):
    headline: str
    sentences: tuple[tuple[Sentence, ...], ...]

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(each.text for each in paragraph) for paragraph in self.sentences]


def write(
    match: Settlement, *, seed: int, ground: str, records: Mapping[str, int], stage: str = ""
) -> Report:
    pen = Pen(seed)
    angle = next(angles(match, set_a_record=bool(records), is_final=stage == FINAL))
    facts = _result(match, pen) | {"ground": ground} | angle.facts
    is_a_step = bool(stage and match.winner) and stage != FINAL
    occasion = [pen.write("scene.stage", stage=stage.lower(), winner=facts["winner"])] * is_a_step
    paragraphs = (
        (pen.write(f"lead.{angle.key}", **facts), *occasion, *_scene(match, pen, ground, records)),
        (*_scoring(match, pen), *_ball_play(match, pen)),
        (*_blocks(match, pen), *_damage(match, pen, angle), *_honours(match, pen)),
    )
    return Report(pen.write(f"headline.{angle.key}", **facts).text, tuple(filter(None, paragraphs)))


def _result(match: Settlement, pen: Pen) -> dict[str, object]:
    home, away = match.sides
    winner, loser = (away, home) if match.winner == "away" else (home, away)
    facts: dict[str, object] = {
        "home": home.name,
        "away": away.name,
        "winner": winner.name,
        "loser": loser.name,
        "score": tally(winner.score, loser.score),
        "home_first": tally(home.score, away.score),
    }
    kind = "win" if match.winner else "draw"
    return facts | {
        part: pen.write(f"{part}.{kind}", **facts).text for part in ("result", "outcome")
    }


def _scene(
    match: Settlement, pen: Pen, ground: str, records: Mapping[str, int]
) -> Iterator[Sentence]:
    for key, figure in records.items():
        yield pen.write(f"record.{key}", figure=f"{figure:,}")
    if gate := match.gate:
        key, crowd = "scene.full" if gate.turned_away else "scene.gate", f"{gate.admitted:,}"
        yield pen.write(key, ground=ground, gate=crowd, turned_away=f"{gate.turned_away:,}")
    if weather := _WEATHER.get(match.weather):
        yield pen.write("scene.weather", weather=weather)
    for side in match.sides:
        if hired := [each.name for each in side.performances if each.is_hired_for_the_day]:
            yield pen.write("scene.hired", team=side.name, players=listed(hired))


def _scoring(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    scores = scores_in_order(match)
    if not 0 < len(scores) <= MOST_SCORES_TOLD:
        for side in match.sides:
            yield from _summed_up(side, pen)
        return
    before = (0, 0)
    for line in match.story:
        if line.kind == "new_half" and line.half == 1 and line.score:
            yield pen.write("score.half_time", tally=_standing(match, line.score))
        if line not in scores or not (line.side and line.score):
            continue
        (own, theirs), (was_own, was_theirs) = (
            own_first(s, line.side) for s in (line.score, before)
        )
        if own <= theirs:
            key = "level" if own == theirs else "back"
        else:
            key = "first" if before == (0, 0) else "further" if was_own > was_theirs else "ahead"
        before = line.score
        said = pen.write(
            f"score.{key}",
            player=line.player or UNNAMED,
            team=match.side(line.side).name,
            what=some(1, _SCORES[line.kind]),
            tally=tally(own, theirs),
        )
        opens = not line.player and said.text.startswith(UNNAMED)
        yield said.but(text=said.text[0].upper() + said.text[1:]) if opens else said


def _standing(match: Settlement, score: tuple[int, int]) -> str:
    leader = match.home if score[0] > score[1] else match.away
    return tally(max(score), min(score)) + f" to {leader.name}" * (score[0] != score[1])


def _summed_up(side: SideSettlement, pen: Pen) -> Iterator[Sentence]:
    parts = []
    for kind, words in _SCORES.items():
        counts = [
            (each.name, each.deeds[kind]) for each in side.performances if each.deeds.get(kind)
        ]
        once = [name for name, count in counts if count == 1]
        parts += [f"{some(count, words)} by {name}" for name, count in counts if count > 1]
        if once:
            parts.append(f"{words + 's' if once[1:] else some(1, words)} by {listed(once)}")
        if count := side.uncredited.get(kind):
            parts.append(f"{some(count, words)} with no scorer noted")
    if parts:
        were = "was" if parts[0].startswith("a ") else "were"
        yield pen.write("score.list", team=side.name, scores=", and ".join(parts), were=were)


def _ball_play(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    misses = Counter(
        each.player
        for each in match.attempts
        if each.kind == "field_goal" and each.outcome != "goal"
    )
    for side in match.sides:
        for each in side.performances:
            who = {"player": each.name, "team": side.name}
            if count := misses[each.player]:
                yield pen.write("kick.missed", **who, misses=some(count, "field goal"))
            if (count := each.deeds.get("completion", 0)) > 1:
                yield pen.write("pass.best", **who, passes=some(count, "pass", "passes"))
            if count := each.deeds.get("interception", 0):
                made, were = some(count, "interception"), "was" if count == 1 else "were"
                yield pen.write("pass.intercepted", **who, interceptions=made, were=were)


def _blocks(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    softer, harder = sorted(match.sides, key=lambda side: side.total("casualty"))
    fewer, more = softer.total("casualty"), harder.total("casualty")
    if more:
        key = "even" if fewer == more else "uneven" if fewer else "one_way"
        casualties = some(more, "casualty", "casualties")
        yield pen.write(
            f"hurt.{key}", team=harder.name, casualties=casualties, tally=tally(more, fewer)
        )


def _lasting(injury: Injury) -> str:
    return (
        f"lasting damage to {_STATS[injury.harm]}" if injury.harm in _STATS else "a niggling injury"
    )


def _damage(match: Settlement, pen: Pen, angle: Angle) -> Iterator[Sentence]:
    for side in match.sides:
        out = []
        for each in side.performances:
            who = {"player": each.name, "team": side.name}
            scars = [_lasting(i) for i in each.injuries if i.is_lasting]
            if each.killed_by:
                killer, cause = each.killed_by
                yield pen.write("hurt.killed", **who, killer=killer, cause=_BLOWS[cause])
            elif each.died:
                yield pen.write("hurt.died", **who)
            elif not each.stays:
                continue
            elif scars:
                yield pen.write("hurt.lasting", **who, injury=listed(scars))
            elif any(injury.harm != "badly_hurt" for injury in each.injuries):
                out.append(each.name)
        if out:
            yield pen.write("hurt.out", team=side.name, players=listed(out))
    falls = [line for line in match.timeline if line.kind == "collapse"]
    for line in falls[angle.key == "collapse" :] if match.home.repairs else ():
        yield pen.write("hurt.collapse", stand=line.player)
    for line in match.timeline:
        if line.kind in ("raised", "walks_out") and line.side:
            key = "hurt.raised" if line.kind == "raised" else "hurt.walked_out"
            yield pen.write(key, player=line.player, team=match.side(line.side).name)


def _honours(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    mvps = {
        side: listed([each.name for each in match.side(side).performances if each.deeds.get("mvp")])
        for side in SIDES
    }
    if all(mvps.values()):
        teams = {"home": match.home.name, "away": match.away.name}
        yield pen.write("mvp.both", **teams, home_mvp=mvps["home"], away_mvp=mvps["away"])
    else:
        for side in (each for each in SIDES if mvps[each]):
            yield pen.write("mvp.one", team=match.side(side).name, players=mvps[side])
