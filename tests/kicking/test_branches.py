"""What a phone is sent of a kick is what the server would have said, die by die."""

from random import Random

from pbbl.rules.kicking import kick as kicks
from pbbl.rules.kicking.branches import branches
from pbbl.rules.kicking.commentary import what_now
from pbbl.rules.kicking.pitch import GOAL, SQUARES
from pbbl.rules.kicking.sequence import progress


def any_kick(chance):
    while True:
        kind = chance.choice(list(kicks.KINDS))
        skills = tuple(chance.sample(kicks.SKILLS_THAT_MATTER[:5], 3))
        kick = kicks.Kick(
            kind=kind,
            origin=chance.choice(SQUARES),
            target=chance.choice(GOAL if kind == "field_goal" else SQUARES),
            skills=skills,
            weather=chance.choice(["nice", "blustery"]),
            reroll=chance.random() < 0.7,
        )
        kick = kicks.declaring(kick, chance.sample(skills, 1))
        if not kicks.obstacle(kick):
            return kick


def test_following_the_branches_equals_asking_after_each_die():
    chance, followed = Random(1), 0
    for _ in range(60):
        kick, numbers = any_kick(chance), []
        found = branches(kick, numbers, "any_kick")
        here = found[0]
        while step := here.so_far.due:
            numbers.append(chance.choice(step.answers))
            if step.is_foreseen:
                here = found[here.leads_to[numbers[-1]]]
                followed += 1
            else:
                found = branches(kick, numbers, "any_kick")
                here = found[0]
                for number in numbers:
                    here = found[here.leads_to[number]]
            asked = progress(kick, numbers, "any_kick")
            assert (here.so_far.due, what_now(kick, here.so_far)) == (
                asked.due,
                what_now(kick, asked),
            )
        assert len(found) < 100
    assert followed > 100
