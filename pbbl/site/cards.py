"""The pictures for a shared link to a league's front page, and to a player."""

from collections.abc import Mapping

from pbbl.core import uploads
from pbbl.core.colours import darkened, ink_on
from pbbl.documents.cards import CHALK, GOLD, WIDE, Card
from pbbl.leagues.models import League
from pbbl.rules.teams.player import Player
from pbbl.teams import models
from pbbl.teams.crests import draw_crest

TRADING_CARD = (750, 1050)
CRESTS_SHOWN = 8
LINES_OF_SKILLS = 3
_SCAR = "#ffa398"
# A shirt and its shoulder pads, in a square of 100.
_SHIRT = (
    *((38, 20), (50, 26), (62, 20), (80, 25), (92, 48), (77, 54), (72, 45), (72, 88)),
    *((28, 88), (28, 45), (23, 54), (8, 48), (20, 25)),
)
_PADS = (((37, 20), (20, 25), (14, 37), (30, 33)), ((63, 20), (80, 25), (86, 37), (70, 33)))


def league_card(league: League) -> Card:
    """Draws its banner, or else its teams' crests, over its logo and its name."""
    width, height = WIDE
    band = height - 200
    card = Card(WIDE, league.palette.turf, is_a_jpeg=True)
    card.mow()
    if banner := uploads.read(league.banner):
        card.place(banner, (0, 0, width, band))
    else:
        teams = list(league.teams.filter(is_retired=False).order_by("id")[:CRESTS_SHOWN])
        for number, team in enumerate(teams, start=1):
            x = width * number // (len(teams) + 1)
            draw_crest(card, team, at=(x, band // 2), side=min(200, 960 // len(teams)))
    card.pen.rectangle((0, band, width, height), league.palette.night)
    card.pen.rectangle((0, band, width, band + 8), league.colour or GOLD)
    left = 40
    if logo := uploads.read(league.logo):
        card.pen.rounded_rectangle((40, band + 34, 180, band + 174), 18, "#fff")
        card.place(logo, (48, band + 42, 172, band + 166))
        left = 210
    middle = (left + width - 40) // 2
    room = width - 40 - left
    card.write(league.name, at=(middle, band + 84), size=80, width=room, fill=CHALK)
    card.write(
        "A tabletop Blood Bowl league", at=(middle, band + 154), size=32, width=room, fill=GOLD
    )
    return card


def player_card(
    row: models.Player, player: Player, totals: Mapping[str, int], league: League
) -> Card:
    width, height = TRADING_CARD
    middle = width // 2
    room = width - 100
    team = row.team
    card = Card(TRADING_CARD, team.trim, is_a_jpeg=True)
    card.pen.rounded_rectangle(
        (14, 14, width - 14, height - 14), 24, darkened(team.colour, to=0.03)
    )
    _portrait(card, row)
    draw_crest(card, team, at=(100, 104), side=100)
    card.write(f"{player.number}. {player}", at=(middle, 568), size=58, width=room, fill=CHALK)
    fate = {"dead": "Dead", "retired": "Left the team"}.get(player.status, player.rank)
    card.write(
        f"{player.title} · {team} · {fate}", at=(middle, 622), size=28, width=room, fill=GOLD
    )
    profile = {name: value for name, value, _ in player.stats} | {"SPP": player.spp}
    _row_of_figures(card, profile, y=690, size=54)
    lines = card.wrap(", ".join(player.skills) or "No skills", size=26, width=room)
    shown = [*lines[: LINES_OF_SKILLS - 1], " ".join(lines[LINES_OF_SKILLS - 1 :])]
    for number, line in enumerate(shown):
        card.write(line, at=(middle, 780 + 32 * number), size=26, width=room, fill=CHALK)
    scars = ", ".join(map(str, player.lasting_injuries))
    card.write(scars, at=(middle, 880), size=24, width=room, fill=_SCAR)
    _row_of_figures(card, totals, y=930, size=38)
    card.write(league.name, at=(middle, 1008), size=22, width=room, fill=GOLD)
    return card


def _portrait(card: Card, row: models.Player) -> None:
    box = (34, 34, TRADING_CARD[0] - 34, 520)
    team = row.team
    card.pen.rectangle(box, "#eceadf")
    photo = row.photos.first()
    if picture := photo and uploads.read(photo.file):
        card.place(picture, box)
        return

    def scaled(points: tuple[tuple[int, int], ...]) -> list[tuple[int, int]]:
        return [(75 + 6 * x, 6 * y - 46) for x, y in points]

    card.pen.polygon(scaled(_SHIRT), team.colour, "#16201b", width=4)
    for pad in _PADS:
        card.pen.polygon(scaled(pad), team.trim, "#16201b", width=4)
    card.write(str(row.number), at=(375, 310), size=170, width=230, fill=ink_on(team.colour))


def _row_of_figures(card: Card, figures: Mapping[str, int], *, y: int, size: int) -> None:
    step = (TRADING_CARD[0] - 60) // len(figures)
    for number, (label, figure) in enumerate(figures.items()):
        x = 30 + step * number + step // 2
        card.write(str(figure), at=(x, y), size=size, width=step, fill=CHALK)
        card.write(label, at=(x, y + size * 3 // 4), size=size * 2 // 5, width=step - 6, fill=GOLD)
