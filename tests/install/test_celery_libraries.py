"""Published libraries that were written for Celery, in a project that changed only its settings."""

import os
import subprocess

from tests.support.processes import until

APP = """
import os
from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mysite.settings")
app = Celery("mysite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
"""
SETTINGS = """
CELERY_BROKER_URL = CELERY_RESULT_BACKEND = "trax://"
TRAX_CELERY_APP = "mysite.celery.app"

INSTALLED_APPS += ["djcelery_email", "django_celery_beat"]
globals().pop("MAILERS", None)
EMAIL_BACKEND = "djcelery_email.backends.CeleryEmailBackend"
CELERY_EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
EMAIL_FILE_PATH = BASE_DIR / "sent"
"""
SEND = """
from django.core.mail import EmailMessage
attachments = [("menu.bin", bytes(300_000), "application/octet-stream")]
EmailMessage("Marmalade", "It is ready.", to=["ada@example.com"], attachments=attachments).send()
"""
SCHEDULE = """
import json
from django_celery_beat.models import IntervalSchedule, PeriodicTask
import djcelery_email.conf
from djcelery_email.utils import email_to_dict
from django.core.mail import EmailMessage
message = email_to_dict(EmailMessage("Reminder", "Stir it.", to=["ada@example.com"]))
PeriodicTask.objects.create(
    name="reminder",
    task="djcelery_email_send_multiple",
    args=json.dumps([[message]]),
    interval=IntervalSchedule.objects.create(every=1, period="seconds"),
)
"""


def test_django_celery_email_and_django_celery_beat(new_project, wheel):
    packages = f"{wheel}[celery]", "django-celery-email", "django-celery-beat"
    site = new_project(*packages).start(SETTINGS)
    (site.folder / "mysite/celery.py").write_text(APP)
    (site.folder / "mysite/__init__.py").write_text("from .celery import app as celery_app\n")

    def sent():
        return "".join(file.read_text() for file in site.folder.glob("sent/*"))

    def start(program, *arguments):
        command = [site.venv / "bin" / program, *arguments]
        return subprocess.Popen(command, cwd=site.folder, env={"PATH": os.defpath})

    site.manage("migrate")
    site.shell(SEND)
    assert sent() == ""
    site.manage("trax", "work", "--drain")
    assert sent().count("Subject: Marmalade") == sent().count("menu.bin") == 1

    site.shell(SCHEDULE)
    beat = start("celery", "-A", "mysite", "beat", "--scheduler", "django")
    node = start("python", "manage.py", "trax", "work")
    try:
        until(lambda: sent().count("Subject: Reminder") >= 2)
    finally:
        for process in (beat, node):
            process.terminate()
            process.wait()
