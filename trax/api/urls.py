"""The API's URLs. A host project can include them under any prefix."""

import re

from django.urls import path

from trax.api.graphql.view import TraxGraphQLView
from trax.api.healthz import healthz
from trax.api.metrics import metrics
from trax.api.requests import api_view
from trax.api.v1.endpoints import endpoint
from trax.api.v1.routes import ROUTES

app_name = "trax"
urlpatterns = [
    path("graphql", api_view(TraxGraphQLView.as_view()), name="graphql"),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    *(
        path(f"v1/{route}", endpoint(methods), name=re.sub("/<.*?>", "", route))
        for route, methods in ROUTES.items()
    ),
]
