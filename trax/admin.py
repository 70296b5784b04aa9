"""The console's pages that span several apps."""

from django.contrib import admin

from manifests.models import Manifest
from runs.models import Run
from trax.console.imports import Import, ImportPages
from trax.console.keys import KeyPages
from trax.console.manifests import ManifestPages
from trax.console.overview import Overview, OverviewPages
from trax.console.runs import RunPages
from trax.models import ApiKey

admin.site.register(Overview, OverviewPages)
admin.site.register(Run, RunPages)
admin.site.register(Manifest, ManifestPages)
admin.site.register(Import, ImportPages)
admin.site.register(ApiKey, KeyPages)
