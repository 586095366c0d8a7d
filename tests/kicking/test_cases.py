"""The worked cases, through the rules and through the API."""

import json
from pathlib import Path

import pytest
from django.core.cache import caches
from django.test import Client

from pbbl.core.throttle import Throttle
from pbbl.rules.kicking.flight import resolve
from pbbl.rules.kicking.kick import Kick, obstacle
from pbbl.rules.kicking.odds import odds
from pbbl.rules.values import from_json, to_json

CASES = json.loads(Path(__file__).with_name("kicks.json").read_text())
each_case = pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
A_PUNT = {"kind": "punt", "from": [10, 8], "target": [14, 8]}


def post(request, **extra):
    client = Client(enforce_csrf_checks=True)
    return client.post("/api/v1/kicks", request, content_type="application/json", **extra)


def test_there_are_85():
    assert len(CASES) == 85


@each_case
def test_through_the_rules(case):
    request = case["request"]
    kick = from_json(Kick, request | {"origin": request["from"]})
    assert bool(obstacle(kick)) == case.get("illegal", False)
    if "answer" in case:
        chances = {outcome: str(chance) for outcome, chance in odds(kick).outcomes.items()}
        answer = {"distance": kick.distance, "modifier": kick.modifier, "odds": chances}
        if dice := request.get("dice"):
            flight = resolve(kick, **dice | {"roll": sum(dice["roll"])})
            answer["result"] = {
                "quality": flight.quality,
                "outcome": flight.outcome,
                "square": flight.square,
            }
        assert to_json(answer) == case["answer"]


@each_case
def test_through_the_api(case):
    response = post(case["request"])
    if case.get("illegal"):
        assert response.status_code == 422 and len(response.json()["detail"]) > 10
    else:
        assert response.json() == case["answer"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dice": {"roll": [7, 1]}}, "dice.roll.0"),
        ({"dice": {"roll": [3]}}, "dice.roll"),
        ({"dice": {"roll": [3, 3]}}, "takes D6, and 0 were given"),
        ({"dice": {"roll": [3, 3], "shank": [7]}}, "cannot show 7"),
        ({"dice": {"roll": [6, 6], "scatter": [1, 1, 1]}}, "takes no dice"),
        ({"from": [10**30, 1]}, "must be on the pitch"),
        ({"skills": ["Kik"]}, "no skill called Kik"),
        ({"tackle_zone": 1}, "tackle_zone"),
        ({"weather": "frogs"}, "weather"),
    ],
)
def test_a_bad_request_gets_its_reason(change, reason):
    response = post(A_PUNT | change)
    assert response.status_code == 422 and reason in response.json()["detail"]


@pytest.mark.parametrize("body", ["", "{", "[]", "null", "[" * 100_000])
def test_a_body_that_is_no_request_is_refused(body):
    response = post(body)
    assert response.status_code in (400, 422) and response.json()["detail"]


def test_other_spellings_of_a_skill():
    assert post(A_PUNT | {"skills": ["kick", "Dirty Kick", "SideStep"]}).json()["modifier"] == 0


def test_one_address_is_limited_and_another_is_not(monkeypatch):
    monkeypatch.setattr(Throttle, "timer", lambda self: 0)
    caches["this_process"].clear()
    client = Client(REMOTE_ADDR="127.0.0.2")
    statuses = [
        client.post("/api/v1/kicks", A_PUNT, "application/json").status_code for _ in range(1_201)
    ]
    assert (set(statuses[:-1]), statuses[-1], post(A_PUNT).status_code) == ({200}, 429, 200)
