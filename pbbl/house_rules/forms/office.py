"""The forms for paying or fining teams, for a pack and for a bounty."""

from typing import Any

from django import forms

from pbbl.core.fields import GoldField, ReasonField, RowsField
from pbbl.leagues.models import League, Member
from pbbl.leagues.pack_files import PackField
from pbbl.rules.house.bounties import LEAST_STAKE, MOST_STAKE
from pbbl.rules.money import K, gold
from pbbl.rules.words import counted, listed
from pbbl.teams.models import LedgerRow, Player, Team


class PaymentForm(forms.Form):
    direction = forms.TypedChoiceField(
        label="What to do", choices=[(1, "Pay them"), (-1, "Fine them")], coerce=int
    )
    amount = GoldField(
        label="How much each", least=K, help_text="Like 50k. A fine stops at an empty purse."
    )
    purse = forms.ChoiceField(label="Purse", choices=LedgerRow.Purse.choices)
    reason = ReasonField()
    is_for_all = forms.BooleanField(label="Every team", required=False)

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.active = league.teams.filter(is_retired=False).order_by("name")
        self.fields["teams"] = RowsField(self.active, label="Or only these", required=False)
        if not league.rules.stadiums:
            del self.fields["purse"]

    def clean(self) -> None:
        data = self.cleaned_data
        if "teams" in data and bool(data["teams"]) == data.get("is_for_all"):
            self.add_error("teams", "Tick either “Every team” or some of these.")
        elif "teams" in data and not self._chosen(in_a_match=False):
            self.add_error("teams", "They are in a match. Wait until that is confirmed.")

    def _chosen(self, *, in_a_match: bool) -> list[Team]:
        teams = self.cleaned_data["teams"] or self.active
        return [team for team in teams if team.in_match == in_a_match]

    def question(self) -> str:
        data = self.cleaned_data
        teams = counted(len(self._chosen(in_a_match=False)), "team")
        return f"{'Pay' if data['direction'] > 0 else 'Fine'} {teams} {gold(data['amount'])} each?"

    def consequences(self) -> list[str]:
        told = [f"{listed([team.name for team in self._chosen(in_a_match=False)])}."]
        if busy := [team.name for team in self._chosen(in_a_match=True)]:
            told.append(f"Left out, since they are in a match: {listed(busy)}. Do them afterwards.")
        return [*told, "Only another ruling takes it back."]

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "teams": self._chosen(in_a_match=False),
            "amount": data["direction"] * data["amount"],
            "purse": data.get("purse", LedgerRow.Purse.TREASURY),
            "reason": data["reason"],
        }


class PackForm(forms.Form):
    pack = PackField(
        label="A pack", help_text="A TOML file of up to 1 MB. You see what it changes first."
    )


class BountyForm(forms.Form):
    amount = GoldField(label="The stake", least=LEAST_STAKE, most=MOST_STAKE, help_text="Like 20k.")

    def __init__(self, data: Any, *, member: Member, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        teams = Team.objects.filter(league=member.league_id, is_retired=False).order_by("name")
        self.backers: dict[str, Team | None] = {
            str(team.pk): team for team in teams.filter(coach=member)
        }
        if member.is_commissioner:
            self.backers["league"] = None
        players = Player.objects.filter(team__in=teams, status="active").order_by(
            "team__name", "number"
        )
        groups: dict[str, list[tuple[int, str]]] = {}
        for pk, team, number, name in players.values_list("pk", "team__name", "number", "name"):
            groups.setdefault(team, []).append((pk, f"{number} {name}"))
        self.fields["player"] = forms.TypedChoiceField(
            label="On whom", choices=[("", "Choose…"), *groups.items()], coerce=int
        )
        self.fields["backer"] = forms.ChoiceField(
            label="Whose gold",
            choices=[(key, str(team or "The league's")) for key, team in self.backers.items()],
        )
        self.order_fields(["player", "amount", "backer"])

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "player": Player.objects.select_related("team").get(pk=data["player"]),
            "backer": self.backers[data["backer"]],
            "amount": data["amount"],
        }
