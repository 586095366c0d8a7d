"""The written report says what the log holds, and nothing else."""

import re
from collections import Counter
from random import Random
from string import Formatter

import pytest

from pbbl.rules.match.events import Deed, in_order_of_play
from pbbl.rules.match.settlement import settle
from pbbl.rules.report import records
from pbbl.rules.report.phrases import WORDINGS
from pbbl.rules.report.writer import write
from tests.rules.test_random_matches import play_at_random
from tests.support import events as e
from tests.support.values import Paper, ground_with, roster_of

HOME_TD, AWAY_TD = e.Feat("touchdown", "home", "h1"), e.Feat("touchdown", "away", "a1")
HOME_GOAL, DEATH = (
    e.Feat("field_goal", "home", "h2"),
    e.Casualty("away", "a5", "foul", "h3", ("dead",)),
)
BLOCK = e.Casualty("away", "a2", "block", "h3", ("badly_hurt",))
WORDS = dict(
    zip(
        ["two", "three", "four", "five", "six", "seven", "eight", "nine"], range(2, 10), strict=True
    )
)


def report_of(*plays, seed=1, ending=None, broken=None, stage="", **options):
    paper = Paper(**options).answer_the_rest()
    for play in (*plays, ending or e.FinalWhistle()):
        paper.add(play)
    while (due := paper.state.due) and due[0].rule == "stand":
        paper.answer("stand", 2)
    for side in ("home", "away") if paper.state.is_on_paper else ():
        paper.answer("winnings", {"amount": 0}, side)
    return write(
        settle(paper.answer_the_rest().state),
        seed=seed,
        ground="The Pit",
        records=broken or {},
        stage=stage,
    )


@pytest.mark.parametrize(
    ("plays", "options", "angle"),
    [
        ((), {}, "scoreless"),
        ((HOME_TD, AWAY_TD), {}, "draw"),
        ((HOME_TD,), {}, "shut_out"),
        ((HOME_TD, HOME_GOAL, AWAY_TD), {}, "win"),
        ((HOME_TD, HOME_TD, HOME_GOAL), {}, "rout"),
        ((AWAY_TD,) * 3, {}, "hero"),
        ((AWAY_TD, HOME_TD, HOME_TD), {}, "comeback"),
        ((e.OnPaper(), AWAY_TD, HOME_TD, HOME_TD), {}, "win"),
        ((HOME_TD, AWAY_TD, HOME_GOAL), {}, "field_goal"),
        ((e.NewHalf(2), e.Turn(8), HOME_GOAL), {}, "late_field_goal"),
        ((e.Turn(8), HOME_GOAL), {}, "field_goal"),
        ((e.NewHalf(2), e.NewHalf(3), HOME_TD), {"is_playoff": True}, "overtime"),
        ((HOME_TD,), {"ground": ground_with("not-so-grandstand")}, "collapse"),
        ((HOME_TD, DEATH), {}, "death"),
        ((HOME_TD, DEATH, DEATH.but(player="a6")), {}, "deaths"),
        ((HOME_TD, DEATH), {"stage": "Final"}, "title"),
        ((AWAY_TD, AWAY_TD, DEATH, HOME_TD, HOME_TD), {}, "fightback"),
        ((HOME_TD,), {"broken": {"gate": 24_000}}, "record"),
        ((HOME_TD,), {"away": roster_of("human", None, "a", rerolls=3)}, "upset"),
        ((AWAY_TD,), {"ending": e.FinalWhistle("away")}, "conceded"),
        ((HOME_TD, AWAY_TD) * 2 + (HOME_GOAL, AWAY_TD.but(player="a2")), {}, "thriller"),
        ([BLOCK.but(player=f"a{n}") for n in range(2, 7)], {}, "brawl"),
    ],
)
def test_it_leads_with_what_mattered(plays, options, angle):
    assert report_of(*plays, **options).sentences[0][0].key == f"lead.{angle}"


def keys_of(*plays):
    return [each.key for paragraph in report_of(*plays).sentences for each in paragraph]


def test_what_it_leads_with_comes_next_and_the_rest_after():
    assert keys_of(HOME_TD, DEATH)[:3] == ["lead.death", "hurt.killed", "score.only"]
    comeback = keys_of(DEATH, AWAY_TD, HOME_TD, HOME_TD)
    assert comeback[:5] == [
        *("lead.comeback", "score.first", "score.level", "score.ahead", "hurt.killed")
    ]


def test_it_leaves_out_what_did_not_matter():
    two_passes = [e.Feat("completion", "home", "h4")] * 2
    assert keys_of(HOME_TD, BLOCK, *two_passes) == ["lead.shut_out", "score.only"]
    assert keys_of(*[AWAY_TD] * 3)[:2] != ["lead.hero", "score.list"]


def test_the_same_match_reads_the_same_and_its_neighbours_do_not():
    reports = [report_of(HOME_TD, AWAY_TD, HOME_TD, seed=seed) for seed in range(10)]
    assert reports[3] == report_of(HOME_TD, AWAY_TD, HOME_TD, seed=3)
    assert len({tuple(each.paragraphs) for each in reports}) == 10


def test_a_sentence_about_an_unknown_scorer_starts_with_a_capital():
    for seed in range(5):
        report = report_of(HOME_TD.but(player=""), seed=seed)
        assert not any(each.text[0].islower() for part in report.sentences for each in part)


def test_a_record_must_beat_the_best_of_enough_matches():
    paper = Paper().answer_the_rest()
    for play in (HOME_TD, HOME_TD, e.FinalWhistle()):
        paper.add(play)
    match, bests = settle(paper.answer_the_rest().state), {"margin": 1, "points": 2, "gate": None}
    assert [records.broken(match, bests, before) for before in (7, 8)] == [{}, {"margin": 2}]


def test_no_wording_has_a_figure_of_its_own():
    for wording in (each for group in WORDINGS.values() for each in group):
        fixed = " ".join(text for text, *_ in Formatter().parse(wording))
        assert not re.search(rf"\d|\b({'|'.join(WORDS)})\b", fixed), wording


class Facts:
    """Counted from the plays of the log, without the settlement."""

    def __init__(self, state, log):
        standing = in_order_of_play(log)[0]
        self.plays = [each.body for each in standing if isinstance(each.body, Deed | e.NewHalf)]
        self.state, self.feats = state, Counter()
        self.tallies, score = [(0, 0)], {"home": 0, "away": 0}
        for play in self.plays:
            if isinstance(play, e.Feat):
                self.feats[self.name(play.side, play.player), play.kind] += 1
                score[play.side] += play.kind in ("touchdown", "field_goal")
                self.tallies.append((score["home"], score["away"]))
        self.casualties = [play for play in self.plays if isinstance(play, e.Casualty)]
        self.blocks = Counter(each.side for each in self.casualties if each.cause == "block")

    def name(self, side, player):
        return self.state.side(side).players[player].name

    def who_did(self, *kinds):
        return {name for name, kind in self.feats if kind in kinds}

    def names_for(self, key):
        state, sides = self.state, ("home", "away")
        hurt = {self.name(each.side, each.player) for each in self.casualties}
        dead = {self.name(side, each) for side in sides for each in state.side(side).dead}
        everyone = [
            (state.side(side), p) for side in sides for p in state.side(side).players.values()
        ]
        by_key = {
            "score|hero|field_goal": self.who_did("touchdown", "field_goal"),
            "pass.best": self.who_did("completion"),
            "pass.intercepted": self.who_did("interception"),
            "kick": {self.name(p.side, p.player) for p in self.plays if isinstance(p, e.Kicked)},
            "death|died|raised": dead,
            "killed": dead | {each.killer.name for each in state.deaths if each.killer},
            "lasting|hurt.out": hurt - dead,
            "mvp": {p.name for team, p in everyone if team.deeds[p.id]["mvp"]},
            "hired": {p.name for _, p in everyone if p.is_hired_for_the_day},
        }
        return next((names for keys, names in by_key.items() if re.search(keys, key)), set())

    def tallies_for(self, key):
        pairs = [self.state.score]
        if key.startswith("hurt"):
            pairs = [(self.blocks["home"], self.blocks["away"])]
        elif re.search("score[.]|comeback|fightback", key):
            pairs += [] if self.state.is_on_paper else self.tallies
        return {pair for a, b in pairs for pair in ((a, b), (b, a))}

    def numbers_for(self, key, names):
        state = self.state
        if key.startswith("scene") and state.gate:
            return {state.gate.admitted, state.gate.turned_away}
        if key.startswith("hurt"):
            return set(self.blocks.values())
        if "upset" in key:
            return {abs(state.team_value("home") - state.team_value("away")) // 1000}
        misses = Counter(
            p.player for p in self.plays if isinstance(p, e.Kicked) and p.kind == "field_goal"
        )
        turns = {
            line.turn for line in state.timeline if "late" in key and line.kind == "field_goal"
        }
        own = {count for (name, _), count in self.feats.items() if name in names}
        return set(misses.values()) if "kick" in key else own | turns


@pytest.mark.parametrize("seed", range(3))
def test_each_name_and_number_is_in_the_log(seed):
    chance, keys = Random(100 + seed), set()
    for number in range(30):
        paper = play_at_random(chance)
        state = paper.state
        players = [p.name for side in (state.home, state.away) for p in side.players.values()]
        if state.is_replayed or len(set(players)) < len(players):
            continue
        facts, report = (
            Facts(state, paper.log),
            write(settle(state), seed=number, ground="X", records={}),
        )
        lead = report.sentences[0][0]
        sentences = [lead.but(text=report.headline), *(s for p in report.sentences for s in p)]
        any_name = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
        for key, text in ((each.key, each.text) for each in sentences):
            keys.add(key)
            names = set(re.findall(rf"\b(?:{any_name})(?!\w)", text))
            rest = re.sub(rf"\b(?:{any_name})(?!\w)|Grandstand \d", "", text)
            tallies = {(int(a), int(b)) for a, b in re.findall(r"(\d+)–(\d+)", rest)}
            rest = re.sub(r"\d+–\d+", "", rest)
            numbers = {int(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*", rest)}
            numbers |= {WORDS[word] for word in re.findall(r"\w+", rest) if word in WORDS}
            assert names <= facts.names_for(key), text
            assert tallies <= facts.tallies_for(key), text
            assert numbers <= facts.numbers_for(key, names), text
    assert len(keys) > 20
