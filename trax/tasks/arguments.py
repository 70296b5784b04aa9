"""A task's input: a JSON object of the arguments that it was given, by name."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from inspect import Parameter
from typing import Any, TypeVar

from django.core.exceptions import ImproperlyConfigured

from manifests.trains.options import TrainOptions
from trax.core.errors import Invalid
from trax.core.inputs.guessing import names_a_secret, with_guessed_secrets
from trax.core.inputs.input_type import InputType
from trax.core.inputs.json_data import field_name
from trax.core.inputs.loading import UnknownFields
from trax.core.inputs.serialization import MASK, Dump
from trax.core.inputs.stored import Input

OptionsT = TypeVar("OptionsT", bound=TrainOptions)

BY_POSITION = "*"  # holds the positional arguments of a call that could not be given names
_JSON_TYPES = {"int": "integer", "float": "number", "str": "string", "bool": "boolean"}


class Arguments(InputType):
    """What `*args` takes is a list under its name. What `**kwargs` takes is beside the rest."""

    def __init__(
        self,
        task_name: str,
        function: Callable[..., Any],
        secrets: Sequence[str] | None,
        normalize_json: Callable[[Any], Any] = lambda given: given,
        *,
        takes_context: bool = False,
    ) -> None:
        """`secrets` names the secret arguments. With None, they are guessed."""
        self._secrets = secrets
        self._normalize_json = normalize_json
        parameters = list(inspect.signature(function).parameters.values())[takes_context:]
        by_kind = {each.kind: each.name for each in parameters}
        # A decorator may add arguments or take some for itself, so any call might be right.
        is_wrapped = hasattr(function, "__wrapped__")
        self._rest = by_kind.get(Parameter.VAR_POSITIONAL, BY_POSITION if is_wrapped else None)
        self._takes_any_name = is_wrapped or Parameter.VAR_KEYWORD in by_kind
        self._positional = [it for it in parameters if it.kind < Parameter.VAR_POSITIONAL]
        named = self._positional + [it for it in parameters if it.kind == Parameter.KEYWORD_ONLY]
        self.defaults = {it.name: it.default for it in named if it.default is not Parameter.empty}
        self._required = [it.name for it in named if not (is_wrapped or it.name in self.defaults)]
        guessed = [each.name for each in self._positional if names_a_secret(each.name)]
        by_keyword = {each.name for each in named if each.kind == Parameter.KEYWORD_ONLY}
        self.secrets_by_position = set(guessed if secrets is None else secrets) - by_keyword
        self._fields = {each.name: _schema_of(each) for each in named}
        if Parameter.VAR_POSITIONAL in by_kind:
            self._fields[by_kind[Parameter.VAR_POSITIONAL]] = {"type": "array"}
        self.schema = {
            "type": "object",
            "properties": self._fields,
            "required": self._required,
            "additionalProperties": self._takes_any_name,
        }

        if not self._takes_any_name and (unknown := set(secrets or ()) - self._fields.keys()):
            raise ImproperlyConfigured(
                f"The task {task_name} has an invalid option. secrets: It has no argument"
                f" called {min(unknown)!r}."
            )

    def by_name(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """Raises `TypeError` for arguments that do not fit, as calling the function would."""
        try:
            return self._checked(self._as_json(self._named(args, kwargs)))
        except Invalid as error:
            raise TypeError(f"The arguments do not fit the task. {error}") from None

    def _named(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        given = {each.name: value for each, value in zip(self._positional, args, strict=False)}
        if rest := args[len(given) :]:
            if self._rest is None:
                raise TypeError(f"The task takes {len(given)} by position, not {len(args)}.")
            given[self._rest] = list(rest)
        if twice := sorted(kwargs.keys() & {*given, self._rest}):
            raise TypeError(f"The task has two uses for the argument {twice[0]!r}.")
        return {**given, **kwargs}

    def as_call(
        self, given: Mapping[str, Any], positional: int
    ) -> tuple[list[Any], dict[str, Any]]:
        """Return `args` and `kwargs`, with `positional` in the first as far as the input allows."""
        kwargs = dict(given)
        rest = kwargs.pop(self._rest, []) if self._rest else []
        needed = max(
            (
                count
                for count, each in enumerate(self._positional, 1)
                if rest or (each.kind == Parameter.POSITIONAL_ONLY and each.name in kwargs)
            ),
            default=0,
        )
        args: list[Any] = []
        for each in self._positional[: max(needed, positional)]:
            if each.name not in kwargs and len(args) >= needed:
                break
            args.append(kwargs.pop(each.name, self.defaults.get(each.name)))
        return [*args, *rest], kwargs

    def validate(self, given: Any) -> dict[str, Any]:
        try:
            data = self._as_json({} if given is None else given)
        except (TypeError, ValueError, RecursionError) as error:
            raise Invalid({"input": f"JSON cannot hold it: {error}."}) from None
        return self._checked(data)

    _validate_json = as_sent_by_0_1 = validate

    def store(self, value: Any) -> Input:
        names = self._secrets_in(value)
        dump = Dump(value | dict.fromkeys(names, MASK), [([it], value[it]) for it in names], {})
        return Input.of(with_guessed_secrets(deepcopy(dump)) if self._secrets is None else dump)

    def _secrets_in(self, given: Mapping[str, Any]) -> list[str]:
        """The arguments to mask whole. A secret that is missing may be among the nameless ones."""
        named = [name for name in given if name in (self._secrets or ())]
        nameless = [name for name in (self._rest, BY_POSITION) if name and given.get(name)]
        if nameless and self.secrets_by_position - given.keys():
            return list(dict.fromkeys(named + nameless))
        return named

    def arguments(self, stored: Input) -> tuple[dict[str, Any]]:
        return (self._checked(stored.revealed() or {}),)

    def takes_secret_at(self, path: Sequence[str]) -> bool:
        if self._secrets is None:
            return any(map(names_a_secret, path))
        return bool(path) and path[0] in self._secrets

    def with_defaults(self, options: OptionsT) -> OptionsT:
        """Return the options with a `key` and a `fair_by` that see the arguments' defaults too."""

        def seeing_defaults(function: Callable[[Any], object]) -> Callable[[Any], object]:
            return lambda given: function(self.defaults | given)

        functions = {"key": options.key, "fair_by": options.fair_by}.items()
        return options.model_copy(
            update={name: seeing_defaults(it) for name, it in functions if it}
        )

    def stored_again(self, stored: Input) -> Input:
        return self.store(*self.arguments(stored))

    def _as_json(self, given: Any) -> Any:
        return json.loads(json.dumps(self._normalize_json(given)))  # which makes every key a text

    def _checked(self, given: Any) -> dict[str, Any]:
        if not isinstance(given, dict):
            raise Invalid({"input": "Give an object with the task's arguments by name."})
        if not self._takes_any_name and (unknown := given.keys() - self._fields.keys()):
            raise UnknownFields([[name] for name in sorted(unknown)])
        if missing := [field_name([name]) for name in self._required if name not in given]:
            raise Invalid(dict.fromkeys(missing, "It is required."))
        if not isinstance(given.get(self._rest, []), list):
            raise Invalid({field_name([self._rest]): "It must be a list."})
        return given


def _schema_of(parameter: Parameter) -> dict[str, str]:
    """It says only how to read a value that arrives as text, such as a cell of a file."""
    name = getattr(parameter.annotation, "__name__", str(parameter.annotation))
    return {"type": _JSON_TYPES[name]} if name in _JSON_TYPES else {}
