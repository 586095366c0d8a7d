"""One settings file, driven by the environment. docs/hosting.md lists the variables."""

import os
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from csp.constants import NONE, SELF, UNSAFE_INLINE
from django.core.exceptions import ImproperlyConfigured

from pbbl import environment

DEMO = environment.is_demo()
DEBUG = os.environ.get("PBBL_DEBUG") == "1"
SITE_DIR = environment.site_dir()
try:
    SECRET_KEY = environment.secret_key()
except OSError as error:
    raise SystemExit(f"Cannot write to {SITE_DIR}: {error.strerror}. Set PBBL_DATA_DIR.") from error

NINJA_NUM_PROXIES = 0  # Or a caller could choose the address that he is counted under.
LAN_ADDRESSES = os.environ.get(environment.LAN_VARIABLE, "").split()
OTHER_HOSTS = os.environ.get("PBBL_HOSTS", "").lower().replace(",", " ").split() + LAN_ADDRESSES
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *OTHER_HOSTS]
PUBLIC_URL = ""
if _public_url := os.environ.get("PBBL_URL"):
    _public = urlsplit(_public_url)
    if _public.scheme not in ("http", "https") or not _public.hostname:
        raise ImproperlyConfigured("PBBL_URL must look like https://league.example.org")
    ALLOWED_HOSTS.append(_public.hostname)
    PUBLIC_URL = f"{_public.scheme}://{_public.netloc}"
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    if _public.scheme == "https":
        SESSION_COOKIE_SECURE = True
        CSRF_COOKIE_SECURE = True
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        ALLAUTH_TRUSTED_PROXY_COUNT = 1
        NINJA_NUM_PROXIES = 1
        SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = _public.netloc
        SECURE_REDIRECT_EXEMPT = ["^healthz$"]
        SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
        # These two would force HTTPS on a club's other subdomains, which are not ours to bind.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "pbbl.accounts",
    "pbbl.leagues",
    "pbbl.press",
    "pbbl.teams",
    "stadiums",
    "kicking",
    "matches",
    "pbbl.competition",
    "pbbl.house_rules",
    "pbbl.moving_in",
    "pbbl.club",
    "pbbl.site",
    "pbbl.ops",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "pbbl.api.middleware.for_programs",
    "pbbl.site.middleware.refuse_huge_requests",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "pbbl.site.middleware.keep_unsent_forms",
]

ROOT_URLCONF = "pbbl.urls"
WSGI_APPLICATION = "pbbl.wsgi.application"

_loaders = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _loaders)],
                )
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.cache",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "pbbl.leagues.templatetags.league_tags",
                "pbbl.teams.templatetags.team_tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pbbl.site.navigation.context",
            ],
        },
    }
]
FORM_RENDERER = "pbbl.core.fields.Renderer"

LOCK_WAIT_SECONDS = 20
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(_url, conn_max_age=600, conn_health_checks=True)
    if (_url := environment.service_url("DATABASE_URL"))
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": SITE_DIR / environment.DATABASE_FILE,
        "CONN_MAX_AGE": None,
    }
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Writers queue for the lock when they begin, or they fail with "database is locked".
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_WAIT_SECONDS,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rate limits need a cache that all workers share, and signing in must not need Redis.
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "cache"},
    # The rest are in each process's memory. Each has its own LOCATION, so none evicts another's.
    "this_process": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "this_process",
    },
    "template_fragments": {  # Kept pages. `{% cache %}` uses this alias unless told otherwise.
        "BACKEND": "pbbl.core.cache_backends.SizeLimitedCache",
        "LOCATION": "template_fragments",
        "OPTIONS": {"MAX_ENTRIES": 3_000, "MAX_BYTES": 10_000_000},
    },
    "kept_files": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "kept_files",
        "OPTIONS": {"MAX_ENTRIES": 300},
    },
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "arrive"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
# Cookies ignore the port, so the demo would otherwise sign a coach out of the real site.
SESSION_COOKIE_NAME = "demo_session" if DEMO else "sessionid"
ACCOUNT_ADAPTER = "pbbl.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "pbbl.accounts.forms.SignupForm"}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "pbbl.accounts.adapter.USERNAME_VALIDATORS"
# A whole club signs up and in from one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "100/m/ip",
    "login": "200/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
}

INVITE_RATE = "200/m"
SEARCH_RATE = "120/m"
UNSENT_FORM_RATE = "60/h"
API_RATE = "1200/m"

CSRF_FAILURE_VIEW = "pbbl.site.errors.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src-attr": [UNSAFE_INLINE],  # Team colours.
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

BACKUP_DIR = SITE_DIR / "backups"
if not (_kept := os.environ.get("PBBL_BACKUPS_KEPT") or "14").isdecimal():
    raise ImproperlyConfigured("PBBL_BACKUPS_KEPT must be a whole number, like 14.")
BACKUPS_KEPT = 0 if DEMO else int(_kept)

MEDIA_ROOT = SITE_DIR / "uploads"
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024  # A paste of 5 MB, and the rest of its form.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_000  # The draw has two for each team.
STATICFILES_DIRS = [environment.ASSETS_DIR / "static"]
# The address changes with any file, ours or an app's, so a phone can keep them for good.
_static_folders = [*STATICFILES_DIRS, *map(environment.static_folder_of, INSTALLED_APPS)]
STATIC_URL = f"/static/{environment.digest_of(_static_folders)}/"
WHITENOISE_IMMUTABLE_FILE_TEST = "$^" if DEBUG else "^"
WHITENOISE_USE_FINDERS = True


def _let_the_worker_serve_leagues(headers: Any, path: str, url: str) -> None:
    if url.endswith("/offline.js"):
        headers["Service-Worker-Allowed"] = "/l/"


WHITENOISE_ADD_HEADERS_FUNCTION = _let_the_worker_serve_leagues

DISCORD_ORIGIN = "https://discord.com"

_mail = urlsplit(environment.service_url("PBBL_MAIL_URL"))
HAS_MAIL = bool(_mail.geturl())
if HAS_MAIL:
    _ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    if _mail.scheme not in _ports or not _mail.hostname:
        raise ImproperlyConfigured("PBBL_MAIL_URL must look like smtp+tls://user:password@host")
    if not PUBLIC_URL:
        raise ImproperlyConfigured("Mail needs PBBL_URL, for the links in it.")
    EMAIL_HOST = _mail.hostname
    EMAIL_PORT = _mail.port or _ports[_mail.scheme]
    EMAIL_HOST_USER = unquote(_mail.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
    EMAIL_USE_TLS = _mail.scheme == "smtp+tls"
    EMAIL_USE_SSL = _mail.scheme == "smtps"
    EMAIL_TIMEOUT = 15
    DEFAULT_FROM_EMAIL = os.environ.get("PBBL_MAIL_FROM") or f"league@{_public.hostname}"

LANGUAGE_CODE = "en-gb"
USE_I18N = False  # The site has one language, and asking which slows every number on a page.
TIME_ZONE = "UTC"

CELERY_BROKER_URL = environment.service_url("REDIS_URL")
# With Redis down, publishing must fail fast: the sweep delivers the work later.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_timeout": 2,
    "socket_connect_timeout": 2,
    "max_retries": 0,
}
CELERY_BEAT_SCHEDULE_FILENAME = str(SITE_DIR / "beat-schedule")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},  # It warns whenever a request waits for a thread.
    },
}
