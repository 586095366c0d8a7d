from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from pbbl.leagues.models import ApiToken, Member
from pbbl.press.models import FeedKey, Subscription
from pbbl.press.notifications import mail_confirmation
from tests.support.cast import Cast


def test_removed_members_lose_their_secrets_and_a_failed_confirmation_is_noted(transactional_db):
    cast = Cast()
    removed, staying = cast.add_member("removed"), cast.orcs.coach
    Member.objects.filter(pk=removed.pk).update(user=None, was_removed=True)
    for member, statuses in {removed: ["failed", "done"], staying: ["done", "failed"]}.items():
        member.api_tokens.create(name="Bot", digest=member.name)
        FeedKey.objects.create(member=member)
        Subscription.objects.create(member=member, email="a@league.example", email_code="x")
        for status in statuses:
            job = {"task": mail_confirmation.name, "arguments": {"member_id": member.pk}}
            cast.league.jobs.create(**job, stage=0, status=status)

    MigrationExecutor(connection).migrate([("press", "0002_last_mail")])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    assert ApiToken.objects.get().member == FeedKey.objects.get().member == staying
    last_mails = dict(Subscription.objects.values_list("member", "last_mail"))
    assert last_mails == {removed.pk: "sent", staying.pk: "failed"}
