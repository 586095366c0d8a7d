"""A match's next revision: working out what it would do, and carrying that out."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import eq, gt, le, lt
from typing import Any

from django.db.models import Q

from matches.console import event_writer
from matches.models import CorrectionRequest, Fixture, Match, Revision
from matches.queries import involving
from matches.reports import publishing, results
from matches.services import knockout
from matches.services.settling import award_trophies
from pbbl.core.digests import digest
from pbbl.leagues.models import Act, Season
from pbbl.press.posts import withdraw
from pbbl.rules.match.corrections import Books, Clash, Remedy, Review, review
from pbbl.rules.match.credits import credits_of
from pbbl.rules.match.events import Event
from pbbl.rules.match.referee import referee
from pbbl.rules.match.settlement import Settlement, settle
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item
from pbbl.rules.settings import Rules
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.stadiums.effects import DebtEnded, GroundEffect
from pbbl.rules.teams.effects import RosterEffect
from pbbl.rules.values import from_json, to_json
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.models import Change, Team
from pbbl.teams.permissions import closing_notice
from stadiums import grounds


@dataclass
class Plan:
    match: Match
    teams: Mapping[Side, Team]
    revision: Revision  # The one in force.
    log: list[Event]
    state: MatchState
    old: Settlement
    new: Settlement | None  # None voids the match.
    reviews: dict[Side, Review]
    is_latest: dict[Side, bool]
    bracket_stands: bool
    # The rest is for the competition to say.
    can_be_replayed: bool = True
    wider_changes: tuple[str, ...] = ()
    wider_clashes: tuple[Clash, ...] = ()

    @property
    def obstacle(self) -> str:
        if self.new and not self.state.can_be_confirmed:
            return "The corrected match needs its final whistle, and every open question answered."
        if self.new and self.new.is_replayed != self.old.is_replayed:
            return "A correction cannot decide whether a match is replayed. Void it instead."
        if self.new and not self.match.draft:
            return "Nothing has been changed yet."
        if obstacle := self.reviews["home"].obstacle or self.reviews["away"].obstacle:
            return obstacle
        if playing := next((team for team in self.teams.values() if team.in_match), None):
            return f"{playing} are in a match. The correction waits until that is confirmed."
        is_running = self.match.fixture.season.status == Season.Status.RUNNING
        return "" if is_running else closing_notice(self.teams["home"])

    @cached_property
    def requests(self) -> list[CorrectionRequest]:
        """The open requests for a correction, which this plan will close."""
        return list(self.match.open_requests)

    @property
    def changes_the_winner(self) -> bool:
        return not self.old.is_replayed and (not self.new or self.new.winner != self.old.winner)

    @property
    def reopens(self) -> bool:
        """Whether the fixture of a void match can be played again."""
        is_running = self.match.fixture.season.status == Season.Status.RUNNING
        return is_running and self.can_be_replayed and not self.bracket_stands

    @property
    def edits(self) -> list[tuple[bool, str]]:
        """The lines of the timeline that go, then those that come."""
        was, now = (Counter(e.text for e in s.timeline) for s in (self.old, self.new or self.old))
        return [(False, text) for text in was - now] + [(True, text) for text in now - was]

    @property
    def clashes(self) -> list[Clash]:
        found = [
            clash.but(key=f"{side}-{clash.key}", text=f"{self.teams[side]}: {clash.text}")
            for side in SIDES
            for clash in self.reviews[side].clashes
        ]
        if self.bracket_stands and self.changes_the_winner:
            text = "The play-offs have gone on from the old result."
            found.append(
                Clash("bracket", text, {"stands": Remedy("They stand as they were played")})
            )
        return [*found, *self.wider_clashes]

    @property
    def fingerprint(self) -> str:
        """A digest that changes if anything that the commissioner was shown changes."""
        return digest(
            [
                self.requests,
                self.revision.pk,
                self.new,
                self.reviews,
                self.bracket_stands,
                self.wider_changes,
                self.wider_clashes,
            ]
        )


def plan(match: Match, teams: Mapping[Side, Team], rules: Rules, *, voiding: bool) -> Plan:
    fixture = match.fixture
    revision = match.latest_revision()
    log = match.drafted_log()
    state = referee(match.snapshot, log)
    old = revision.settlement
    new = None if voiding else settle(state)
    reviews = {}
    is_latest = {}
    theirs = Fixture.objects.filter(involving(teams["home"]) | involving(teams["away"]))
    later = Match.objects.filter(
        fixture__in=theirs,
        pk__gt=match.pk,
        status__in=[Match.Status.SETTLED, Match.Status.ABANDONED],
    )
    have_played = {
        team for pair in later.values_list("fixture__home", "fixture__away") for team in pair
    }
    for side, team in teams.items():
        is_latest[side] = team.pk not in have_played
        gone = Q(change=revision.change(side))
        if voiding and is_latest[side]:
            gone |= Q(change__act=match.started_by_id)
        books = _books(
            team,
            place=revision.change(side).place,
            gone=gone,
            has_played_since=not is_latest[side],
            forgiven=revision.forgiven.get(side, 0),
        )
        reviews[side] = review(books, old.side(side), new.side(side) if new else None, rules)
    bracket_stands = fixture.needs_a_winner and (
        not hasattr(fixture, "tie") or knockout.has_moved_on(fixture)
    )
    return Plan(
        match=match,
        teams=teams,
        revision=revision,
        log=log,
        state=state,
        old=old,
        new=new,
        reviews=reviews,
        is_latest=is_latest,
        bracket_stands=bracket_stands,
    )


def _books(team: Team, place: int, gone: Q, has_played_since: bool, forgiven: int) -> Books:
    both = journal.rows(team, rosters.BOOK, grounds.BOOK).exclude(gone)
    stored = list(both.values_list("book", "change__place", "effect"))

    def effects(book: str, compared: Callable[[int, int], bool]) -> list[Any]:
        return [effect for each, at, effect in stored if each == book and compared(at, place)]

    return Books(
        treasury=team.treasury,
        roster=rosters.roster_of(team),
        ground=grounds.ground_of(team),
        roster_before=from_json(tuple[RosterEffect, ...], effects(rosters.BOOK, lt)),
        roster_beside=from_json(tuple[RosterEffect, ...], effects(rosters.BOOK, eq)),
        roster_since=from_json(tuple[RosterEffect, ...], effects(rosters.BOOK, gt)),
        ground_before=from_json(tuple[GroundEffect, ...], effects(grounds.BOOK, le)),
        ground_since=from_json(tuple[GroundEffect, ...], effects(grounds.BOOK, gt)),
        has_played_since=has_played_since,
        forgiven=forgiven,
        building_fund=team.building_fund,
    )


def carry_out(act: Act, plan: Plan, rulings: Mapping[str, str], reason: str) -> None:
    """Stores the new revision with all its effects. The caller has checked plan and rulings."""
    match = plan.match
    fixture = plan.match.fixture
    new = plan.new
    revised = {side: _revise_team(act, plan, side, rulings) for side in SIDES}
    revision = match.revisions.create(
        number=plan.revision.number + 1,
        act=act,
        stored_settlement=new and to_json(new),
        credits=to_json(credits_of(plan.state) if new else []),
        reason=reason,
        forgiven={side: forgiven for side, (_, forgiven) in revised.items()},
        **{f"{side}_change": change for side, (change, _) in revised.items()},
    )
    if match.status == Match.Status.SETTLED:
        if new:
            results.write(fixture, revision, new, fixture.result)
        else:
            results.erase(fixture.result)
            withdraw(act.league_id, publishing.subject_of(fixture))
            status = Fixture.Status.OPEN if plan.reopens else Fixture.Status.CANCELLED
            Fixture.objects.filter(pk=fixture.pk).update(status=status)
    if fixture.needs_a_winner and plan.changes_the_winner and not plan.bracket_stands:
        knockout.retreat(fixture)
        if new and new.winner:
            knockout.advance(fixture, fixture.team(new.winner).pk)
    if new:
        event_writer.store(act, match, plan.log, plan.state)
    else:
        match.status = Match.Status.VOID
    match.draft = None
    match.save(update_fields=["draft", "status"])
    match.requests.update(is_open=False)


def _revise_team(
    act: Act, plan: Plan, side: Side, rulings: Mapping[str, str]
) -> tuple[Change, int]:
    """Rewrites one team's books. Returns the match's new change, and all the gold forgiven."""
    team = plan.teams[side]
    reviewed = plan.reviews[side]
    old = plan.revision.change(side)
    own = {clash.key: rulings[f"{side}-{clash.key}"] for clash in reviewed.clashes}
    remedies = reviewed.remedies(own)
    against = f"v {plan.teams[other(side)]}"
    forgiven = reviewed.forgiven(team.treasury, own)
    ruling = journal.begin_change(act, team)

    # Gold that comes in goes first, so that the treasury never dips below nothing.
    for debt in (each.refunds for each in remedies if each.refunds):
        paid = journal.rows(team, grounds.BOOK).get(effect=to_json(DebtEnded(debt.id, paid=True)))
        ledger.reverse(journal.replace_change(act, team, paid.change), paid.change)
    if forgiven:
        ledger.post(ruling, [Item(f"Shortfall forgiven {against}", forgiven)])
    # Earlier rulings are written again below, since they must follow the match's new rows.
    at_its_place = team.changes.filter(place=old.place, replacement=None)
    for ruled_before in list(at_its_place.exclude(pk=old.pk)):
        journal.replace_change(act, team, ruled_before)
    change = journal.replace_change(act, team, old)
    verb = "Corrected" if plan.new else "Void"
    ledger.post(change, (e.but(label=f"{verb}: {e.label} {against}") for e in reviewed.gold))
    if reviewed.repaid:
        ledger.post(ruling, [Item(f"No longer forgiven {against}", -reviewed.repaid)])

    for item in sorted(reviewed.building_fund, key=lambda item: -item.amount):
        item = item.but(label=f"{verb}: {item.label} {against}")
        ledger.move(ruling, item, ledger.Purse.BUILDING_FUND, matter=f"match-{plan.match.pk}")
    if plan.new:
        award_trophies(change, plan.match, plan.new.side(side))
        journal.write(change, rosters.BOOK, plan.new.side(side).roster_effects)
        journal.write(change, grounds.BOOK, plan.new.side(side).ground_effects)
    elif plan.is_latest[side]:
        journal.replace_change(act, team, team.changes.get(act=plan.match.started_by_id))
    if beside := [*reviewed.kept, *(e for each in remedies for e in each.in_its_place)]:
        journal.write(journal.add_beside(act, team, old), rosters.BOOK, beside)
    ruled = [*reviewed.tidying, *(effect for each in remedies for effect in each.effects)]
    journal.write(ruling, rosters.BOOK, ruled)
    rosters.refold(team)
    grounds.refold(team)
    return change, plan.revision.forgiven.get(side, 0) + forgiven - reviewed.repaid
