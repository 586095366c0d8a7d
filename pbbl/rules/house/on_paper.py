"""A league's own rules in a match from paper, which has no order of play and may lack figures."""

from pbbl.rules.house import grammar, outcomes, sentences
from pbbl.rules.house.match_effects import LINE, Application
from pbbl.rules.house.rule import Conditions, Effect, EffectKind, HouseRule
from pbbl.rules.match.prompts import Amount, Reply

_MOST_TIMES = 12
_SUMS: dict[tuple[EffectKind, int], str] = {
    ("gold", 1): "gold gained",
    ("gold", -1): "gold paid",
    ("building_fund", 1): "building fund gained",
    ("building_fund", -1): "building fund lost",
}


def needs_the_order_of_play(rule: HouseRule) -> bool:
    """Whether a paper report cannot show how often the rule applied, or with what."""
    if rule.when not in grammar.DURING_PLAY:
        return False
    is_plain = not (rule.roll or rule.figures) and rule.conditions == fixed_conditions(rule)
    return not (rule.when == "score" and is_plain)


def fixed_conditions(rule: HouseRule) -> Conditions:
    """Returns the rule's conditions, without those that can change during a match."""
    return rule.conditions.but(half=(), weather=(), at_least=())


def ask_for_the_outcome(application: Application, rule: HouseRule) -> None:
    """Asks what each lasting part of the rule came to, and does that."""
    for number, (kind, sign) in enumerate(_SUMS):
        if any(each.kind == kind and each.amount * sign > 0 for each in rule.then):
            _ask_for_a_sum(application, kind, sign, subject=f"sum{number}")
    for number, effect in enumerate(rule.then):
        limits = grammar.EFFECTS[effect.kind]
        if limits.lasts and not limits.is_gold:
            _ask_how_often(application, number, effect)


def _ask_for_a_sum(application: Application, kind: EffectKind, sign: int, *, subject: str) -> None:
    prompt = application.prompt.but(
        side=application.side,
        subject=f"{application.prompt.subject}.{subject}",
        title=f"{application.label}: {_SUMS[kind, sign]} by {application.team.name}",
        dice=None,
        choices={"none": "None"},
        amount=Amount("gold", grammar.EFFECTS[kind].most),
    )
    if reply := application.match.ask(prompt):
        _do(application, reply, 0, Effect(kind, sign * reply.amount) if reply.amount else None)


def _ask_how_often(application: Application, number: int, effect: Effect) -> None:
    rules = application.match.snapshot.rules
    counts = range(_MOST_TIMES + 1 if effect.times else 2)
    results = {str(count): outcomes.multiplied(effect, count) for count in counts}
    prompt = application.prompt.but(
        side=application.side,
        subject=f"{application.prompt.subject}.stated{number}",
        title=f"{application.label}: what came of it for {application.team.name}?",
        dice=None,
        choices={
            count: sentences.on_its_own([sentences.does(result, rules)] if result else [])
            for count, result in results.items()
        },
    )
    if reply := application.match.ask(prompt):
        _do(application, reply, number, results[reply.choice])


def _do(application: Application, reply: Reply, number: int, effect: Effect | None) -> None:
    match = application.match
    phrases = [sentences.does(effect, match.snapshot.rules)] if effect else []
    text = sentences.what_happened(application.label, application.team.name, phrases)
    match.note(reply, text, kind=LINE if effect else "declined", stands_out=bool(effect))
    if effect:
        application.do(number, effect)
