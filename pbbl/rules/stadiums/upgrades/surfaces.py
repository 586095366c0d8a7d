"""The two surfaces that can take the place of grass."""

from pbbl.rules.dice import D6, Dice
from pbbl.rules.money import K
from pbbl.rules.stadiums.ground import Pitch, Track
from pbbl.rules.stadiums.upgrade import Cancellation, Upgrade


class SandSurface(Upgrade):
    """A surface that is always dry, and quick to rake level."""

    key = "sand-surface"
    name = "Sand Surface"
    kind = "stadium"
    is_all_counted = True
    price = 100 * K
    group = "surface"
    needs_setting = "pitch_condition"
    effect = (
        "The pitch is always at least 5 dry. The groundskeeper may take D6 from cut in place of "
        "his usual work."
    )
    reminder = {"after": "Dry stays at 5 or more. The groundskeeper may take D6 from cut."}

    def hold_the_pitch(self, pitch: Pitch) -> Pitch:
        return pitch.but(dry=max(5, pitch.dry))

    def groundskeeper_dice(self, track: Track, dice: Dice) -> Dice:
        return D6 if track == "cut" else dice


class Astrogranite(Upgrade):
    """A surface that is always hard, and never cuts up."""

    key = "astrogranite"
    name = "Astrogranite"
    kind = "stadium"
    is_all_counted = True
    price = 200 * K
    group = "surface"
    needs_setting = "pitch_condition"
    effect = (
        "The pitch never cuts up and is always 7 dry: +1 to armour after a failed dodge or Go For "
        "It."
    )
    ours = ("What a dry pitch does to armour is from our rules for the state of the pitch.",)
    reminder = {"after": "Dry stays at 7, and cut at 0."}
    cancellation = Cancellation(("sprinklers",), "the pitch is always as dry")

    def hold_the_pitch(self, pitch: Pitch) -> Pitch:
        return pitch.but(dry=7, cut=0)
