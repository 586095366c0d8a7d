"""Functions that turn rows and rules values into the fields of the API's schemas."""

from typing import Any

from matches.models import Competition, Fixture, Match, Revision
from pbbl.leagues.models import League
from pbbl.rules.match.referee import referee
from pbbl.rules.match.timeline import Line
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.teams.roster import assets_of
from pbbl.rules.teams.skills import as_played
from pbbl.rules.values import to_json
from pbbl.teams.models import Player, Team
from stadiums.grounds import ground_of, name_of
from stadiums.team_values import team_value_of

Fields = dict[str, Any]


def club(team: Team, league: League) -> Fields:
    crest = league.url("crest", team.pk) if team.crest else None
    look = {"colour": team.colour, "trim": team.trim, "crest": crest}
    return {"id": team.pk, "name": team.name, "race": team.race.name, **look}


def team(row: Team, league: League, rules: Rules) -> Fields:
    return club(row, league) | {
        "coach": row.coach.name,
        "is_retired": row.is_retired,
        "treasury": row.treasury,
        "building_fund": row.building_fund,
        "team_value": team_value_of(row, rules),
        **{str(key): getattr(row, key) for key in assets_of(row.race)},
    }


def player(row: Player, rules: Rules) -> Fields:
    value = as_played(row.as_value(), rules)
    return vars(row) | {
        "team": row.team_id,
        "position": value.title,
        "skills": value.skills,
        "injuries": [str(each) for each in value.lasting_injuries],
        "misses_next_game": value.is_out,
        "value": value.value,
    }


def ground(row: Team, league: League, rules: Rules) -> Fields:
    built = ground_of(row)
    status = ground_status(built, rules)
    return {
        "team": club(row, league),
        "name": name_of(row),
        "seats": status.seats,
        "owed": sum(debt.amount for debt in built.debts),
        "pitch": to_json(status.pitch),
        "pieces": [
            to_json(p.piece) | {"name": p.upgrade.name, "fault": p.fault} for p in status.pieces
        ],
    }


def competition(row: Competition, league: League) -> Fields:
    stages = [
        vars(each) | {"status": each.status if each.is_released else "waiting"}
        for each in row.stages.all()
    ]
    return {
        "id": row.pk,
        "name": row.name,
        "season": row.season.number,
        "is_main": row.is_main,
        "has_ended": bool(row.ending),
        "champion": row.champion and club(row.champion, league),
        "runner_up": row.runner_up and club(row.runner_up, league),
        "stages": stages,
        "url": league.url("competition", row.pk),
    }


def fixture(row: Any, league: League) -> Fields:
    """Returns the fields of a fixture from `fixtures_of`, which adds its live score."""
    result = getattr(row, "result", None)
    return {
        **{name: getattr(row, name) for name in ("id", "round", "label", "kind", "status")},
        "season": row.season.number,
        "competition": row.stage and row.stage.competition_id,
        "due_on": row.due_on,
        "neutral": row.neutral,
        "home": club(row.home, league),
        "away": club(row.away, league),
        "home_score": result.home_score if result else row.live_home,
        "away_score": result.away_score if result else row.live_away,
        "played_at": result.at if result and result.is_dated else None,
        "gate": result and result.gate,
        "headline": result and result.headline,
        "is_forfeit": bool(result and result.is_forfeit),
        "url": league.url("match", row.pk),
    }


def match(row: Fixture, league: League) -> Fields:
    told: Fields = {"phase": None, "half": None, "weather": None, "report": [], "events": []}
    if live := row.matches.filter(status=Match.Status.LIVE).first():
        state = referee(live.snapshot, live.log())
        told |= {
            "phase": state.phase,
            "half": state.half or None,
            "weather": state.weather or None,
            "events": [event(line, is_on_paper=state.is_on_paper) for line in state.timeline],
        }
    elif revision := Revision.objects.filter(result__fixture=row).first():
        settled = revision.settlement
        told |= {
            "weather": settled.weather or None,
            "report": row.result.paragraphs,
            "events": [event(line, is_on_paper=settled.is_on_paper) for line in settled.timeline],
        }
    return fixture(row, league) | told


def event(line: Line, *, is_on_paper: bool) -> Fields:
    """Returns the fields of a timeline line. One from paper has no half, turn or running score."""
    order = {"half": line.half or None, "turn": line.turn or None, "score": line.score}
    return {
        "id": line.event,
        "kind": line.kind,
        "text": line.text,
        "is_major": line.is_major,
        "side": line.side,
        "player": line.player or None,
        **(dict.fromkeys(order) if is_on_paper else order),
    }
