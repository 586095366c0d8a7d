import gc
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbbl.settings")

application = get_wsgi_application()

reverse("home")  # Loads every view now, and not under the first visitor.
gc.collect()
gc.freeze()  # Or each full collection would walk all that code, and hold a page up for 100 ms.
gc.set_threshold(5_000)

if not settings.CELERY_BROKER_URL:
    from pbbl.leagues.job_thread import start_job_thread

    start_job_thread()
