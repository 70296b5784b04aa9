"""Reads a whole database through Trax's public interfaces.

0.2.0's answers are stored beside its dumps, and the tests put the same questions to the current
code. So a change here needs new dumps. Nothing is asked that depends on the time of day.
"""

from django_tasks import default_task_backend

from trax.trains import get_job

ENTRY = """id externalId trainName status priority queue subjectKey postponements createdAt
    scheduledAt dispatchedAt manifestId metadataId deadLetterId replayDecisionsOf"""
RUN = """id externalId name trainState startTime endTime manifestId parentId hostName queue
    subjectKey progress { done total } cancellationRequested currentlyRunningJunction failureClass
    failureJunction failureReason failureException input output childCount replayDecisionsOf
    workQueueEntryId deadLetterId"""
DEAD_LETTER = """id manifestName manifestId manifestExternalId executionId status deadLetteredAt
    reason retryCountAtDeadLetter resolvedAt resolutionNote retryMetadataId"""
MANIFEST = """id externalId name isEnabled scheduleType cronExpression intervalSeconds maxRetries
    timeoutSeconds priority lastSuccessfulRun manifestGroupName dependsOnManifestId version
    replayDecisionsOnRetry scheduledAt timezone holdOnDeadLetter properties"""
OPERATION = """id kind status actor follows note perSecond askAfresh canary set unset rename
    setPriority setRunAt startedAt finishedAt total done changed failed failures { id key reason }
    canaryResult { verdict } jobs { waiting running completed failed retrying cancelled }"""
TRAIN = """fullName isPaused maxActiveJobs maxActiveJobsInCode maxActiveJobsIsOverridden rate
    rateInCode rateIsOverridden queue"""
GROUP = "id name maxActiveJobs priority isEnabled"
STEP = "position name state startedAt endedAt"
LOG_LINE = "number loggedAt level logger message"
DECISION = "questionKey occurrence answer replayed decidedAt"


def ask_everything(api):
    return {name: ask(api) for name, ask in QUESTIONS.items()}


def listed(api, field, fields="id", under=None):
    """Every row of a GraphQL list, oldest first."""
    rows, after = [], None
    while after or not rows:
        page = f"{field}(take: 100, afterId: $after) {{ items {{ {fields} }} nextCursor }}"
        answer = api.query(f"{under} {{ {page} }}" if under else page, after=("Long", after))
        rows, after = rows + answer["items"], answer["nextCursor"]
        if not answer["items"]:
            break
    return rows[::-1]


def entries(api, fields=ENTRY):
    return listed(api, "workQueues", fields, under="workQueue")


def dead_letters(api):
    return listed(api, "deadLetters", DEAD_LETTER, under="deadLetters")


def runs(api):
    def run(pk):
        document = f"""{{ operations {{
            executionDetail(id: {pk}) {{ {RUN} }}
            steps: junctionRuns(metadataId: {pk}) {{ {STEP} }}
            log: executionLog(executionId: {pk}) {{ {LOG_LINE} }}
            decisions(metadataId: {pk}) {{ items {{ {DECISION} }} }}
        }} }}"""
        answer = api.post(document)
        assert "errors" not in answer, answer
        parts = answer["data"]["operations"]
        return parts.pop("executionDetail") | parts | {"decisions": parts["decisions"]["items"]}

    return [run(row["id"]) for row in listed(api, "executions")]


def jobs(api):
    """By the id and the ref of every entry, since those of any attempt find the job."""
    found = {}
    for entry in entries(api, "id externalId"):
        for way, value in (("id", entry["id"]), ("ref", entry["externalId"])):
            job = get_job(**{way: value})
            if job.id not in found:
                found[job.id] = describe_job(job) | {"found_by": []}
            found[job.id]["found_by"].append(value)
    return list(found.values())


def describe_job(job):
    names = [
        "id",
        "ref",
        "train",
        "queue",
        "key",
        "input",
        "state",
        "result",
        "error",
        "attempts",
        "superseded_by",
    ]
    progress = job.progress and [job.progress.done, job.progress.total]
    runs = [run.id for run in job.runs]
    return {name: getattr(job, name) for name in names} | {"progress": progress, "runs": runs}


def tasks(api):
    rows = entries(api, "id trainName")
    refs = [get_job(row["id"]).ref for row in rows if row["trainName"].startswith("tests.")]
    return [describe_task(default_task_backend.get_result(ref)) for ref in dict.fromkeys(refs)]


def describe_task(result):
    times = "enqueued_at", "started_at", "last_attempted_at", "finished_at"
    return {
        "id": result.id,
        "task": result.task.name,
        "queue": result.task.queue_name,
        "priority": result.task.priority,
        "status": result.status,
        "args": result.args,
        "kwargs": result.kwargs,
        "attempts": result.attempts,
        "errors": [error.exception_class_path for error in result.errors],
        "return_value": result.return_value if result.status == "SUCCESSFUL" else None,
    } | {name: (time := getattr(result, name)) and time.isoformat() for name in times}


def manifests(api):
    rows = [
        api.query(f"manifestDetail(id: {row['id']}) {{ {MANIFEST} }}")
        for row in listed(api, "manifests")
    ]
    return [row for row in rows if not row["name"].startswith("trax.")]


def trains(api):
    rows = api.query(f"trains {{ {TRAIN} }}")
    return [row for row in rows if "upgrade." in row["fullName"]]


QUESTIONS = {
    "jobs": jobs,
    "entries": entries,
    "runs": runs,
    "dead_letters": dead_letters,
    "tasks": tasks,
    "manifests": manifests,
    "groups": lambda api: listed(api, "groups", GROUP, under="manifestGroups"),
    "trains": trains,
    "operations": lambda api: api.query(f"bulkOperations {{ {OPERATION} }}"),
}
