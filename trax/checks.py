"""System checks for the settings of a host project."""

import inspect
import sqlite3
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_permission_codename, get_user_model
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connection, router
from django.db.models import Model
from django.utils.module_loading import import_string

from manifests.trains.registry import definitions
from operations.bulk.kinds import kinds
from runs.middleware import HOOKS
from trax import conf
from trax.core.db.driver import read_committed
from trax.standalone.home import SQLITE_OPTIONS

_LEAST = {"TRAX_RETRY_DELAY": 0, "TRAX_HOST_TIMEOUT": 1, "TRAX_ITEMS_PER_MINUTE": 1}
_DAYS = ("TRAX_KEEP_DAYS", "TRAX_KEEP_AUDIT_DAYS")
_MOST_DAYS = 36_500
_SETTINGS = {
    *_LEAST,
    *_DAYS,
    "TRAX_HOME",
    "TRAX_TRAINS",
    "TRAX_MIDDLEWARE",
    "TRAX_NODE",
    "TRAX_EXECUTOR",
    "TRAX_BROKER_URL",
    "TRAX_MIGRATES_ITSELF",
    "TRAX_CELERY_APP",
    "TRAX_CELERY_TASKS",
    "TRAX_CELERY_BEAT",
}
_INSTEAD = {"TRAX_RUN_LOG_LEVEL": "List trax.logs.RunHandler in LOGGING, and give it that level."}
_EXTRAS = {"sentry_sdk": "sentry", "opentelemetry": "opentelemetry"}  # by the package it brings
_SHORTEST_SQLITE_TIMEOUT = 10
_PERMISSION_MODELS = ("auth.Group", "auth.Permission", "contenttypes.ContentType")
SERVER_CHECKS = "trax_server"  # the tag of the checks that query the database


def _check(find: Callable[[], Iterator[checks.CheckMessage]]) -> None:
    checks.register(lambda **_: list(find()), "trax")


@_check
def database() -> Iterator[checks.CheckMessage]:
    config: dict[str, Any] = settings.DATABASES.get(DEFAULT_DB_ALIAS, {})
    options, vendor = config.get("OPTIONS", {}), connection.vendor
    if not (
        vendor == "postgresql" or (vendor == "sqlite" and sqlite3.sqlite_version_info >= (3, 35))
    ):
        yield checks.Error(
            "Trax needs PostgreSQL, or SQLite 3.35 or newer, as its database.", id="trax.E001"
        )
    # An in-memory database, as in a host project's tests, is exempt.
    if vendor == "sqlite" and "memory" not in str(config.get("NAME")):
        yield from _sqlite(options)
    if vendor == "postgresql" and options.get("isolation_level") not in (None, read_committed()):
        message = "Trax's limits and locks need PostgreSQL's READ COMMITTED."
        yield checks.Error(message, "Remove isolation_level from OPTIONS.", id="trax.E005")


@checks.register(checks.Tags.database, SERVER_CHECKS)
def isolation_level(databases: Any = None, **_: Any) -> list[checks.CheckMessage]:
    """The server's default holds outside `atomic` even if OPTIONS names another level."""
    if DEFAULT_DB_ALIAS not in (databases or ()) or connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute("SHOW default_transaction_isolation")
        (level,) = cursor.fetchone()
    if level in {"read committed", "read uncommitted"}:  # which are the same in PostgreSQL
        return []
    message = (
        f"The database's default_transaction_isolation is {level}. Trax's limits and refs need "
        "read committed, where each statement sees what others have just committed."
    )
    hint = (
        f"As Django's database user, run: ALTER ROLE CURRENT_USER IN DATABASE "
        f'"{connection.settings_dict["NAME"]}" SET default_transaction_isolation = '
        "'read committed'. Remove any other level from OPTIONS['options'] and PGOPTIONS."
    )
    return [checks.Error(message, hint, id="trax.E015")]


@_check
def celery_app() -> Iterator[checks.CheckMessage]:
    urls = (getattr(settings, f"CELERY_{name}", "") for name in ("BROKER_URL", "RESULT_BACKEND"))
    if any(str(url).startswith("trax:") for url in urls) and not conf.celery_app():
        hint = 'Give the path of your Celery app, as in TRAX_CELERY_APP = "shop.celery.app".'
        yield checks.Error("Celery is set to trax://, but no app is named.", hint, id="trax.E040")


@_check
def routers() -> Iterator[checks.CheckMessage]:
    labels = ("trax", *conf.APPS)
    own = [model for label in labels for model in apps.get_app_config(label).get_models()]
    if any(map(_is_routed_away, own)):
        hint = (
            f"For the apps {', '.join(labels)}, have DATABASE_ROUTERS return 'default' for reads "
            "and writes, and allow their migrations there and their relations to users."
        )
        yield checks.Error("Trax must read and write the default database.", hint, id="trax.E006")
    related = [get_user_model(), *map(apps.get_model, _PERMISSION_MODELS)]
    if away := [model._meta.label for model in related if not _is_stored_in_default(model)]:
        message = (
            f"DATABASE_ROUTERS keeps {', '.join(away)} outside the default database. Trax's tables "
            "have foreign keys to users and groups, which cannot lead to another database."
        )
        hint = "Route users, auth and contenttypes to 'default', or make their database 'default'."
        yield checks.Error(message, hint, id="trax.E014")


def _is_stored_in_default(model: type[Model]) -> bool:
    is_written_there = router.db_for_write(model) == DEFAULT_DB_ALIAS
    meta = model._meta
    hints = {"model_name": meta.model_name, "model": model}
    return is_written_there and router.allow_migrate(DEFAULT_DB_ALIAS, meta.app_label, **hints)


def _is_routed_away(model: type[Model]) -> bool:
    # Where no router answers, Django saves a new row in the database that its user was read from.
    users = get_user_model()
    user = _blank(users, router.db_for_read(users))
    used = {router.db_for_read(model), router.db_for_write(model, instance=user)}
    is_on_default = used == {DEFAULT_DB_ALIAS} and _is_stored_in_default(model)
    has_user = any(field.related_model is users for field in model._meta.concrete_fields)
    may_relate = not has_user or router.allow_relation(user, _blank(model, DEFAULT_DB_ALIAS))
    return not (is_on_default and may_relate)


def _blank(model: type[Model], alias: str) -> Model:
    """A row to ask the routers about. It takes no defaults, since one might make a query."""
    row = model(*[None] * len(model._meta.concrete_fields))
    row._state.db = alias
    return row


def _sqlite(options: dict[str, Any]) -> Iterator[checks.CheckMessage]:
    def unsafe(option: str, harm: str, code: str) -> checks.Error:
        hint = f"Set DATABASES['default']['OPTIONS'][{option!r}] to {SQLITE_OPTIONS[option]!r}."
        return checks.Error(f"SQLite's {option} is unsafe for Trax: {harm}.", hint, id=code)

    if str(options.get("transaction_mode")).upper() != "IMMEDIATE":
        harm = "a transaction that reads before it writes fails with 'database is locked'"
        yield unsafe("transaction_mode", harm, "trax.E002")
    if "journal_mode=wal" not in options.get("init_command", "").replace(" ", "").lower():
        yield unsafe("init_command", "without WAL, a read blocks every writer", "trax.E003")
    if options.get("timeout", 0) < _SHORTEST_SQLITE_TIMEOUT:
        yield unsafe("timeout", "a writer gives up too soon", "trax.E004")


@_check
def own_settings() -> Iterator[checks.CheckMessage]:
    if not settings.USE_TZ:
        yield checks.Error("Trax needs USE_TZ = True.", id="trax.E007")
    for name, least in _LEAST.items():
        value = getattr(settings, name, least)
        if not (isinstance(value, int | float) and least <= value < 2**31):
            yield checks.Error(
                f"{name} must be a number of at least {least}, not {value!r}.", id="trax.E008"
            )
    for name in _DAYS:
        days = getattr(settings, name, 1)
        if not (type(days) is int and 1 <= days <= _MOST_DAYS):
            message = f"{name} must be a whole number from 1 to {_MOST_DAYS:,}, not {days!r}."
            yield checks.Error(message, id="trax.E008")
    for name in dir(settings):
        if name.startswith("TRAX_") and name not in _SETTINGS:
            hint = _INSTEAD.get(name)
            yield checks.Warning(f"Trax has no setting {name}.", hint, id="trax.W001")


@_check
def executor() -> Iterator[checks.CheckMessage]:
    if conf.executor() not in conf.EXECUTORS:
        yield checks.Error(
            f"TRAX_EXECUTOR must be one of {', '.join(conf.EXECUTORS)}.", id="trax.E009"
        )
    if conf.executor() == "celery" and not find_spec("celery"):
        yield checks.Error(
            "TRAX_EXECUTOR is celery, which is not installed.",
            "Install Trax with its `celery` extra.",
            id="trax.E010",
        )
    if conf.executor() == "celery" and not conf.broker_url():
        yield checks.Error("TRAX_EXECUTOR is celery, which needs TRAX_BROKER_URL.", id="trax.E011")


@_check
def middleware() -> Iterator[checks.CheckMessage]:
    paths = getattr(settings, "TRAX_MIDDLEWARE", [])
    if not (isinstance(paths, list | tuple) and all(isinstance(path, str) for path in paths)):
        message = f"TRAX_MIDDLEWARE must be a list of dotted paths, not {paths!r}."
        yield checks.Error(message, 'Write it as ["shop.jobs.Tenant"].', id="trax.E030")
        return
    for path in paths:
        if problem := _middleware_problem(path):
            yield checks.Error(f"TRAX_MIDDLEWARE has {path}, {problem}", id="trax.E031")


def _middleware_problem(path: str) -> str:
    try:
        made = import_string(path)()
    except ImportError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if extra and path.startswith("trax.contrib."):
            return f"which needs Trax's `{extra}` extra. Install trax[{extra}]."
        return f"which cannot be imported: {error}"
    except Exception as error:
        return f"which must be a class that can be made with no arguments: {error!r}"
    hooks = {name: getattr(made, name) for name in HOOKS if hasattr(made, name)}
    for name, hook in hooks.items():
        if name.startswith("around") and inspect.isgeneratorfunction(hook):
            return f"whose {name}() needs @contextmanager."
        if not callable(hook) or inspect.iscoroutinefunction(hook):
            return f"whose {name} must be an ordinary method, and not async."
    return "" if hooks else f"which has none of the methods {', '.join(HOOKS)}."


@_check
def console() -> Iterator[checks.CheckMessage]:
    if apps.is_installed("django.contrib.admin") and getattr(settings, "ROOT_URLCONF", None):
        from trax.console.base.sites import site_with_console  # which needs the admin

        if site_with_console() is None:
            hint = "Mount admin.site, or call trax.admin.add_console_to() with your own site."
            yield checks.Warning("Trax's console is on no admin site.", hint, id="trax.W002")


@_check
def train_inputs() -> Iterator[checks.CheckMessage]:
    for definition in definitions.values():
        try:
            _ = definition.input_type
        except ImproperlyConfigured as error:
            yield checks.Error(str(error), id="trax.E012")


@_check
def bulk_action_databases() -> Iterator[checks.CheckMessage]:
    listings = (kind.listing for kind in kinds.values() if kind.listing.is_host_model)
    for problem in sorted({listing.routing_problem() for listing in listings} - {""}):
        yield checks.Error(problem, id="trax.E013")


@_check
def bulk_action_permissions() -> Iterator[checks.CheckMessage]:
    declared = {
        f"{meta.app_label}.{codename}"
        for meta in (model._meta for model in apps.get_models())
        for codename in (
            *dict(meta.permissions),
            *(get_permission_codename(verb, meta) for verb in meta.default_permissions),
        )
    }
    for unknown in sorted(
        {name for kind in kinds.values() for name in kind.permissions} - declared
    ):
        message = f"A bulk action needs {unknown}, which no model declares."
        yield checks.Warning(message, "Add it to the model's Meta.permissions.", id="trax.W003")
