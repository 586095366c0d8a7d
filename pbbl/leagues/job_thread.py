"""The thread that runs due jobs inside the web server, when there is no broker."""

import logging
import threading

from django.db import connection

from pbbl.leagues.jobs import recover_jobs, run_own_work, work_arrived
from pbbl.leagues.periodic import run_due_tasks

SWEEP_SECONDS = 5

logger = logging.getLogger(__name__)


def start_job_thread() -> None:
    threading.Thread(target=_work, name="jobs", daemon=True).start()


def sweep() -> None:
    recover_jobs()
    run_own_work()
    run_due_tasks()


def _work() -> None:
    while True:
        work_arrived.wait(SWEEP_SECONDS)
        work_arrived.clear()
        try:
            sweep()
        except Exception:
            logger.exception("The sweep failed, and will run again.")
            connection.close()
