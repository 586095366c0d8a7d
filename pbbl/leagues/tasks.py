"""The sweep that Celery beat calls, and the periodic pruning of old rows."""

from datetime import timedelta

from celery.signals import worker_process_shutdown, worker_shutdown

from pbbl.celery import app
from pbbl.leagues import pruning
from pbbl.leagues.jobs import deliver, finish_outside_calls, ready_jobs, recover_jobs
from pbbl.leagues.periodic import periodic_task, run_due_tasks

worker_process_shutdown.connect(finish_outside_calls)
worker_shutdown.connect(finish_outside_calls)  # For a pool that has no processes.


@app.task(name="pbbl.leagues.tasks.sweep")
def sweep() -> None:
    """Picks up what a lost message or a dead worker left behind."""
    recover_jobs()
    deliver(ready_jobs())
    run_due_tasks()


@periodic_task("prune_old_rows", every=timedelta(hours=1))
def prune_old_rows() -> None:
    pruning.prune_jobs()
    pruning.prune_sessions()
    pruning.prune_cache()
