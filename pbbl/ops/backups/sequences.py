"""The counter behind a table's ids, on either database."""

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper


def last_id(database: BaseDatabaseWrapper, model: type[models.Model]) -> int:
    table = model._meta.db_table
    key = model._meta.auto_field
    if key is None:
        return 0
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sql, [table, key.column])
        counted = cursor.fetchone()[0] or 0
        # A row that was given its id leaves PostgreSQL's counter behind.
        quote = database.ops.quote_name
        cursor.execute(f"SELECT max({quote(str(key.column))}) FROM {quote(table)}")
        return int(max(counted, cursor.fetchone()[0] or 0))


def set_last_id(database: BaseDatabaseWrapper, model: type[models.Model], last: int) -> None:
    table = model._meta.db_table
    key = model._meta.auto_field
    if key is None or not last:
        return
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [table, key.column, last])
