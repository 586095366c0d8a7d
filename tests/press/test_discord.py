import pytest
from django.utils import timezone

from pbbl.competition.services.closing import close_season
from pbbl.leagues.jobs import run_own_work, run_ready_jobs
from pbbl.leagues.models import Act, Job
from pbbl.press.discord import MOST_ATTEMPTS, _send
from pbbl.press.models import Delivery, Webhook
from pbbl.press.posts import DELIVERIES_SHOWN, prune_deliveries
from pbbl.press.services.news import write_news
from tests.support.cast import as_, client_for
from tests.support.discord import ADDRESS, TOKEN, mock_discord
from tests.support.servers import free_port, wait_for
from tests.support.stalling import stalling_server


@pytest.fixture
def discord(cast, settings):
    with mock_discord() as server:
        settings.DISCORD_ORIGIN = server.origin
        settings.PUBLIC_URL = "https://league.example"
        client_for(cast.commissioner).post(cast.url("discord"), {"address": ADDRESS})
        run_ready_jobs()
        server.requests.clear()
        yield server


def post_news(cast, title="Hello", text="World"):
    write_news(**as_(cast.commissioner), title=title, text=text)
    run_ready_jobs()
    return Delivery.objects.latest("id")


def time_passes():
    Job.objects.update(leased_until=timezone.now())
    run_ready_jobs()


def test_a_report_is_posted_once_with_no_mentions_and_names_as_text(cast, discord):
    team = cast.add_team("@everyone *[x](y)*")
    game = cast.match(team).kick_off().score("home").finish()
    for _ in range(2):
        Job.objects.update(status="waiting")
        time_passes()
    [(path, message)] = discord.requests
    [embed] = message["embeds"]
    assert path == f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true"
    assert (message["allowed_mentions"], embed["title"]) == (
        {"parse": []},
        "@\u200beveryone \\*\\[x\\](y)\\* 1–0 Humans",
    )
    assert embed["url"] == "https://league.example" + cast.url("match", game.fixture.pk)
    assert "@everyone" not in embed["description"]


def test_a_correction_that_changes_the_headline_is_posted_though_the_score_stands(cast, discord):
    game = cast.match().kick_off().score("home").hurt("away", 5, "dead").finish()
    run_ready_jobs()
    game.open_draft(cast.commissioner).change_answer("injury", "badly_hurt").correct()
    run_ready_jobs()
    titles = [message["embeds"][0]["title"] for _, message in discord.requests]
    assert titles == ["Orcs 1–0 Humans", "Corrected: Orcs 1–0 Humans"]


def test_a_post_that_failed_is_rewritten_by_a_correction(cast, discord):
    discord.script = [(400, {}, {})]
    game = cast.match().kick_off().score("home").finish()
    run_ready_jobs()
    game.open_draft(cast.commissioner).undo("touchdown").answer_the_rest().correct()
    [delivery] = Delivery.objects.exclude(subject="")
    assert (delivery.state, delivery.title) == ("failed", "Orcs 0–0 Humans")


def test_a_post_that_is_rewritten_on_its_way_is_sent_again(cast, discord, monkeypatch):
    def send_during_an_edit(hook, message):
        Delivery.objects.update(title="New")
        return _send(hook, message)

    monkeypatch.setattr("pbbl.press.discord._send", send_during_an_edit)
    post_news(cast, "Old")
    time_passes()
    assert [message["embeds"][0]["title"] for _, message in discord.requests] == ["Old", "New"]


def test_a_link_keeps_its_at_sign(cast, discord):
    post_news(cast, text="https://videos.example/@club @everyone")
    text = discord.requests[0][1]["embeds"][0]["description"]
    assert text == "https://videos.example/@club @\u200beveryone"


def test_the_longest_news_fits(cast, discord):
    assert post_news(cast, "*" * 120 + "🏈" * 100, "🏈" * 10_000).state == "sent"


def test_a_429_waits_for_as_long_as_discord_says(cast, discord):
    discord.script = [(429, {"retry_after": 90.5, "global": False}, {"Retry-After": "91"})]
    assert (post_news(cast).state, len(discord.requests)) == ("waiting", 1)
    wait = Job.objects.get(status="waiting").leased_until - timezone.now()
    assert 70 < wait.total_seconds() <= 90.5
    assert "asked us to slow down" in client_for(cast.commissioner).get(cast.url("discord")).text
    time_passes()
    assert Delivery.objects.values_list("state", "attempts").latest("id") == ("sent", 2)


@pytest.mark.parametrize("status", [307, 400, 404])
def test_a_redirect_or_a_refusal_is_not_followed_or_repeated(cast, discord, status):
    discord.script = [(status, {}, {"Location": f"{discord.origin}/elsewhere"})]
    delivery = post_news(cast)
    time_passes()
    assert (delivery.state, str(status) in delivery.detail, len(discord.requests)) == (
        "failed",
        True,
        1,
    )


@pytest.mark.parametrize(
    ("origin", "link_is_in"),
    [
        ("http://localhost:8000", None),
        ("http://127.0.0.1:8000", None),
        ("http://[::1]:8000", None),
        ("http://192.168.1.20:8000", "description"),
        ("http://[fd00::2]:8000", "description"),
        ("http://clubhouse:8000", "description"),
        ("http://clubhouse.local:8000", "url"),
        ("https://2nd.league.example", "url"),
    ],
)
def test_a_post_links_to_the_site_only_in_a_way_that_discord_takes(
    cast, discord, settings, origin, link_is_in
):
    settings.PUBLIC_URL = ""
    Webhook.objects.update(origin=origin)
    delivery = post_news(cast, text="🏈" * 10_000)
    [embed] = discord.requests[0][1]["embeds"]
    assert delivery.state == "sent"
    assert len(embed["description"].encode("utf-16-le")) <= 2 * 4096
    linked = [part for part in embed if str(embed[part]).endswith(origin + delivery.link)]
    assert linked == ([link_is_in] if link_is_in else [])
    page = client_for(cast.commissioner).get(cast.url("discord")).text
    assert ("Posts have no link" in page) == (link_is_in is None)


@pytest.mark.parametrize("status", [401, 404])
def test_a_webhook_that_discord_disowns_is_never_used_again(cast, discord, status):
    boss, page = client_for(cast.commissioner), cast.url("discord")
    discord.script = [(status, {"message": "Unknown Webhook", "code": 10015}, {})]
    post_news(cast, "First")
    post_news(cast, "Second")
    boss.post(page, {"resend": ""})
    assert "Make a new webhook" in boss.post(page, {"address": ADDRESS}).text
    time_passes()
    assert len(discord.requests) == 1
    assert "Make a new one, and paste its address" in boss.get(cast.url("inbox")).text
    shown = boss.get(page).text
    assert ("Posting has stopped" in shown, 'name="resend"' in shown) == (True, False)

    boss.post(page, {"address": ADDRESS + "new"})
    assert "has stopped" not in boss.get(cast.url("inbox")).text + boss.get(page).text
    boss.post(page, {"resend": ""})
    run_ready_jobs()
    titles = [message["embeds"][0]["title"] for _, message in discord.requests[1:]]
    assert titles == ["The test league is connected", "First", "Second"]


def test_a_discord_that_never_answers_does_not_hold_up_a_close(
    transactional_db, cast, discord, settings
):
    cast.start_season()
    write_news(**as_(cast.commissioner), title="Hello", text="World")
    with stalling_server(b"H") as stalled:
        settings.DISCORD_ORIGIN = f"http://127.0.0.1:{stalled.port}"
        run_own_work()
        wait_for(lambda: stalled.callers, "the post to be on its way")
        close_season(**as_(cast.commissioner), season=cast.season, unplayed="cancel")
        run_own_work()
        assert cast.season.status == "closed"
        settings.DISCORD_ORIGIN = discord.origin
    untried = Job.objects.filter(status="waiting", arguments__attempt=0)
    wait_for(lambda: not untried.exists(), "the thread to finish")


def test_sent_deliveries_go_once_the_page_no_longer_shows_them(cast, discord):
    discord.script = [(400, {}, {})]
    failed = post_news(cast)
    latest = [cast.league.deliveries.create(state="sent") for _ in range(DELIVERIES_SHOWN + 3)]
    prune_deliveries()
    assert list(Delivery.objects.order_by("id")) == [failed, *latest[3:]]


def test_it_gives_up_in_the_end_and_can_be_sent_again_with_the_address_kept_secret(
    cast, discord, settings, caplog
):
    settings.DISCORD_ORIGIN, boss = f"http://127.0.0.1:{free_port()}", client_for(cast.commissioner)
    post_news(cast)
    for _ in range(MOST_ATTEMPTS):
        time_passes()
    pages = [boss.get(cast.url(name)).text for name in ("inbox", "discord", "log")]
    assert "did not reach Discord" in pages[0] and f"{MOST_ATTEMPTS} tries" in pages[1]
    assert TOKEN not in str([pages, caplog.text, *Act.objects.values(), *Job.objects.values()])
    settings.DISCORD_ORIGIN = discord.origin
    boss.post(cast.url("discord"), {"resend": ""})
    run_ready_jobs()
    assert len(discord.requests) == 1


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace("discord.com", "discord.com.example"),
        ADDRESS.replace("discord.com", "discord.com@league.example"),
        ADDRESS.replace("discord.com", "discord.com:8443"),
        ADDRESS + "/../../users",
        ADDRESS + "\r\nHost: x",
    ],
)
def test_only_discords_addresses_are_accepted_and_none_is_echoed(cast, address):
    response = client_for(cast.commissioner).post(cast.url("discord"), {"address": address})
    assert (response.status_code, TOKEN in response.text, Webhook.objects.count()) == (
        422,
        False,
        0,
    )
