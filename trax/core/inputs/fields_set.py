"""The record of which fields of an input the caller set.

It is a tree in the shape of the input, with these keys at each object. A key that has nothing to
say is left out, so `{}` means that every field was set.

    "set":     the names of the fields that were set
    "implied": those that were not, but that still carry the caller's meaning
    "in":      the same record for the part at each key or index
"""

import dataclasses
from copy import deepcopy
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from trax.core.inputs.json_data import SCALAR_TYPES, Step, steps_of

FieldsSet = dict[str, Any]


def record_for(value: Any, data: Any) -> FieldsSet:
    """Return the record for one object, without its nested objects. `data` is its JSON."""
    if isinstance(value, BaseModel):
        fields = type(value).__pydantic_fields__
        names = value.model_fields_set
        if names == (data if isinstance(data, dict) else fields).keys():
            return {}
        implied = [name for name in fields if name not in names and _is_implied(value, name)]
        if isinstance(data, dict):  # a serializer may have added keys of its own
            implied += [key for key in data if key not in fields and key not in names]
        return {"set": sorted(names), "implied": implied} if implied else {"set": sorted(names)}
    if dataclasses.is_dataclass(value) and isinstance(data, dict):
        # A dataclass does not remember what it was given, so a field at its default is unset.
        unset = {field.name for field in dataclasses.fields(value) if _is_default(value, field)}
        return {"set": sorted(data.keys() - unset)} if unset else {}
    return {}


def within(record: FieldsSet, step: Step) -> FieldsSet:
    return record.get("in", {}).get(str(step), {})  # type: ignore[no-any-return]


def is_left_at_default(record: FieldsSet, name: Step) -> bool:
    return "set" in record and name not in record["set"] and name not in record.get("implied", ())


def fields_left_at_default(record: FieldsSet, data: Any) -> set[str]:
    """Return the keys of an object that hold only a default: neither set nor implied."""
    if "set" not in record or not isinstance(data, dict):
        return set()
    return data.keys() - {*record["set"], *record.get("implied", ())}


def without_defaults(data: Any, record: FieldsSet) -> Any:
    """Remove the keys that hold only a default from `data`, in place and at every depth."""
    for name in fields_left_at_default(record, data):
        del data[name]
    if "in" in record:
        for step in steps_of(data):
            without_defaults(data[step], within(record, step))
    return data


def after_edit(new: Any, record: FieldsSet, old: Any, old_record: FieldsSet) -> FieldsSet:
    """Return the record for an edited input.

    An editor is shown every field, defaults included. A field that was unset, and that comes back
    unchanged, therefore stays unset.
    """
    old_steps = steps_of(old)
    common = [step for step in steps_of(new) if step in old_steps]
    result = deepcopy(record) if record else {}
    sent = set(record.get("set", common))
    # An object that was sent with only some of its fields was written by hand, so all of those
    # count as set.
    if sent.issuperset(common):
        unset = fields_left_at_default(old_record, old).union(old_record.get("implied", ()))
        if untouched := {name for name in unset.intersection(common) if new[name] == old[name]}:
            result["set"] = sorted({*record.get("set", new)} - untouched)
            if implied := untouched.intersection(old_record.get("implied", ())):
                result["implied"] = sorted(implied.union(record.get("implied", ())))
    for step in common if "in" in old_record else ():
        if (old_part := within(old_record, step)) and (
            part := after_edit(new[step], within(record, step), old[step], old_part)
        ):
            result.setdefault("in", {})[str(step)] = part
    return result


def _is_implied(model: BaseModel, name: str) -> bool:
    """Whether an unset field still carries the caller's meaning.

    That is true of a tag such as `kind: Literal["refund"]`, and of a default that was changed in
    place.
    """
    field, value = type(model).__pydantic_fields__[name], vars(model).get(name)
    if _is_tag(field.annotation):
        return True
    if type(value) in SCALAR_TYPES:
        return False
    if isinstance(value, BaseModel) and field.default_factory is type(value):
        return bool(value.model_fields_set) or "implied" in record_for(value, None)
    return isinstance(value, list | dict | set | BaseModel) and _was_changed(value, field)


def _was_changed(value: Any, field: FieldInfo) -> bool:
    if field.default_factory:
        return field.default_factory in (list, dict, set) and bool(value)
    return type(value) is type(field.default) and bool(value != field.default)


def _is_tag(annotation: Any) -> bool:
    if type(annotation) is type:  # the usual case, for which `get_origin` is slow
        return False
    return get_origin(annotation) is Literal and len(get_args(annotation)) == 1


def _is_default(value: Any, field: "dataclasses.Field[Any]") -> bool:
    found = getattr(value, field.name, None)
    is_plain = type(found) in SCALAR_TYPES and type(found) is type(field.default)
    return is_plain and found == field.default and not _is_tag(field.type)
