"""Include these under any prefix."""

from django.urls import path

from trax.api.graphql.view import TraxGraphQLView
from trax.api.healthz import healthz
from trax.api.requests import door

app_name = "trax"
urlpatterns = [
    path("graphql", door(TraxGraphQLView.as_view()), name="graphql"),
    path("healthz", healthz, name="healthz"),
]
