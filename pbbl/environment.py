"""Where this site keeps its files. Read before Django starts."""

import os
import secrets
import tempfile
from collections.abc import Iterable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

DATABASE_FILE = "pbbl.sqlite3"
BODY_ERROR = "pbbl.body_error"  # The WSGI key under which our server says why it has no body.
LAN_VARIABLE = "PBBL_LAN_ADDRESSES"  # How `serve --lan` tells its web processes, the best first.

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


def static_folder_of(app: str) -> Path:
    """Where an installed app would keep static files. The app is not imported."""
    package, *inner = app.split(".")
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent.joinpath(*inner, "static")


def digest_of(folders: Iterable[Path]) -> str:
    digest = sha256()
    for folder in folders:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode())
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def secret_key() -> str:
    path = site_dir() / "secret_key"
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _create_once(path, secrets.token_urlsafe(50))
    return path.read_text(encoding="utf-8").strip()


def _create_once(path: Path, text: str) -> None:
    """The file appears whole and the first one stays, so processes that start together agree."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
        try:
            os.link(draft, path)
        except OSError:
            if not path.exists():  # The disk has no hard links, as on a memory stick.
                draft.rename(path)
