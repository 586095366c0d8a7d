"""Where this site keeps its files. Read before Django starts."""

import os
import secrets
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

DATABASE_FILE = "pbbl.sqlite3"

PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (PACKAGE / "_assets").is_dir()

ASSETS_DIR = PACKAGE / "_assets" if _INSTALLED else PACKAGE.parent


def data_dir() -> Path:
    default = Path.home() / ".pbbl" if _INSTALLED else PACKAGE.parent / "data"
    return Path(os.environ.get("PBBL_DATA_DIR") or default).expanduser().resolve()


def is_demo() -> bool:
    return os.environ.get("PBBL_DEMO") == "1"


def site_dir() -> Path:
    """The demo has a folder of its own, so that it never mixes with a real league."""
    return data_dir() / "demo" if is_demo() else data_dir()


def service_url(name: str) -> str:
    """The demo never touches a real site's database or broker."""
    return "" if is_demo() else os.environ.get(name, "")


def switch_to_demo() -> None:
    os.environ["PBBL_DEMO"] = "1"


def has_only_a_demo() -> bool:
    has_real_site = service_url("DATABASE_URL") or (site_dir() / DATABASE_FILE).exists()
    return not has_real_site and (data_dir() / "demo" / DATABASE_FILE).exists()


def digest_of(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:10]


def secret_key() -> str:
    path = site_dir() / "secret_key"
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linked into place whole, so that processes which start together read the same key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as fresh, suppress(FileExistsError):
            fresh.write(secrets.token_urlsafe(50))
            fresh.flush()
            os.link(fresh.name, path)
    return path.read_text().strip()
