import pytest
from django.core.management import CommandError, call_command

from matches.models import Appearance, Event, Fixture, Match, Result, Tally, TeamResult
from pbbl.teams.models import LedgerRow, Player, Team
from stadiums.models import HomeGround


@pytest.fixture
def played(cast):
    cast.buy(cast.orcs, "trees")
    game = cast.match().kick_off()
    game.score("home")
    game.finish()
    return cast


@pytest.mark.parametrize(
    ("rows", "corruption", "named"),
    [
        (Team.objects.filter(name="Orcs"), {"treasury": 1}, "Orcs: treasury is 1, but"),
        (Team.objects.filter(name="Humans"), {"fan_factor": 9}, "Humans: fan factor is 9"),
        (Team.objects.filter(name="Humans"), {"in_match": True}, "Humans: in match is True"),
        (Player.objects.filter(number=1), {"spp": 99}, "spp is 99"),
        (HomeGround.objects.all(), {"state": {}}, "Orcs, the ground: pieces is []"),
        (LedgerRow.objects.filter(label="Winnings v Orcs"), {"amount": 5}, "Humans: gold is 5"),
        (Player.objects.filter(number=1), {"status": "odd"}, "Orcs: a stored value cannot be read"),
        (Fixture.objects.all(), {"status": "open"}, "it has a result, but is open"),
        (Match.objects.all(), {"away_score": 9}, "the match: away score is 9"),
        (Result.objects.all(), {"home_score": 7}, "Orcs v Humans (Season 1): home score is 7"),
        (TeamResult.objects.all(), {"outcome": "draw"}, "outcome is draw, but should be win"),
        (Appearance.objects.all(), {"casualties": 4}, "casualties is 4"),
        (Tally.objects.all(), {"played": 3}, "played is 3, but should be 1"),
    ],
)
def test_audit_names_a_corrupted_value(played, capsys, rows, corruption, named):
    call_command("audit")
    rows.update(**corruption)
    with pytest.raises(CommandError, match="wrong"):
        call_command("audit")
    assert named in capsys.readouterr().out


def test_a_log_that_would_now_settle_differently_is_only_a_warning(played, capsys):
    touchdown = Event.objects.get(content__body__kind="touchdown")
    touchdown.content["body"]["kind"] = "interception"
    touchdown.save()
    call_command("audit")
    assert "Warning in test. Orcs v Humans" in capsys.readouterr().out


def test_audit_recounts_a_final_table(played):
    played.close_season()
    season = played.stage
    season.final_table[0]["won"] = 5
    season.save()
    assert played.findings() == ["Season 1, final table, Orcs: won is 5, but should be 1."]
