from typing import Any

from django import template

from trax.console.base.menu import menu
from trax.console.base.sites import current_site, serving, site_of

register = template.Library()


@register.inclusion_tag("trax/parts/menu.html", takes_context=True)
def console_menu(context: template.RequestContext) -> dict[str, Any]:
    model = getattr(context.get("opts"), "model", None)
    with serving(site_of(context.request)):
        return {"menu": menu(context.request, current_site(), model)}
