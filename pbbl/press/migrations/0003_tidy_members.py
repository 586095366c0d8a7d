from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def delete_secrets_of_removed_members(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Or they would work again when he came back."""
    for model in ("leagues.ApiToken", "press.FeedKey"):
        rows = apps.get_model(model).objects.using(schema_editor.connection.alias)
        rows.filter(member__was_removed=True).delete()


def note_failed_confirmations(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    jobs = apps.get_model("leagues.Job").objects.using(database)
    confirmations = jobs.filter(task="pbbl.press.notifications.mail_confirmation").order_by("id")
    latest = {job.arguments["member_id"]: job.status for job in confirmations}
    failed = [member_id for member_id, status in latest.items() if status == "failed"]
    subscriptions = apps.get_model("press.Subscription").objects.using(database)
    subscriptions.filter(member__in=failed).exclude(email_code="").update(last_mail="failed")


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0004_return_request"),
        ("press", "0002_last_mail"),
    ]

    operations = [
        migrations.RunPython(delete_secrets_of_removed_members, migrations.RunPython.noop),
        migrations.RunPython(note_failed_confirmations, migrations.RunPython.noop),
    ]
