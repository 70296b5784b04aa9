"""The generated files under docs/. As a script, it writes them."""

import os
from pathlib import Path

import django

DOCS = Path(__file__).parents[2] / "docs"


def generated():
    from trax.api.graphql.schema import schema

    return {DOCS / "schema.graphql": f"{schema}\n"}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for path, text in generated().items():
        path.write_text(text)
