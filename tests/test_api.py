def test_the_races_are_a_bare_list(client):
    races = client.get("/api/v1/rules/races").json()
    human = next(race for race in races if race["name"] == "Human")
    assert len(races) == 24
    assert {each["name"]: each["cost"] for each in human["positions"]}["Blitzer"] == 90_000
    assert "/api/v1/rules/races" in client.get("/api/v1/openapi.json").json()["paths"]
