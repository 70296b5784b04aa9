import os

from django.core.wsgi import get_wsgi_application

from trax.core import clock

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trax.settings")
application = get_wsgi_application()
clock.follow_database()
