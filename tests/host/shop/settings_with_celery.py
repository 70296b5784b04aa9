from shop.settings import *  # noqa: F403

CELERY_BROKER_URL = CELERY_RESULT_BACKEND = "trax://"
CELERY_TIMEZONE = "Europe/Paris"
TRAX_CELERY_APP = "shop.celery_app.app"
