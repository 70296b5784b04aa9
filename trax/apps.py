import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from django.apps import AppConfig, apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules

from trax import conf
from trax.core.db.driver import require_driver

_NEEDED = (*conf.APPS, "django.contrib.auth", "django.contrib.contenttypes")


class TraxConfig(AppConfig):
    name = "trax"
    default_auto_field = "django.db.models.BigAutoField"

    def __init__(self, app_name: str, app_module: ModuleType | None) -> None:
        # Django loads the driver with the first app's models, and its own error names no remedy.
        require_driver(settings.DATABASES.get(DEFAULT_DB_ALIAS, {}).get("ENGINE", ""))
        super().__init__(app_name, app_module)

    def import_models(self) -> None:
        # A system check would run too late: without these apps, importing the models fails with an
        # obscure error.
        if missing := [name for name in _NEEDED if not apps.is_installed(name)]:
            raise ImproperlyConfigured(
                f"Trax needs these in INSTALLED_APPS too: {', '.join(missing)}."
            )
        super().import_models()

    def ready(self) -> None:
        from operations.actors import user_finders
        from trax.api_keys import user_of_api_key_named
        from trax.roles import create_roles
        from trax.tasks.definitions import define_declared

        user_finders["apikey"] = user_of_api_key_named
        post_migrate.connect(create_roles, sender=self)
        for module in ("trax.checks", "trax.imports.targets", "trax.pruning"):
            import_module(module)
        define_declared()  # the tasks that were imported along with the models
        if conf.celery_app():
            if not find_spec("celery"):
                raise ImproperlyConfigured("TRAX_CELERY_APP needs Celery: install trax[celery].")
            import_module("trax.contrib.celery.installing").install()
        autodiscover_modules("trains")
        for module in conf.train_modules():
            _import_trains(module)


def _import_trains(module: str) -> None:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise  # the module is there, and one of its own imports is not
        raise ImproperlyConfigured(
            f"TRAX_TRAINS names {module}, which was not found. Name modules, not files."
        ) from None
