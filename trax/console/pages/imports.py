"""Uploads a file, and leads to the plan that previews it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.imports.readers.options import ReadOptions
from trax.console.base.cells import row_url
from trax.console.base.menu import Place, Section
from trax.console.base.pages import Pages, placeholder, render
from trax.console.base.requests import Form, actor_of, console_action
from trax.imports.targets import IMPORTS, plan_import

Import = placeholder("trax", "Import")

_LABELS = {"manifests": "Manifests, new or changed", "queue": "Jobs for the queue"}


def _read_option(name: str) -> forms.CharField:
    option = ReadOptions.model_fields[name]
    return forms.CharField(label=option.title, help_text=option.description or "", required=False)


class UploadForm(Form):
    target = forms.ChoiceField(
        label="Each row is one of", choices=list(_LABELS.items()), widget=forms.RadioSelect
    )
    file = forms.FileField(help_text="CSV, TSV, XLSX or JSON Lines.")
    encoding = _read_option("encoding")
    timezone = _read_option("timezone")
    skip_columns = _read_option("skip_columns")


class ImportPages(Pages):
    place = Place(Section.MORE, 5, "Import")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return any(actor_of(request).can(*each.permissions) for each in IMPORTS.values())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            form = UploadForm(request.POST, request.FILES)
            with console_action(request, "import", form, atomic=False) as record:
                self.require_view(request)
                target, file = form.read()["target"], form.read()["file"]
                plan = plan_import(
                    target,
                    file.file,
                    file.name,
                    actor_of(request),
                    read_options=ReadOptions.among(form.read()),
                )
                return redirect(row_url(record.about(plan)))
        else:
            self.require_view(request)
            form = UploadForm(initial={"target": request.GET.get("target", "manifests")})
        return render(request, self, "import", title="Import a file", form=form)
