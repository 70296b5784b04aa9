from typing import Any

from django import template
from django.contrib import admin

from trax.console.base.menu import menu

register = template.Library()


@register.inclusion_tag("trax/parts/menu.html", takes_context=True)
def console_menu(context: template.RequestContext) -> dict[str, Any]:
    model = getattr(context.get("opts"), "model", None)
    return {"menu": menu(context.request, admin.site, model)}
