"""A client for the /v1 routes. It needs only the standard library, and no Django settings."""

import json
import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from datetime import UTC, date, datetime
from decimal import Decimal
from email.message import Message
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from time import sleep
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID, uuid4

# The server's limits.
MAX_ITEMS = 500
MAX_BYTES = 1024 * 1024
_ENVELOPE = b'{"items":[%s]}'
_LONGEST_BACKOFF = 30
_LARGEST_ANSWER = 128 * MAX_BYTES  # the server's 32 MiB, after JSON has escaped it
_JOBS_PER_REQUEST = 100

Items = Iterable[Mapping[str, Any]]
Encoded = dict[str, bytes]  # each item's JSON, by ref


@dataclass(frozen=True)
class Result:
    """The server's result for one item.

    Attributes:
        status: The item's own HTTP status, such as 201 if it was created or 422 if it is invalid.
        id: The id of its job or manifest, if there is one. `Client.jobs` takes a job's.
        version: The manifest's version after the write, if there is one.
        error: Why it failed, or "" if it succeeded.
        fields: A message for each invalid field, by name.
    """

    status: int
    id: int | None = None
    version: int | None = None
    error: str = ""
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        """Whether the item succeeded."""
        return self.status < HTTPStatus.MULTIPLE_CHOICES


@dataclass(frozen=True)
class Job:
    """A job across all its attempts, as of when it was read.

    Attributes:
        id: The id that queueing returned.
        ref: The ref that it was queued with.
        train: The train's name.
        state: QUEUED, RUNNING, WAITING, COMPLETED, DEAD_LETTERED, CANCELLED or EXPIRED.
        queue: The name of its queue.
        key: The key that keeps it apart from other jobs of its train, or None.
        input: Its input, with secrets masked.
        result: What the train returned, once the job is COMPLETED.
        error: The latest failure, or None if it has had none or is COMPLETED.
        superseded_by: The id of the job for which `debounce` dropped its retry, or None.
        attempts: How many runs have started.
        progress: `done` and `total`, if its latest run reported them.
        waiting: `reason`, `message` and `until`, while it is QUEUED or WAITING.
        runs: Its runs, oldest first, as the API describes them.
        checkpoints: Its stored steps, decisions and waits, in the same way.
    """

    id: int
    ref: str
    train: str
    state: str
    queue: str
    key: str | None
    input: Any
    result: Any
    error: str | None
    superseded_by: int | None
    attempts: int
    progress: dict[str, Any] | None
    waiting: dict[str, Any] | None
    runs: list[dict[str, Any]]
    checkpoints: list[dict[str, Any]] = field(default_factory=list)

    @property
    def has_ended(self) -> bool:
        """Whether nothing more will happen to it, unless an operator acts."""
        return self.state not in {"QUEUED", "RUNNING", "WAITING"}


class ClientError(Exception):
    """A whole request failed, and the client will not send it again.

    Attributes:
        status: The HTTP status, or None if there was no response.
        retry_after: The seconds that the server asked to wait, or None.
        results: The results received before the failure, by ref.
    """

    def __init__(
        self, message: str, status: int | None = None, retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
        self.results: dict[str, Result] = {}


class _TryAgain(Exception):
    def __init__(
        self, error: ClientError, *, may_have_applied: bool, after: float | None = None
    ) -> None:
        self.error, self.may_have_applied, self.after = error, may_have_applied, after


class Client:
    """Queues jobs, reads them and writes manifests through a Trax server's API.

        client = Client("https://trax.example.com", key)
        results = client.queue([{"ref": "invoice-7", "train": "send_invoice", "input": {"id": 7}}])
        failed = {ref: result.error for ref, result in results.items() if not result.ok}

    Each write takes any number of items, as mappings with a `ref`, and splits them into requests
    that fit the server's limits. It retries with backoff where that is safe, and returns a `Result`
    for each ref, in the order given. A failed item raises nothing, so check each result. With
    `atomic=True` either all the items are stored or none is, and they must fit in one request: 500
    items and 1 MiB.

    Each write raises `ClientError` if a whole request fails for good. Before it sends anything, it
    raises `ValueError` for a missing ref, two different items with one ref, or an atomic batch that
    is too large, and `TypeError` for a value of a type that JSON cannot hold. Dates, datetimes,
    decimals and UUIDs are sent as text.

    Args:
        url: The server's address, with any prefix but without `/v1`.
        key: An API key.
        attempts: How many times to try each request.
        timeout: The seconds to wait for the server.
        max_wait: The longest `Retry-After` to wait for, in seconds. A longer one raises
            `ClientError` at once.

    Raises:
        ValueError: The URL does not start with http:// or https://.
    """

    def __init__(
        self, url: str, key: str, *, attempts: int = 6, timeout: float = 60, max_wait: float = 300
    ) -> None:
        self._url = urlsplit(url)
        if self._url.scheme not in {"http", "https"}:
            raise ValueError("The URL must start with http:// or https://.")
        self._headers = {
            "Authorization": f"Bearer {key.strip()}",
            "Content-Type": "application/json",
        }
        self._attempts, self._timeout = max(1, attempts), timeout
        self._max_wait = max_wait
        self._max_items = MAX_ITEMS

    def queue(self, items: Items, *, atomic: bool = False) -> dict[str, Result]:
        """Queue a job for each item, and return the results by ref.

        An item has `ref` and `train`, and may have `input`, `priority`, `queue`, `expires`,
        `timeout`, and `run_at` or `delay`. Sending it again queues nothing more. `jobs` tells how
        they fare. See `Client` for `atomic` and the exceptions.
        """
        return self._write(_Route("POST", "queue/batch", atomic, is_idempotent=True), items)

    def jobs(
        self, ids: Iterable[int] | None = None, *, refs: Iterable[str] | None = None
    ) -> dict[Any, Job]:
        """Read any number of jobs, by the ids that `queue` returned or by their refs.

            job = client.jobs(refs=["invoice-7"])["invoice-7"]

        Returns the jobs by the ids or refs given, in that order, without those that do not exist.

        Raises:
            TypeError: Both `ids` and `refs` were given, or neither, or text in place of a list.
            ClientError: A request failed for good.
        """
        by, given = ("ids", ids) if refs is None else ("refs", refs)
        if given is None or isinstance(given, str) or not (ids is None or refs is None):
            raise TypeError("Give either a list of ids or a list of refs.")
        wanted: list[Any] = list(dict.fromkeys(given))
        found: dict[Any, Job] = {}
        for start in range(0, len(wanted), _JOBS_PER_REQUEST):
            found |= self._read_jobs(by, wanted[start : start + _JOBS_PER_REQUEST])
        return found

    def signal(
        self, job: int | str, name: str, payload: Any = None, *, ref: str | None = None
    ) -> bool:
        """Send a job a signal, for `run.wait_for`. Returns False if it was a repeat.

            client.signal("order-7", "approval", {"by": "ada"})

        Args:
            job: The id that `queue` returned, or as text, the job's ref.
            name: The name of the wait.
            payload: What the wait returns.
            ref: Your own name for this signal. One is made up without it, so that a retry is safe.

        Raises:
            ClientError: The request failed for good, as when the job has ended.
        """
        route = _Route("POST", "jobs/signal", atomic=False, is_idempotent=True)
        signal = {"name": name, "payload": payload, "ref": uuid4().hex if ref is None else ref}
        signal["job_ref" if isinstance(job, str) else "id"] = job
        request = json.dumps(signal, allow_nan=False, default=_plain).encode()
        failures = 0
        while True:
            try:
                status, headers, body = self._request(route, request)
                if isinstance(sent := body.get("sent"), bool):
                    return sent or ref is None  # a made-up ref repeats only this very call
                raise _failure(status, headers, body)
            except _TryAgain as again:
                self._wait_or_give_up(route, again, failures)
                failures += 1

    def create_manifests(self, items: Items, *, atomic: bool = False) -> dict[str, Result]:
        """Create a manifest for each item, and return the results by ref.

        An item has `ref` and `train`, and may have other fields, such as `input` and `cron`.
        Sending it again creates nothing more. See `Client` for `atomic` and the exceptions.
        """
        return self._write(_Route("POST", "manifests/batch", atomic, is_idempotent=True), items)

    def update_manifests(self, items: Items, *, atomic: bool = False) -> dict[str, Result]:
        """Update a manifest for each item, and return the results by ref.

        An item has `ref`, the `version` that you read, and the fields to change. An outdated
        version gets the status 412. A request that may have been applied is not sent again: it
        raises `ClientError`. See `Client` for `atomic` and the other exceptions.
        """
        return self._write(_Route("PATCH", "manifests/batch", atomic, is_idempotent=False), items)

    def delete_manifests(self, items: Items, *, atomic: bool = False) -> dict[str, Result]:
        """Delete a manifest for each item, and return the results by ref.

        An item has `ref` and the `version` that you read. A request that may have been applied is
        not sent again: it raises `ClientError`. See `Client` for `atomic` and the other exceptions.
        """
        return self._write(
            _Route("POST", "manifests/batch-delete", atomic, is_idempotent=False), items
        )

    def _read_jobs(self, by: str, wanted: list[Any]) -> dict[Any, Job]:
        route = _Route("POST", "jobs/lookup", atomic=False, is_idempotent=True)
        failures = 0
        while True:
            try:
                status, headers, body = self._request(route, json.dumps({by: wanted}).encode())
                if (jobs := _jobs(body, wanted)) is not None:
                    return jobs
                if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE and (half := len(wanted) // 2):
                    return self._read_jobs(by, wanted[:half]) | self._read_jobs(by, wanted[half:])
                raise _failure(status, headers, body)
            except _TryAgain as again:
                self._wait_or_give_up(route, again, failures)
                failures += 1

    def _write(self, route: "_Route", items: Items) -> dict[str, Result]:
        encoded = _encode(items)
        if route.atomic and (len(encoded) > MAX_ITEMS or len(_body(encoded)) > MAX_BYTES):
            raise ValueError(
                f"An atomic batch cannot be split. It must fit in {MAX_ITEMS} items and 1 MiB."
            )
        too_large = Result(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE, error="The item is larger than 1 MiB."
        )
        results = {
            ref: too_large for ref, item in encoded.items() if len(_ENVELOPE % item) > MAX_BYTES
        }
        try:
            for chunk in _chunks(
                {ref: item for ref, item in encoded.items() if ref not in results}
            ):
                self._deliver(route, chunk, results)
        except ClientError as error:
            error.results = results
            raise
        return {ref: results[ref] for ref in encoded}

    def _deliver(self, route: "_Route", chunk: Encoded, results: dict[str, Result]) -> None:
        """Send a chunk until each item has a final result, or the attempts are used up."""
        failures = 0
        while chunk:
            part = chunk if route.atomic else dict(list(chunk.items())[: self._max_items])
            try:
                answered = self._send(route, part)
            except _TryAgain as again:
                self._wait_or_give_up(route, again, failures)
                failures += 1
                continue
            results |= answered
            resend = _worth_resending(answered, route) if failures + 1 < self._attempts else set()
            chunk = {ref: item for ref, item in chunk.items() if ref not in part or ref in resend}
            sleep(_backoff(failures) if resend else 0)
            failures = failures + 1 if resend else 0

    def _wait_or_give_up(self, route: "_Route", again: _TryAgain, earlier_failures: int) -> None:
        # Repeating an update or delete that succeeded would get 412 or 404, as if it had failed.
        is_unsafe = again.may_have_applied and not route.is_idempotent
        is_last = earlier_failures + 1 == self._attempts
        if is_unsafe or is_last or (again.after or 0) > self._max_wait:
            raise again.error from again.__cause__
        sleep(_backoff(earlier_failures) if again.after is None else again.after)

    def _send(self, route: "_Route", items: Encoded) -> dict[str, Result]:
        status, headers, body = self._request(route, _body(items))
        if results := _results(body, items):
            return results
        failure = _failure(status, headers, body)
        if isinstance(failure, _TryAgain) and status == HTTPStatus.TOO_MANY_REQUESTS:
            quota = _whole_number(headers.get("X-Items-Per-Minute", "")) or MAX_ITEMS
            # The batch is larger than the whole quota, so waiting would not help.
            if quota < len(items):
                if route.atomic:
                    raise failure.error
                self._max_items, failure.after = quota, 0
        raise failure

    def _request(self, route: "_Route", body: bytes) -> tuple[int, Message, dict[str, Any]]:
        """Send one request. `http.client` follows no redirects, which could leak the key."""
        kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        connection = kind(self._url.netloc, timeout=self._timeout)
        path = (
            f"{self._url.path.rstrip('/')}/v1/{route.path}{'?mode=atomic' if route.atomic else ''}"
        )
        connected = False
        try:
            connection.connect()
            connected = True
            connection.request(route.method, path, body, self._headers)
            response = connection.getresponse()
            return response.status, response.headers, _json_object(response)
        except (OSError, HTTPException) as error:
            lost = ClientError(
                f"{'The answer was lost' if connected else 'Could not connect'}: {error}"
            )
            raise _TryAgain(lost, may_have_applied=connected) from error
        finally:
            connection.close()


@dataclass(frozen=True)
class _Route:
    method: str
    path: str
    atomic: bool
    is_idempotent: bool


def _failure(status: int, headers: Message, body: dict[str, Any]) -> ClientError | _TryAgain:
    """What to raise for an answer that does not hold what was asked for."""
    after = _retry_after(headers)
    message = f"HTTP {status}: {body.get('title', 'the answer is not from Trax.')}"
    if after is not None:
        message += f" Retry-After is {after:,.0f} seconds."
    error = ClientError(message, status, after)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return _TryAgain(error, may_have_applied=False, after=after)
    # An unreadable 2xx response was probably cut off, so treat it as no response.
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status < HTTPStatus.MULTIPLE_CHOICES:
        return _TryAgain(error, may_have_applied=True, after=after)
    return error


def _backoff(earlier_failures: int) -> float:
    return min(0.25 * 2.0**earlier_failures, _LONGEST_BACKOFF) * random.uniform(0.5, 1)


def _encode(items: Items) -> Encoded:
    encoded: Encoded = {}
    for index, item in enumerate(items):
        if not (isinstance(item, Mapping) and isinstance(ref := item.get("ref"), str)):
            raise ValueError(f"Item {index} must be a mapping, and needs a ref, as text.")
        text = json.dumps(
            dict(item), separators=(",", ":"), allow_nan=False, default=_plain
        ).encode()
        if encoded.setdefault(ref, text) != text:
            raise ValueError(f"Two different items have the ref {ref!r}.")
    return encoded


def _plain(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}.")


def _body(items: Encoded) -> bytes:
    return _ENVELOPE % b",".join(items.values())


def _chunks(items: Encoded) -> Iterator[Encoded]:
    chunk: Encoded = {}
    size = len(_ENVELOPE)
    for ref, item in items.items():
        if chunk and (len(chunk) == MAX_ITEMS or size + len(item) > MAX_BYTES):
            yield chunk
            chunk, size = {}, len(_ENVELOPE)
        chunk[ref] = item
        size += len(item) + 1
    yield chunk


def _json_object(response: HTTPResponse) -> dict[str, Any]:
    """Return the body if it is a JSON object, or else {}. A gateway may send anything."""
    try:
        body = json.loads(response.read(_LARGEST_ANSWER))
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}


def _results(body: dict[str, Any], items: Encoded) -> dict[str, Result] | None:
    """Return the results by ref, or None unless the body has a well-formed one for each item."""
    try:
        return {ref: _result(answer) for ref, answer in zip(items, body["results"], strict=True)}
    except (KeyError, TypeError, ValueError):
        return None


def _jobs(body: dict[str, Any], wanted: list[Any]) -> dict[Any, Job] | None:
    """Return the jobs that were found, or None unless the body accounts for each one wanted."""
    try:
        found = [each for each in wanted if each not in body["missing"]]
        # By position, since an id that was folded into another job finds a job with another id.
        return {
            each: Job(**{it.name: job[it.name] for it in fields(Job) if it.name in job})
            for each, job in zip(found, body["data"], strict=True)
        }
    except (KeyError, TypeError, ValueError):
        return None


def _result(answer: dict[str, Any]) -> Result:
    if not isinstance(answer["status"], int):
        raise TypeError("A status is a number.")
    error = answer["error"] or {"title": "", "fields": {}}
    return Result(
        answer["status"], answer["id"], answer["version"], error["title"], error["fields"]
    )


def _retry_after(headers: Message) -> float | None:
    """Return Retry-After in seconds. A date is compared with the server's clock, not ours."""
    value = headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    until, now = _moment(value), _moment(headers.get("Date", "")) or datetime.now(UTC)
    return (until - now).total_seconds() if until and until > now else None


def _moment(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _whole_number(text: str) -> int:
    with suppress(ValueError):
        return max(0, int(text))
    return 0


def _worth_resending(answered: dict[str, Result], route: _Route) -> set[str]:
    """Return the refs to send again: those that got 500, and those that they held back."""
    failed = {ref: result.status for ref, result in answered.items() if not result.ok}
    retryable = {ref for ref, status in failed.items() if status in {500, 424}}
    if 500 not in failed.values() or (route.atomic and len(retryable) < len(failed)):
        return set()
    return retryable
