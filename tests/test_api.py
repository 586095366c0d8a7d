from pbbl.rules.stadiums.catalogue import built_in_upgrades


def test_the_races_are_a_bare_list(client):
    races = client.get("/api/v1/rules/races").json()
    human = next(race for race in races if race["name"] == "Human")
    assert len(races) == 24
    assert {each["name"]: each["cost"] for each in human["positions"]}["Blitzer"] == 90_000
    assert "/api/v1/rules/races" in client.get("/api/v1/openapi.json").json()["paths"]


def test_the_upgrades_are_a_bare_list_in_gold_pieces(client):
    upgrades = {each["name"]: each for each in client.get("/api/v1/rules/upgrades").json()}
    assert len(upgrades) == len(built_in_upgrades())
    assert {each["kind"] for each in upgrades.values()} == {
        "construction",
        "homefield",
        "stadium",
        "contingent",
    }
    assert upgrades["Not-so-Grandstand"]["price"] == 60_000
