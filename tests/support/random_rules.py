"""Leagues with random rules of their own, all of which pass the checks."""

from pbbl.rules.hirelings import Listing
from pbbl.rules.house import grammar
from pbbl.rules.house.checks import fault_in, gifts_of
from pbbl.rules.house.holders import holders, with_holder
from pbbl.rules.house.rule import Conditions, Effect, HouseRule, Trophy
from pbbl.rules.stadiums.inventions import Invention

_CONDITIONS = {
    "result": [("win",), ("draw", "loss")],
    "half": [(1,), (2,)],
    "weather": [("nice",), ("mist", "blustery")],
    "kinds": [("league",), ("friendly",)],
    "races": [("orc",)],
    "not_races": [("orc",)],
    "opponent_owns": [("folly",)],
    "opponent_lacks": [("folly",)],
    "first_match": [True, False],
    "first_meeting": [True, False],
}


def with_random_rules(rules, chance, each_holder=4):
    rules = rules.but(
        inventions=(Invention("folly", "Folly", "homefield", 10_000, ""),),
        own_inducements=(Listing("mascot", "Mascot", cost=10_000, max=2),),
        trophies=(Trophy("Cup"),),
    )
    for holder in holders(rules):
        own = (
            random_rule(chance, holder.kind, rules, f"{holder.kind} {n}")
            for n in range(each_holder)
        )
        rules = with_holder(rules, holder.but(rules=tuple(own)))
    return rules


def random_rule(chance, holder, rules, name):
    when = chance.choice(grammar.MOMENTS_OF[holder])
    who = chance.choice(grammar.who_at(when, holder))
    roll = chance.choice(["", "", "D3", "2D6"])
    player = who == "most" and chance.random() < 0.5
    rule = HouseRule(
        name=name,
        when=when,
        who=who,
        places=(chance.choice([1, 2, -1]),) if who == "places" else (),
        most=chance.choice(["touchdowns", "kills"] if player else list(grammar.FIGURES))
        if who == "most"
        else "",
        player=player,
        conditions=_conditions(chance, when),
        roll=roll,
        shared=bool(roll) and chance.random() < 0.3,
        then=(),
    )
    rule = rule.but(
        then=tuple(_effect(chance, rule, holder, rules) for _ in range(chance.randint(1, 3)))
    )
    assert not fault_in(rule, holder, rules)
    return rule


def _conditions(chance, when):
    name = chance.choice(grammar.conditions_at(when))
    if chance.random() < 0.6:
        return Conditions()
    if name == "at_least":
        return Conditions(at_least=((chance.choice(grammar.figures_at(when)), 1),))
    return Conditions(**{name: chance.choice(_CONDITIONS[name])})


def _effect(chance, rule, holder, rules):
    kind = chance.choice(grammar.effects_at(rule.when))
    limits = grammar.EFFECTS[kind]
    subjects = {
        "inducement": list(gifts_of(holder, rules)),
        "modify": grammar.rolls_at(rule.when),
        "trophy": ["Cup"],
        "say": ["Mind the step."],
    }
    effect = Effect(kind, subject=chance.choice(subjects.get(kind, [""])))
    if rule.dice and chance.random() < 0.5:
        effect = effect.but(on=tuple(sorted(chance.choices(rule.dice.totals, k=2))))
    if not limits.most:
        return effect
    size = chance.choice([10_000, 200_000] if limits.is_gold else [1, 2])
    multipliers = [*grammar.figures_at(rule.when), *(["roll"] if rule.dice else [])]
    return effect.but(
        amount=size * chance.choice([1, -1] if limits.opposite else [1]),
        times=chance.choice(multipliers) if chance.random() < 0.3 else "",
    )
