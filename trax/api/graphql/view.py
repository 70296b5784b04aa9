import logging
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from graphene_django.views import GraphQLView
from graphql import GraphQLError, OperationType, execute_sync, get_operation_ast

from trax.api.graphql.budget import Budget
from trax.api.graphql.declaring import explain
from trax.api.graphql.documents import checked, too_large
from trax.api.graphql.schema import schema
from trax.api.requests import BadRequest, authenticate, read_json, require_method, status_of_fault
from trax.core.db.sizes import MAX_ANSWER_BYTES, in_units
from trax.core.errors import Refused, TooLarge
from trax.core.logs import log_server_error

logger = logging.getLogger("trax.api")

_DENIED = "TRAX_AUTHORIZATION"


class TraxGraphQLView(GraphQLView):
    """Serves JSON POSTs only, to known callers, and never shows them an exception's text."""

    def __init__(self) -> None:
        # Pass these explicitly, so that a host project's GRAPHENE settings do not apply.
        super().__init__(schema=schema, middleware=[])

    def dispatch(self, request: HttpRequest) -> JsonResponse:
        try:
            return self._answer(request)
        except BadRequest as error:
            denied = error.status in {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN}
            problem = {
                "message": str(error),
                "extensions": {"code": _DENIED if denied else "TRAX_BAD_REQUEST"},
            }
            return JsonResponse({"errors": [problem]}, status=error.status, headers=error.headers)
        except Exception as error:
            problem = self.format_error(GraphQLError("", original_error=error))
            return JsonResponse({"errors": [problem]}, status=status_of_fault(error))

    def _answer(self, request: HttpRequest) -> JsonResponse:
        require_method(request, "POST")
        actor = authenticate(request)
        body = read_json(request)
        query, variables, name = body.get("query"), body.get("variables"), body.get("operationName")
        if not (
            isinstance(query, str)
            and isinstance(variables, dict | None)
            and isinstance(name, str | None)
        ):
            message = "`query` and `operationName` must be text, and `variables` an object."
            raise BadRequest(HTTPStatus.BAD_REQUEST, message)
        found = checked(query)
        if isinstance(found, list):
            return self._invalid(found)
        document, repeats_a_field = found
        operation = get_operation_ast(document, name or None)
        # A mutation is not stopped halfway, since its caller must learn what it changed.
        is_query = operation is not None and operation.operation == OperationType.QUERY
        budget = Budget()
        result = execute_sync(
            self.schema.graphql_schema,
            document,
            context_value=actor,
            variable_values=variables,
            operation_name=name or None,
            middleware=[budget] if is_query and repeats_a_field else None,
        )
        if budget.is_spent:
            message = f"Its aliases make an answer of more than {in_units(MAX_ANSWER_BYTES)}."
            return self._invalid([too_large(message)])
        if not result.errors:
            return JsonResponse({"data": result.data})
        if not any(error.path for error in result.errors):  # nothing ran
            return self._invalid(result.errors)
        return JsonResponse(
            {"data": result.data, "errors": list(map(self.format_error, result.errors))}
        )

    def _invalid(self, errors: list[GraphQLError]) -> JsonResponse:
        return JsonResponse(
            {"errors": [error.formatted for error in errors]}, status=HTTPStatus.BAD_REQUEST
        )

    @staticmethod
    def format_error(error: GraphQLError) -> dict[str, Any]:
        match cause := error.original_error:
            case None | GraphQLError():
                return dict(error.formatted)
            case PermissionDenied():
                message, code = str(cause), _DENIED
            case TooLarge():
                message, code = str(cause), "TRAX_TOO_LARGE"
            case Refused():
                message, code = explain(cause), "TRAX_INVALID"
            case _:
                message, code = log_server_error(logger, cause), "TRAX_SERVER_ERROR"
        return {**error.formatted, "message": message, "extensions": {"code": code}}
