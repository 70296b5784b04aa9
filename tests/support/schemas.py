"""The generated files under docs/. As a script, it writes them."""

import json
import os
from pathlib import Path

import django

DOCS = Path(__file__).parents[2] / "docs"


def generated():
    from trax.api.graphql.schema import schema
    from trax.api.v1.openapi import document
    from trax.api.v1.routes import ROUTES

    return {
        DOCS / "schema.graphql": f"{schema}\n",
        DOCS / "openapi.json": json.dumps(document(ROUTES, "/v1"), indent=2) + "\n",
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for path, text in generated().items():
        path.write_text(text)
