"""Random teams, grounds and plays."""

from pbbl.rules.dice import Roll
from pbbl.rules.match.inducements import Basket, Mercenary
from pbbl.rules.match.plays.requested import on_request
from pbbl.rules.presets import TO_THE_LETTER
from pbbl.rules.races import RACES
from pbbl.rules.stadiums import effects
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.ground import EDGES, Ground, Piece, Pitch
from tests.support import events as e
from tests.support.values import K, offer_of, roster_of

ODD_RACES = ["undead", "nurgle", "goblin", "dwarf", "human", "necromantic", "halfling"]


def any_settings(chance):
    readings = TO_THE_LETTER if chance.random() < 0.5 else {}
    return readings | {
        "stadiums": chance.random() < 0.9,
        "kicking": chance.random() < 0.8,
        "fans": chance.choice(["core", "classic"]),
        "mvp": chance.choice(["random", "living", "choice"]),
        "seat_income": 10 * K,
        "collapse_after_field_goals": chance.random() < 0.3,
        "expenses_from": chance.choice([600, 1_750]) * K,
    }


def any_ground(chance):
    ground = Ground(pitch=Pitch(*(chance.randint(0, 10) for _ in range(4))))
    for key in chance.choices(
        [*built_in_upgrades(), *["not-so-grandstand"] * 4], k=chance.randint(0, 20)
    ):
        if built_in_upgrades()[key].kind == "contingent":
            is_new = all(piece.upgrade != key for piece in ground.pieces)
            ground = effects.fold(ground, [effects.Built(Piece(ground.next_number, key))] * is_new)
        elif not (offer := offer_of(key, ground)).obstacle:
            ground = effects.fold(ground, offer.effects)
    return ground


def any_roster(chance, prefix):
    race = RACES[chance.choice(ODD_RACES)]
    players = {each.key: 1 for each in race.positions} | {race.line[0].key: chance.randint(2, 9)}
    staff = {"fan_factor": chance.randint(0, 9), "apothecaries": int(race.apothecary)}
    return roster_of(race.key, players, prefix, rerolls=chance.randint(0, 4), **staff)


def any_play(chance, state):
    side, foe = chance.sample(["home", "away"], 2)
    if not state.side(side).available:
        return e.Note("Nobody is left.")
    player = chance.choice(state.side(side).available).id
    opponent = chance.choice(list(state.side(foe).players))
    return chance.choice(
        [
            *[e.Feat("touchdown", side, player)] * 3,
            e.Feat(chance.choice(list(e.FEATS)), side, player),
            *[e.Casualty(side, player, chance.choice(["block", *e.CAUSES]), opponent)] * 4,
            e.Kicked(side, player, bare_kind=chance.choice(["punt", "field_goal"])),
            e.KnockedOut(side, player),
            e.SentOff(side, player),
            e.Pushed(side, player, chance.choice(list(EDGES))),
            e.Booted(side, player, opponent),
            e.NewHalf(state.half + 1),
            e.Turn(chance.randint(1, 8)),
            e.Paused(True),
            e.Touchback(),
            e.RerollUsed(side),
            *[e.Requested(rule) for rule in on_request(state)],
        ]
    )


def any_ending(chance):
    conceded = e.FinalWhistle(chance.choice(["home", "away"]), chance.random() < 0.5)
    return conceded if chance.random() < 0.2 else e.FinalWhistle()


def any_answer(chance, prompt):
    """Every total is as likely as another, so that stands fall and players die."""
    answers = [
        {"choice": choice}
        for choice in chance.sample(list(prompt.choices), min(2, len(prompt.choices)))
    ]
    if prompt.takes_a_total:
        answers += [{"roll": Roll(chance.choice(prompt.dice.totals))}] * 2
    if prompt.rule in ("stand", "injury"):
        answers.append({"roll": Roll(2)} if prompt.rule == "stand" else {"choice": "dead"})
    if prompt.amount:
        answers += [{"amount": chance.randint(0, prompt.amount.most // (10 * K)) * 10 * K}] * 2
    for _ in range(8) if (shop := prompt.shop) else ():
        basket = Basket(
            {chance.choice(list(shop.inducements)): chance.randint(0, 1)},
            tuple(chance.sample(list(shop.stars), chance.randint(0, 1))),
            (Mercenary(chance.choice(list(shop.positions))),) * chance.randint(0, 1),
        )
        answers += [{"basket": basket}] * (not shop.obstacle(basket))
    return chance.choice(answers)
