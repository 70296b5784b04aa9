"""Disables the links that would lead a user only to a refusal.

Figures and reasons link to other lists all over the console. Doing this to the finished page spares
each of them a check. A user's text is escaped by then, so it cannot pass for a link.
"""

import re
from collections.abc import Mapping

from django.utils.html import escape


def without_closed_links(html: str, closed: Mapping[str, str]) -> str:
    """`closed` has the URL of each list that the user may not view, with the reason."""
    for url, reason in closed.items():
        # Adding a row has a permission of its own.
        link = re.compile(f'(<a [^<>]*?)href="{re.escape(escape(url))}(?!add/)[^"]*"')
        html = link.sub(rf'\1title="{escape(reason)}"', html)
    return html
