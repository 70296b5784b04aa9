"""The fields that describe a job, in any form that has one."""

from django import forms

from manifests.access import guarded_trains, hidden_trains, visible_groups
from manifests.models import Train
from manifests.trains.registry import ADMIN_TRAINS, definitions
from operations.actors import Actor

TRAINS_OWN = {"placeholder": "The train's own"}
_SUGGESTED_GROUPS = 200


def suggested_groups(actor: Actor) -> list[str]:
    names = visible_groups(actor).order_by("name").values_list("name", flat=True)
    return list(names[:_SUGGESTED_GROUPS])


def train_field(actor: Actor, *more: str) -> forms.ChoiceField:
    recorded = Train.objects.exclude(module="").values_list("name", flat=True)
    visible = {*definitions, *recorded} - hidden_trains(actor) - set(ADMIN_TRAINS)
    guarded = guarded_trains(actor)
    known = [name for name in visible if name not in guarded]
    choices = [(name, name) for name in sorted({*known, *more})]
    return forms.ChoiceField(choices=[("", "Choose one"), *choices])


def input_field(help_text: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 6, "spellcheck": "false", "class": "code"})
    return forms.CharField(required=False, help_text=help_text, widget=widget)
