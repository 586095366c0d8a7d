from pbbl.celery import app
from pbbl.leagues.chores import run_due_chores
from pbbl.leagues.jobs import deliver, ready_jobs


@app.task(name="pbbl.leagues.tasks.sweep")
def sweep() -> None:
    """Picks up what a lost message or a dead worker left behind."""
    deliver(ready_jobs())
    run_due_chores()
