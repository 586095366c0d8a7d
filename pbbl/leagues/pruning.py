"""Deleting rows that nothing will read again."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.db.models import Max
from django.utils import timezone

from pbbl.leagues.models import Job

JOBS_KEPT = timedelta(days=30)  # At least a day: confirmation mails are counted by their jobs.
LONGEST_CACHED = timedelta(hours=1)


def prune_jobs() -> None:
    # The progress of a close counts the finished jobs of its batch.
    under_way = Job.objects.exclude(status=Job.Status.DONE).exclude(batch="").values("batch")
    # An act's key holds its job's id, and a migration on SQLite counts on from the highest left.
    newest = Job.objects.values("league").annotate(newest=Max("id")).values("newest")
    old = Job.objects.filter(status=Job.Status.DONE, leased_until__lt=timezone.now() - JOBS_KEPT)
    old.exclude(batch__in=under_way).exclude(pk__in=newest).delete()


def prune_sessions() -> None:
    SessionStore.clear_expired()


def prune_cache() -> None:
    """Deletes expired cache rows.

    It also deletes those stored by a clock that was ahead, or wrong passwords would count until
    that date.
    """
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    now = timezone.now()
    span = [connection.ops.adapt_datetimefield_value(each) for each in (now, now + LONGEST_CACHED)]
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE expires NOT BETWEEN %s AND %s", span)
