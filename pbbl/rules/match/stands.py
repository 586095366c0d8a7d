"""The stands in a match: the edges that they are given, and their falling down."""

from pbbl.rules.dice import TWO_D6
from pbbl.rules.hooks import RollFor
from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import gold
from pbbl.rules.sides import SIDES, Side, side_named
from pbbl.rules.stadiums import collapse
from pbbl.rules.stadiums.ground import EDGES, Debt, PieceStatus
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.words import listed

AS_BEFORE = "as_before"

_ROLLS_AFTER_A_SCORE = "It rolls after every touchdown."
_ROLLS_IN_A_HURRICANE = "Only a Hurricane fells it."


def nominate(state: MatchState) -> None:
    """Asks the home coach for each stand's edge, one at a time so that no two share one."""
    stands = state.snapshot.venue.ground.usable_stands
    before = [each for each in stands if each.piece.number in state.snapshot.last_edges]
    for n, stand in enumerate(stands, start=1):
        if stand.piece.number in state.edges:
            continue
        choices = {edge: name for edge, name in EDGES.items() if edge not in state.edges.values()}
        if before and not state.edges:
            last = state.snapshot.last_edges
            told = (f"{each.name} {EDGES[last[each.piece.number]].lower()}" for each in before)
            choices[AS_BEFORE] = f"As last time: {listed(list(told))}"
        title = f"Nominate an edge for the {stand.name}"
        if len(stands) > 1:
            title += f" ({n} of {len(stands)})"
        prompt = Prompt(
            rule="nomination",
            title=title,
            hint=stand.upgrade.effect,
            side="home",
            subject=str(stand.piece.number),
            choices=choices,
            is_decision=True,
            needed_for="result",
        )
        reply = state.ask_at_the_table(prompt)
        if reply and reply.choice == AS_BEFORE:
            for each in before:
                _place(state, reply, each, state.snapshot.last_edges[each.piece.number])
            if stand not in before:
                free = {edge: EDGES[edge] for edge in EDGES if edge not in state.edges.values()}
                reply = state.ask_at_the_table(prompt.but(choices=free))
        if reply is None:
            return
        if reply.choice != AS_BEFORE:
            _place(state, reply, stand, reply.choice)


def _place(state: MatchState, reply: Reply, stand: PieceStatus, edge: str) -> None:
    state.edges[stand.piece.number] = edge
    state.note(reply, f"The {stand.name} is at the {EDGES[edge].lower()}.")


def stand_at(state: MatchState, edge: str) -> PieceStatus | None:
    """Returns the usable stand that was nominated to that edge, or None."""
    stands = state.venue.ground.usable_stands
    return next((each for each in stands if state.edges.get(each.piece.number) == edge), None)


def shake(state: MatchState, upgrade: Upgrade, event: str) -> None:
    """Rolls for each usable piece of that upgrade, after the score that the event logged."""
    limit = collapse.collapses_on(state.shakes, state.snapshot.rules)
    hint = f"For the score that made it {state.home.score}–{state.away.score}."
    prompt = _collapse_roll(rule="stand", hint=hint, cause=event)
    for stand in state.venue.ground.usable:
        if stand.upgrade == upgrade:
            _roll_for_collapse(
                state,
                prompt=prompt,
                stand=stand,
                limit=limit,
                repair=upgrade.repair_after_a_score or 0,
            )


def in_a_hurricane(state: MatchState, cause: str) -> None:
    """Rolls for every piece that a Hurricane can fell. `cause` is that of the weather roll."""
    rules = state.snapshot.rules
    if rules.hurricane == "stands":  # Once a match, whichever roll brought it.
        if state.had_a_hurricane:
            return
        cause = ""  # As the keys of its stored answers have it.
    state.had_a_hurricane = True
    limit = collapse.collapses_on(collapse.HURRICANE_TOUCHDOWNS, rules)
    prompt = _collapse_roll(rule="hurricane", hint="A Hurricane is blowing.", cause=cause)
    for stand, repair in collapse.in_a_hurricane(state.venue.ground, rules).items():
        _roll_for_collapse(state, prompt=prompt, stand=stand, limit=limit, repair=repair)


def as_stated(state: MatchState) -> None:
    """Asks what became of each stand. On paper, that takes the place of its rolls."""
    fell = {str(side): f"It fell: {state.side(side).name} lose 1 Fan Factor" for side in SIDES}
    for stand, repair in collapse.in_a_hurricane(state.venue.ground, state.venue.rules).items():
        name = _name(state, stand)
        after_a_score = stand.upgrade.repair_after_a_score
        prompt = Prompt(
            rule="stated_stand",
            title=f"What became of the {name}?",
            hint=_ROLLS_AFTER_A_SCORE if after_a_score else _ROLLS_IN_A_HURRICANE,
            side="home",
            subject=str(stand.piece.number),
            choices={"held": "It held"} | fell,
            is_optional=stand.piece.number not in state.untested,
            needed_for="collapses",
        )
        reply = state.ask(prompt)
        if reply and reply.choice == "held":
            state.note(reply, f"The {name} holds.", kind="stand")
        elif reply:
            cost = after_a_score if after_a_score and state.shakes else repair
            _fall(state, reply, stand, cost)
            _lose_fans(state, reply, side_named(reply.choice))


def _collapse_roll(*, rule: str, hint: str, cause: str) -> Prompt:
    return Prompt(
        rule=rule,
        title="",
        hint=hint,
        side="home",
        cause=cause,
        dice=TWO_D6,
        needed_for="collapses",
    )


def _name(state: MatchState, stand: PieceStatus) -> str:
    if edge := state.edges.get(stand.piece.number):
        return f"{stand.name} at the {EDGES[edge].lower()}"
    alike = [each.piece for each in state.venue.ground.pieces if each.upgrade == stand.upgrade]
    if len(alike) > 1 and stand.upgrade.is_counted:
        return f"{stand.name} (lot {alike.index(stand.piece) + 1}, of age {stand.piece.age})"
    if len(alike) > 1:
        return f"{stand.name} {alike.index(stand.piece) + 1}"
    return stand.name


def _roll_for_collapse(
    state: MatchState, prompt: Prompt, stand: PieceStatus, limit: int, repair: int
) -> None:
    name = _name(state, stand)
    number = stand.piece.number
    modified = RollFor("collapse", "home")
    limit -= state.venue.bonus(modified)
    why = state.venue.modifiers_in_words(modified)
    hint = f"{prompt.hint} It collapses on {limit} or less{f' ({why})' if why else ''}."
    prompt = prompt.but(title=f"Does the {name} hold?", hint=hint, subject=str(number))
    reply = state.ask_at_the_table(prompt)
    if reply is None:
        state.untested.add(number)
    elif reply.total > limit:
        state.note(reply, f"The {name} holds.", kind="stand")
    else:
        _fall(state, reply, stand, repair)
        title = f"Whose fans were on the {name}?"
        hint = "That side loses 1 Fan Factor for good."
        if reply := state.ask(prompt.but(rule="fallen", title=title, hint=hint)):
            _lose_fans(state, reply, collapse.whose_fans_fell(reply.total))


def _fall(state: MatchState, reply: Reply, stand: PieceStatus, repair: int) -> None:
    snapshot = state.snapshot
    number = stand.piece.number
    text = f"The {_name(state, stand)} collapses! The repair will cost {gold(repair)}."
    state.note(reply, text, kind="collapse", player=stand.name)
    debt = Debt(id=f"repair-{snapshot.id}-{number}", kind="collapse", amount=repair, piece=number)
    state.set_repairs([*state.repairs, debt])


def _lose_fans(state: MatchState, reply: Reply, side: Side) -> None:
    team = state.side(side)
    team.fans_lost_to_collapses += 1
    state.note(reply, f"It was full of {team.name} fans: −1 Fan Factor.", kind="fallen")
