"""Talking to Redis, with one exception for every way in which that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kombu import Connection
from kombu.exceptions import OperationalError

from pbbl.celery import app


class BrokerDown(Exception):
    """Redis is out of reach, or takes no messages."""


@contextmanager
def connected() -> Iterator[Connection]:
    with app.connection_for_write() as connection:
        faults: Any = (OperationalError, *connection.connection_errors, *connection.channel_errors)
        try:
            connection.ensure_connection(max_retries=0)
            yield connection
        except faults as error:
            raise BrokerDown(error) from error


def queue_length(connection: Connection) -> int:
    """How many messages wait for a worker."""
    channel: Any = connection.default_channel
    return int(channel.queue_declare(app.conf.task_default_queue).message_count)
