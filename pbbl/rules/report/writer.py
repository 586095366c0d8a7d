"""A match's headline and paragraphs. They say nothing that its settlement does not hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from pbbl.rules.match.settlement import Settlement, SideSettlement
from pbbl.rules.report.angles import HARSH_WEATHER, Angle, angles, own_first, scores_in_order
from pbbl.rules.report.phrases import Pen, Sentence, some, tally
from pbbl.rules.report.stars import merit
from pbbl.rules.season.bracket import FINAL
from pbbl.rules.sides import SIDES, other
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.values import Value
from pbbl.rules.words import listed

MOST_SCORES_TOLD = 6  # Beyond it, they are summed up.
SENTENCES_IN_A_LEAD = 2
SENTENCES_IN_A_SHORT_PARAGRAPH = 4
UNNAMED = "an unnamed player"
_SCORES = {"touchdown": "touchdown", "field_goal": "field goal"}
_BLOWS = {"block": "a block", "foul": "a foul", "weapon": "a weapon attack"}
_STATS = {"ma": "Movement", "st": "Strength", "ag": "Agility", "av": "Armour"}
_WEATHER = HARSH_WEATHER | {"pouring_rain": "pouring rain"}  # The rest is not worth a line.

# The least that is worth telling.
NOTABLE_PASSES = 3
NOTABLE_CASUALTIES = 3
NOTABLE_ABSENCES = 2
NOTABLE_QUEUE = 0.5  # Fans who are turned away, for each who gets in.
WORTHY_MVP = 3

Part = Literal["scoring", "ball", "fight", "harm", "scene", "honours"]
_USUAL_ORDER: tuple[Part, ...] = ("scoring", "ball", "fight", "harm", "scene", "honours")
# What follows the opening sentence, by the angle. The rest keep the usual order.
_FIRST: dict[str, tuple[Part, ...]] = {
    **dict.fromkeys(["death", "deaths", "brawl", "conceded"], ("harm", "fight")),
    **dict.fromkeys(["collapse", "abandoned"], ("scene", "harm")),
    **dict.fromkeys(["upset", "weather", "record", "title", "title_on_a_shoot_out"], ("scene",)),
    "scoreless": ("ball", "fight"),
}


class Report(Value):
    """A match report: a headline, and sentences grouped into paragraphs."""

    headline: str
    sentences: tuple[tuple[Sentence, ...], ...]

    @property
    def paragraphs(self) -> list[str]:
        """The text of each paragraph."""
        return [" ".join(each.text for each in paragraph) for paragraph in self.sentences]


def write(
    match: Settlement,
    *,
    seed: int,
    ground: str,
    records: Mapping[str, int],
    stage: str = "",
    cup: str = "",
) -> Report:
    """Returns the report of a match.

    `records` are those that it broke. `cup` names its competition, if that is not the main one.
    """
    pen = Pen(seed)
    angle = next(angles(match, set_a_record=bool(records), is_final=stage == FINAL))
    facts = _result(match, pen) | {"ground": ground} | angle.facts
    opening = [pen.write(f"lead.{angle.key}", **facts)]
    if stage and stage != FINAL and match.winner:
        opening.append(pen.write("scene.stage", stage=stage.lower(), winner=facts["winner"]))
    opening += [pen.write(f"record.{key}", figure=f"{n:,}") for key, n in records.items()]
    parts: dict[Part, list[Sentence]] = {
        "scoring": list(_scoring(match, pen, angle)),
        "ball": list(_ball_play(match, pen)),
        "fight": list(_blocks(match, pen)),
        "harm": [*_deaths(match, pen), *_damage(match, pen, angle), *_spared(match, pen)],
        "scene": list(_scene(match, pen, ground, angle, is_gate_told="gate" in records)),
        "honours": list(_honours(match, pen)),
    }
    order = dict.fromkeys([*_FIRST.get(angle.key, ()), *_USUAL_ORDER])
    headline = pen.write(f"headline.{angle.key}", **facts).text
    if cup and stage == FINAL:
        headline = f"{cup}: {headline}"
    return Report(headline, _in_paragraphs([opening, *(parts[part] for part in order)]))


def _in_paragraphs(parts: list[list[Sentence]]) -> tuple[tuple[Sentence, ...], ...]:
    """Returns a paragraph for each part, but joins a lone sentence to a short neighbour."""
    paragraphs: list[list[Sentence]] = []
    for part in filter(None, parts):
        last = paragraphs[-1] if paragraphs else []
        longest = SENTENCES_IN_A_LEAD if len(paragraphs) == 1 else SENTENCES_IN_A_SHORT_PARAGRAPH
        if last and 1 in (len(part), len(last)) and len(last) + len(part) <= longest:
            last += part
        else:
            paragraphs.append(part)
    return tuple(map(tuple, paragraphs))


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
    match: Settlement, pen: Pen, ground: str, angle: Angle, *, is_gate_told: bool
) -> Iterator[Sentence]:
    if (gate := match.gate) and not is_gate_told:
        crowd = {"ground": ground, "gate": f"{gate.admitted:,}"}
        if gate.turned_away >= gate.admitted * NOTABLE_QUEUE:
            yield pen.write("scene.full", **crowd, turned_away=f"{gate.turned_away:,}")
        elif angle.key in ("title", "title_on_a_shoot_out", "collapse"):
            yield pen.write("scene.gate", **crowd)
    if angle.key != "weather" and (weather := _WEATHER.get(match.weather)):
        yield pen.write("scene.weather", weather=weather)
    for side in match.sides:
        if hired := [each.name for each in side.performances if each.is_hired_for_the_day]:
            yield pen.write("scene.hired", team=side.name, players=listed(hired))


def _scoring(match: Settlement, pen: Pen, angle: Angle) -> Iterator[Sentence]:
    scores = scores_in_order(match)
    points = match.home.score + match.away.score
    told_already = {"field_goal": 1, "late_field_goal": 1, "hero": angle.facts.get("count")}
    if told_already.get(angle.key) == points:
        return  # The opening has told of every score.
    is_one_sided = len(scores) > 1 and len({line.side for line in scores}) == 1
    if is_one_sided or not 0 < len(scores) <= MOST_SCORES_TOLD:
        for side in match.sides:
            yield from _summed_up(side, pen)
        return
    before = (0, 0)
    turned_round = angle.key in ("comeback", "fightback", "thriller")
    for line in match.story:
        if line.kind == "new_half" and line.half == 1 and line.score and turned_round:
            yield pen.write("score.half_time", tally=_standing(match, line.score))
        if line not in scores or not (line.side and line.score):
            continue
        own, theirs = own_first(line.score, line.side)
        key = _kind_of_score(before=own_first(before, line.side), after=(own, theirs))
        if len(scores) == 1:
            key = "only"
        before = line.score
        said = pen.write(
            f"score.{key}",
            player=line.player or UNNAMED,
            team=match.side(line.side).name,
            what=some(1, _SCORES[line.kind]),
            tally=tally(own, theirs),
        )
        if not line.player and said.text.startswith(UNNAMED):  # It needs a capital.
            said = said.but(text=said.text[0].upper() + said.text[1:])
        yield said


def _kind_of_score(*, before: tuple[int, int], after: tuple[int, int]) -> str:
    """Returns the key of the wordings for a score. Both tallies have the scorer's side first."""
    own, theirs = after
    if own < theirs:
        return "back"
    if own == theirs:
        return "level"
    if before == (0, 0):
        return "first"
    return "further" if before[0] > before[1] else "ahead"


def _standing(match: Settlement, score: tuple[int, int]) -> str:
    home, away = score
    if home == away:
        return tally(home, away)
    leader = match.home if home > away else match.away
    return f"{tally(max(score), min(score))} to {leader.name}"


def _summed_up(side: SideSettlement, pen: Pen) -> Iterator[Sentence]:
    parts: list[tuple[int, str]] = []  # How many scores each tells of, and its words.
    for kind, noun in _SCORES.items():
        scored_once = []
        for each in side.performances:
            count = each.deeds.get(kind, 0)
            if count == 1:
                scored_once.append(each.name)
            elif count > 1:
                parts.append((count, f"{some(count, noun)} by {each.name}"))
        if scored_once:
            what = f"{noun}s" if len(scored_once) > 1 else some(1, noun)
            parts.append((len(scored_once), f"{what} by {listed(scored_once)}"))
        if count := side.uncredited.get(kind, 0):
            parts.append((count, f"{some(count, noun)} with no scorer noted"))
    if parts:
        first_count, _ = parts[0]
        were = "was" if first_count == 1 else "were"
        scores = ", and ".join(words for _, words in parts)
        yield pen.write("score.list", team=side.name, scores=scores, were=were)


def _ball_play(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    misses = Counter(
        (each.side, each.player)
        for each in match.attempts
        if each.kind == "field_goal" and each.outcome != "goal"
    )
    for key in SIDES:
        side = match.side(key)
        rival = match.side(other(key))
        could_have_told = 0 <= rival.score - side.score <= 1
        for each in side.performances:
            who = {"player": each.name, "team": side.name}
            if could_have_told and (count := misses[key, each.player]):
                yield pen.write("kick.missed", **who, misses=some(count, "field goal"))
            if (count := each.deeds.get("completion", 0)) >= NOTABLE_PASSES:
                yield pen.write("pass.best", **who, passes=some(count, "pass", "passes"))
            if count := each.deeds.get("interception", 0):
                made = some(count, "interception")
                were = "was" if count == 1 else "were"
                yield pen.write("pass.intercepted", **who, interceptions=made, were=were)


def _blocks(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    softer, harder = sorted(match.sides, key=lambda side: side.total("casualty"))
    fewer = softer.total("casualty")
    more = harder.total("casualty")
    if more + fewer < NOTABLE_CASUALTIES:
        return
    if fewer == more:
        key = "hurt.even"
    elif fewer:
        key = "hurt.uneven"
    else:
        key = "hurt.one_way"
    casualties = some(more, "casualty", "casualties")
    yield pen.write(key, team=harder.name, casualties=casualties, tally=tally(more, fewer))


def _lasting(injury: Injury) -> str:
    if injury.harm in _STATS:
        return f"lasting damage to {_STATS[injury.harm]}"
    return "a niggling injury"


def _deaths(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    for side in match.sides:
        for each in side.performances:
            who = {"player": each.name, "team": side.name}
            if each.killed_by:
                killer, cause = each.killed_by
                yield pen.write("hurt.killed", **who, killer=killer, cause=_BLOWS[cause])
            elif each.died:
                yield pen.write("hurt.died", **who)


def _damage(match: Settlement, pen: Pen, angle: Angle) -> Iterator[Sentence]:
    for side in match.sides:
        out = []
        for each in side.performances:
            if each.killed_by or each.died or not each.stays:
                continue
            who = {"player": each.name, "team": side.name}
            if scars := [_lasting(injury) for injury in each.injuries if injury.is_lasting]:
                yield pen.write("hurt.lasting", **who, injury=listed(scars))
            elif any(injury.harm != "badly_hurt" for injury in each.injuries):
                out.append(each.name)
        if len(out) >= NOTABLE_ABSENCES:
            yield pen.write("hurt.out", team=side.name, players=listed(out))
    falls = [line for line in match.timeline if line.kind == "collapse"]
    if angle.key == "collapse":  # The lead has told of the first.
        falls = falls[1:]
    if match.home.repairs:
        for line in falls:
            yield pen.write("hurt.collapse", stand=line.player)
    for line in match.timeline:
        if line.kind in ("raised", "walks_out") and line.side:
            key = "hurt.raised" if line.kind == "raised" else "hurt.walked_out"
            yield pen.write(key, player=line.player, team=match.side(line.side).name)


def _spared(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    for line in match.timeline:
        if line.kind == "spared" and line.side:
            yield pen.write("hurt.spared", player=line.player, team=match.side(line.side).name)


def _honours(match: Settlement, pen: Pen) -> Iterator[Sentence]:
    """Tells of an MVP only if he earned it, since most are drawn by lot."""
    for side in match.sides:
        earned = (e for e in side.performances if e.deeds.get("mvp") and merit(e) >= WORTHY_MVP)
        if names := [each.name for each in earned]:
            yield pen.write("mvp.one", team=side.name, players=listed(names))
