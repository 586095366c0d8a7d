"""Why a write failed, whether SQLite, PostgreSQL or the file system said so."""

import errno
import sqlite3
from enum import Enum, auto

from django.db import DatabaseError, OperationalError


class WriteFailure(Enum):
    BUSY = auto()
    FULL = auto()
    READ_ONLY = auto()
    FAULTY_DISK = auto()
    NO_DATABASE = auto()


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: WriteFailure.BUSY,
    sqlite3.SQLITE_FULL: WriteFailure.FULL,
    sqlite3.SQLITE_READONLY: WriteFailure.READ_ONLY,
    sqlite3.SQLITE_IOERR: WriteFailure.FAULTY_DISK,
    sqlite3.SQLITE_CANTOPEN: WriteFailure.FAULTY_DISK,
}
_BY_SQLSTATE = {
    "55P03": WriteFailure.BUSY,
    "53100": WriteFailure.FULL,
    "25006": WriteFailure.READ_ONLY,
    "58030": WriteFailure.FAULTY_DISK,
}
_BY_ERRNO = {
    errno.ENOSPC: WriteFailure.FULL,
    errno.EDQUOT: WriteFailure.FULL,
    errno.EFBIG: WriteFailure.FULL,
    errno.EROFS: WriteFailure.READ_ONLY,
    errno.EACCES: WriteFailure.READ_ONLY,
    errno.EPERM: WriteFailure.READ_ONLY,
}


def failure_behind(error: BaseException | None) -> WriteFailure | None:
    """Returns why a write failed, or None for an error that is about something else."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    if not isinstance(error, DatabaseError):
        return None
    reported = error.__cause__
    if isinstance(reported, sqlite3.Error):
        primary_code = getattr(reported, "sqlite_errorcode", 0) & 0xFF
        return _BY_SQLITE_CODE.get(primary_code)
    sqlstate = getattr(reported, "sqlstate", None) or ""
    # The classes of a lost connection and of a shutdown. A refused connection has no code.
    is_out_of_reach = not sqlstate or sqlstate.startswith(("08", "57P"))
    if isinstance(error, OperationalError) and is_out_of_reach:
        return WriteFailure.NO_DATABASE
    return _BY_SQLSTATE.get(sqlstate)
