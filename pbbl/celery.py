import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbbl.settings")

app = Celery("pbbl")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {"sweep": {"task": "pbbl.leagues.tasks.sweep", "schedule": 10}}
app.autodiscover_tasks()
