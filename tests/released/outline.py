"""What a stored site comes to, without its wording. Every release must give the same."""

from matches.models import Match
from pbbl.rules.match.referee import referee
from pbbl.rules.match.settlement import settle
from pbbl.rules.values import to_json


def outline_of(match):
    state = referee(match.snapshot, match.log())
    return to_json(
        {
            "status": match.status,
            "phase": state.phase,
            "score": state.score,
            "weather": state.weather,
            "gate": state.gate and state.gate.admitted,
            "heard": {event: prompt.key for event, prompt in state.prompts.answered.items()},
            "due": [prompt.key for prompt in state.due],
            "problems": [problem.event for problem in state.problems],
            "consequences": settle(state).consequences if state.can_be_confirmed else None,
        }
    )


def outlines():
    return {str(match.pk): outline_of(match) for match in Match.objects.order_by("pk")}
