"""A shop that had its own users, admin and middleware before it added Trax."""

import os
import tempfile

import environ

SECRET_KEY = "for an example only"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "shop.urls"
AUTH_USER_MODEL = "shop.Employee"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
TIME_ZONE = "Europe/Paris"
LOGIN_URL = "admin:login"
STATIC_URL = "assets/"

INSTALLED_APPS = [
    "trax",
    "deadletters",
    "runs",
    "manifests",
    "operations",
    "shop",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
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

database = environ.Env().db(default="sqlite:///shop.sqlite3") | {"ATOMIC_REQUESTS": True}
database["TEST"] = {"NAME": f"test_shop_{os.getpid()}"}
if "sqlite" in database["ENGINE"]:
    database["TEST"]["NAME"] = f"{tempfile.gettempdir()}/{database['TEST']['NAME']}"
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
DATABASES = {"default": database}
