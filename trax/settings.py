"""Settings for running Trax on its own. A host project uses its own instead."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

from trax.standalone import environment as env
from trax.standalone import home

env.load(Path.cwd() / ".env")


TRAX_HOME = env.read("TRAX_HOME", env.folder, ".trax")
TRAX_TRAINS = env.read("TRAX_TRAINS", env.names)
TRAX_MIDDLEWARE = env.read("TRAX_MIDDLEWARE", env.names)
parsers: dict[str, Callable[[str], object]] = {
    "TRAX_NODE": str.strip,
    "TRAX_RETRY_DELAY": env.number,
    "TRAX_HOST_TIMEOUT": env.number,
    "TRAX_ITEMS_PER_MINUTE": env.whole_number,
    "TRAX_KEEP_DAYS": env.whole_number,
    "TRAX_KEEP_AUDIT_DAYS": env.whole_number,
    "TRAX_EXECUTOR": str.strip,
    "TRAX_BROKER_URL": str.strip,
}
for name, parse in parsers.items():
    # Unset names are left out, so that the apps' defaults apply, as in a host project.
    if env.is_set(name):
        globals()[name] = env.read(name, parse)

SECRET_KEY = env.read("SECRET_KEY", str) or home.secret_key(TRAX_HOME)
DEBUG = env.read("DEBUG", env.flag, "false")
ALLOWED_HOSTS = env.read("ALLOWED_HOSTS", env.hosts, "localhost,127.0.0.1,[::1]")

TRAX_MIGRATES_ITSELF = not env.is_set("DATABASE_URL")
database: dict[str, Any]
if TRAX_MIGRATES_ITSELF:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(home.private_file(TRAX_HOME, "trax.sqlite3")),
    }
else:
    database = env.read("DATABASE_URL", env.database)
POSTGRESQL_OPTIONS = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}
default_options = home.SQLITE_OPTIONS if "sqlite" in database["ENGINE"] else POSTGRESQL_OPTIONS
database["OPTIONS"] = {**default_options, **database.get("OPTIONS", {})}
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "trax",
    "deadletters",
    "runs",
    "manifests",
    "operations",
    "trax.accounts",  # before the admin and auth, whose templates and commands it replaces
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "trax.urls"
WSGI_APPLICATION = "trax.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True
GRAPHENE: dict[str, Any] = {"MIDDLEWARE": []}
TIME_ZONE = "UTC"

if env.read("TRAX_BEHIND_PROXY", env.flag, "false"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]  # health probes bypass the proxy
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    # HSTS for subdomains and for browsers' preload lists is for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    AXES_CLIENT_IP_CALLABLE = "trax.standalone.proxy.client_address"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{validator}Validator"}
    for validator in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "trax/lockout.html"
# During a lockout even the right password counts as a failure, which must not extend it.
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_ENABLE_ADMIN = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

log_handlers = {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}}
if run_log_level := env.read("TRAX_RUN_LOG_LEVEL", env.log_level_or_off, "INFO"):
    log_handlers["run"] = {"class": "trax.logs.RunHandler", "level": run_log_level}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "operations.logs.Formatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": log_handlers,
    "root": {
        "handlers": [*log_handlers],
        "level": env.read("TRAX_LOG_LEVEL", env.log_level, "INFO"),
    },
    "loggers": {"django": {"handlers": []}, "axes": {"level": "WARNING"}},
}
