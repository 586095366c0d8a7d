import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbbl.settings")

application = get_wsgi_application()

if not settings.CELERY_BROKER_URL:
    from pbbl.leagues.job_thread import start_job_thread

    start_job_thread()
