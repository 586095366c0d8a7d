import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbbl.settings")

app = Celery("pbbl")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {"sweep": {"task": "pbbl.leagues.tasks.sweep", "schedule": 10}}
app.conf.beat_scheduler = "pbbl.beat:Scheduler"
app.conf.beat_max_loop_interval = 10  # It looks at the clock this often, in case that goes back.
app.conf.result_expires = None  # No result is kept, so beat need not ask for a daily clean-up.
app.autodiscover_tasks()
