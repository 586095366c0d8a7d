"""The form for buying one team's inducements for one match."""

from typing import Any

from django import forms

from pbbl.core.edit_forms import EditForm
from pbbl.rules.hirelings import LISTINGS
from pbbl.rules.match import inducements
from pbbl.rules.match.inducements import Basket, Mercenary, Shop
from pbbl.rules.money import gold
from pbbl.rules.teams.roster import MOST_PLAYERS


def _name_of(inducement: str) -> str:
    """Returns the name of its field, which for a league's own must not be that of another."""
    return inducement if inducement in LISTINGS else f"own-{inducement}"


class InducementsForm(EditForm):
    def __init__(self, data: Any, shop: Shop, held: Basket) -> None:
        super().__init__(data)
        self.shop = shop
        for key, each in shop.inducements.items():
            self.fields[_name_of(key)] = forms.IntegerField(
                label=each.name, min_value=0, max_value=each.most, required=False
            )
        self.fields["stars"] = forms.MultipleChoiceField(
            choices=[(key, star.billing) for key, star in shop.stars.items()], required=False
        )
        self.initial = {
            **{_name_of(key): held.counts.get(key, 0) for key in shop.inducements},
            "stars": list(held.stars),
        }
        self.rows = range(MOST_PLAYERS - len(shop.fielded) if shop.positions else 0)
        positions = [
            (key, f"{each.name}, {gold(shop.mercenary_price(each))}")
            for key, each in shop.positions.items()
        ]
        skills = sorted({skill for each in shop.race.positions for skill in shop.skills_for(each)})
        for n in self.rows:
            self.fields[f"position{n}"] = forms.ChoiceField(
                label="Mercenary",
                choices=[("", "None"), *positions],
                required=False,
                widget=forms.Select({"class": "leads"}),
            )
            self.fields[f"skill{n}"] = forms.ChoiceField(
                label=f"A skill, {gold(shop.price_of_a_skill)}",
                choices=[("", "None"), *zip(skills, skills, strict=True)],
                required=False,
            )
        for n, hired in enumerate(held.mercenaries):
            self.initial |= {f"position{n}": hired.position, f"skill{n}": hired.skill}

    @property
    def counted(self) -> list[tuple[inducements.Inducement, forms.BoundField]]:
        return [(each, self[_name_of(key)]) for key, each in self.shop.inducements.items()]

    @property
    def mercenaries(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"position{n}"], self[f"skill{n}"]) for n in self.rows]

    def basket(self) -> Basket:
        """Returns what is chosen, leaving out any field that is not valid."""
        self.is_valid()
        data = self.cleaned_data if self.is_bound else self.initial
        return Basket(
            {key: count for key in self.shop.inducements if (count := data.get(_name_of(key)))},
            tuple(data.get("stars", ())),
            tuple(
                Mercenary(data[f"position{n}"], data.get(f"skill{n}", ""))
                for n in self.rows
                if data.get(f"position{n}")
            ),
        )
