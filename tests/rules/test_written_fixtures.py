import pytest

from pbbl.rules.season.draw import Pairing, round_robin
from pbbl.rules.season.written_fixtures import Unreadable, read, write

NAMES = {1: "Åsa's Bräwlers, Inc", 2: "Orcs", 3: "Orcs v Men 2", 4: "Elves"}
EXPECTED = [Pairing(1, 1, 2), Pairing(1, 3, 4), Pairing(2, 4, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Round 1\nÅsa's Bräwlers, Inc v Orcs\nOrcs v Men 2 v Elves\n\nRound 2:\nElves v Åsa's Bräwlers, Inc",
        "åsa’s  bräwlers, inc VS. orcs\r\nORCS V MEN 2 – Elves \r\nElves - Åsa's Bräwlers, Inc\r\n",
        "\ufeffOur season\n\nRound\tHome\tAway\n1\tÅsa's Bräwlers, Inc\tOrcs\n1\tOrcs v Men 2\tElves\n\t\t\n2\tElves\tÅsa's Bräwlers, Inc",
        'Away,Home,Round\nOrcs,"Åsa\'s Bräwlers, Inc",1\nElves,Orcs v Men 2,1.0\n"Åsa\'s Bräwlers, Inc",Elves,2',
        "R1;A\u030asa's\u00a0Bräwlers, Inc;Orcs\n;Orcs v Men 2;Elves\nWeek 2;Elves;Åsa's Bräwlers, Inc\n2;Orcs;BYE",
        "Round 1 - 10 Jan\nÅsa's Bräwlers, Inc v Orcs\nOrcs v Men 2 v Elves\nRound 2 (Tue 17 Jan)\nElves v Åsa's Bräwlers, Inc",
        "Date\tRound\tHome\tAway\tNotes\n03/04/2026\t1\tÅsa's Bräwlers, Inc\tOrcs\tlate\n\t1\tOrcs v Men 2\tElves\n\t2\tElves\tÅsa's Bräwlers, Inc\tsee Orcs",
        "```text\nÅsa's Bräwlers, Inc v Orcs\nOrcs v Men 2 v Elves\nElves v Åsa's Bräwlers, Inc\n```",
        "```Åsa's Bräwlers, Inc v Orcs\nOrcs v Men 2 v Elves\nElves v Åsa's Bräwlers, Inc```",
    ],
)
def test_a_list_as_people_write_it(text):
    assert read(text, NAMES) == EXPECTED


def test_a_draft_reads_back_as_it_was_written():
    drawn = round_robin(list(NAMES), legs=2)
    assert read(write(drawn, NAMES), NAMES) == drawn


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Orcs v Elfs", "Line 1, “Orcs v Elfs”: no such team in this season. Did you mean Elves"),
        ("1,Orks,Elvess\n2,Orcs,Elves", "Line 1"),
        ("1\tOrks\tElvess\n2\tOrcs\tElves", "Line 1"),
        ("Orcs v Elves\nGoblins v Ogres", "Line 2"),
        ("Orcs v Orcs", "cannot play itself"),
        ("Round 1\nOrcs v Elves\nElves v Orcs", "Line 3.*Elves already play in round 1"),
        ("Round 0\nOrcs v Elves", "rounds go from 1"),
        ("03/04/2026, Orcs, Elves", "“03/04/2026” is not understood"),
        ("A title\n" * 31, "Line 31.*no fixture was found in 30 lines"),
        ("Just a title", "No fixture was found"),
        ("\n" * 3_000, "more than 2,000 lines"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text, NAMES)
