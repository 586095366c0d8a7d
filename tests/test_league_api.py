import re
import subprocess
import sys

import pytest
from django.test import Client

from pbbl.leagues.models import ApiToken, League
from pbbl.teams.services.identity import remove_member
from tests.support import scenes, servers
from tests.support.cast import Cast, as_, client_for, numbered
from tests.support.routes import ROUTES, BusyLeague

ROOT = "/api/v1/leagues/test"


def test_an_overlay_follows_a_match_from_live_to_its_report(cast, client):
    game = cast.match().kick_off().score("home").score("away").undo("touchdown", 1)
    [live] = client.get(f"{ROOT}/matches", {"status": "live"}).json()["items"]
    assert (live["home"]["name"], live["home_score"], live["away_score"]) == ("Orcs", 1, 0)
    response = client.get(f"{ROOT}/matches/{live['id']}")
    [score] = (each for each in response.json()["events"] if each["kind"] == "touchdown")
    assert (score["player"], score["score"]) == (numbered(cast.orcs, 1).name, [1, 0])
    assert (response.json()["phase"], response["Access-Control-Allow-Origin"]) == ("playing", "*")

    game.finish()
    match = client.get(f"{ROOT}/matches/{live['id']}").json()
    assert (match["status"], match["phase"], match["report"]) == (
        "played",
        None,
        game.fixture.result.paragraphs,
    )
    assert score in client.get(f"{ROOT}/matches/{live['id']}/events").json()["items"]
    table = client.get(f"{ROOT}/standings").json()["items"]
    assert [(row["team"]["name"], row["points"]) for row in table] == [("Orcs", 3), ("Humans", 0)]
    [best] = client.get(f"{ROOT}/statistics/players?sort=touchdowns&limit=1").json()["items"]
    assert (best["name"], best["figures"]["touchdowns"]) == (score["player"], 1)


def test_teams_players_grounds_and_fixtures_are_paged_and_filtered(
    cast, client, django_assert_max_num_queries
):
    cast.buy(cast.orcs, "terracing")
    cast.add_team("Elves", "elf")
    cast.start_season()
    with django_assert_max_num_queries(3):
        page = client.get(f"{ROOT}/players", {"limit": 5, "offset": 30}).json()
    assert (len(page["items"]), page["count"]) == (3, 33)
    orcs = client.get(f"{ROOT}/teams/{cast.orcs.pk}").json()
    assert (orcs["treasury"], len(orcs["players"])) == (230_000, 11)
    [ground] = client.get(f"{ROOT}/grounds", {"team": orcs["id"]}).json()["items"]
    assert [each["name"] for each in ground["pieces"]] == ["Terracing"]
    assert client.get(f"{ROOT}/fixtures", {"team": orcs["id"], "season": 1}).json()["count"] == 2
    assert client.get(ROOT).json()["seasons"] == [{"number": 1, "status": "running"}]


def token_of(cast, member):
    page = client_for(member).post(cast.url("api_tokens"), {"name": "Bot"}).text
    return re.search(r"pbbl_[\w-]+", page)[0]


def test_a_members_only_league_opens_to_a_members_token_until_it_is_revoked(db):
    busy, other = BusyLeague(), Cast("other")
    League.objects.update(is_public=False)
    visitor = busy.add_member("visitor")
    ours, gone, theirs = (
        token_of(*each)
        for each in ((busy, busy.bystander), (busy, visitor), (other, other.orcs.coach))
    )
    assert ours not in str(list(ApiToken.objects.values()))
    remove_member(**as_(busy.commissioner), member=visitor)
    urls = [busy.address(name) for name, (named, api) in ROUTES.items() if api and "slug" in named]

    def statuses(token):
        client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
        return {client.get(url).status_code for url in urls}

    assert [statuses(each) for each in (ours, None, theirs, gone)] == [{200}, {404}, {404}, {401}]
    revoke = busy.url("revoke_token", busy.bystander.api_tokens.get().pk)
    client_for(busy.bystander).post(revoke, {"confirmed": "yes"})
    assert statuses(ours) == {401}


@pytest.mark.parametrize(
    ("method", "path", "status", "words"),
    [
        ("get", f"{ROOT}/teams/999999", 404, "no such team"),
        ("get", f"{ROOT}/teams?limit=0", 422, "limit"),
        ("get", f"{ROOT}/statistics/teams?sort=x", 422, "sort is one of"),
        ("get", "/api/v1/nothing", 404, "Not Found"),
        ("post", f"{ROOT}/teams", 405, "Method Not Allowed"),
    ],
)
def test_errors_have_one_shape(cast, client, method, path, status, words):
    response = getattr(client, method)(path)
    assert (response.status_code, list(response.json())) == (status, ["detail"])
    assert words in response.json()["detail"]


def test_the_docs_page_has_every_request(client):
    page = client.get("/api/v1/docs").text.replace("<wbr>", "")
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert len(paths) == 17 and all(f" {path}</code>" in page for path in paths)


CONFIGURATION = """
[dictionaries]
slugs = { values = ["test"] }
ids = { values = [1, 2, 3, 4, 5] }

[parameters]
"path.slug" = { dictionary = "slugs", probability = 0.9 }
"path.team_id" = { dictionary = "ids", probability = 0.7 }
"path.player_id" = { dictionary = "ids", probability = 0.7 }
"path.fixture_id" = { dictionary = "ids", probability = 0.7 }
"""


def test_schemathesis_finds_no_500_and_no_answer_that_departs_from_the_schema(migrated_site):
    (migrated_site / "schemathesis.toml").write_text(CONFIGURATION)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    with servers.serving(servers.PBBL, migrated_site) as server:
        scenes.stage("a_busy_league", environment=servers.site_environment(migrated_site))
        run = subprocess.run(
            [
                *(
                    sys.executable,
                    "-m",
                    "schemathesis.cli",
                    "run",
                    f"{server.url}/api/v1/openapi.json",
                ),
                *("--checks", f"{checks},response_schema_conformance", "--phases", "fuzzing"),
                *("--seed", "1", "--max-examples", "30", "--generation-database", "none"),
            ],
            cwd=migrated_site,
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0 and "Tested: 17" in run.stdout, run.stdout + run.stderr
        assert "Traceback" not in server.output
