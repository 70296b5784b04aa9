"""What must hold once the faults have stopped. Each query counts the breaches."""

LIMIT, RATE = 3, 20
KEYS = 3  # as in witness.sql

SIGNING_TRAINS = """(
    'soak.flaky', 'soak.limited', 'soak.healthy', 'soak.healthy_slow', 'soak.healthy_in_a_child',
    'soak.healthy_keyed')"""
# What a run stored while the standby was held back is lost, and the run does not store it again.
RAN_THROUGH_LOST_COMMITS = "(SELECT subject::bigint FROM witness WHERE what = 'ran through')"

# A flow rightly waits for ever if an operation cancelled the job that was to signal it.
NEVER_SIGNALLED = """(
    SELECT wait.id FROM trax_checkpoint wait WHERE kind = 'SIGNAL'
        AND NOT EXISTS (SELECT FROM trax_signal WHERE job_id = wait.job_id)
        AND job_id IN (
            SELECT (job.input::json ->> 0)::bigint
            FROM trax_job job JOIN trax_run run ON job.id = run.job_id
            WHERE job.train_name = 'soak.healthy_approval' AND state = 'CANCELLED'))"""
COMPLETED_FLOWS = """
    trax_job job JOIN trax_run run ON job.id = run.job_id
    WHERE run.train_name = 'soak.healthy_flow' AND state = 'COMPLETED'"""
COMPLETED_TASKS = """
    trax_job job JOIN trax_run run ON job.id = run.job_id
    WHERE starts_with(run.train_name, 'soak.celery') AND state = 'COMPLETED'"""

UNSETTLED = f"""
    SELECT (SELECT count(*) FROM trax_waiting_entry
            WHERE withdrawn_at IS NULL AND coalesce(wait_id, 0) NOT IN {NEVER_SIGNALLED})
        + (SELECT count(*) FROM trax_ended_job)
        + (SELECT count(*) FROM trax_run WHERE ended_at IS NULL)
        + (SELECT count(*) FROM trax_bulk_operation WHERE status IN ('RUNNING', 'PAUSED'))
        + (SELECT count(*) FROM trax_manifest WHERE next_run_at < now())"""

BREACHES = {
    "something is stuck": UNSETTLED,
    "an accepted job has no outcome": f"""
        SELECT count(*) FROM unnest(%(accepted)s::text[]) ref
        LEFT JOIN trax_job job ON job.external_id = ref
        LEFT JOIN (
            SELECT DISTINCT ON (job_id) job_id, status, run_id, run_state FROM trax_queue_entry
            ORDER BY job_id, id DESC
        ) last ON last.job_id = job.id
        LEFT JOIN trax_dead_letter letter ON letter.run_id = last.run_id
        WHERE (last.status = 'CANCELLED' OR last.run_state IN ('COMPLETED', 'CANCELLED')
            OR letter.status <> 'RETRIED') IS NOT TRUE
            AND NOT EXISTS (
                SELECT FROM trax_waiting_entry
                WHERE job_id = job.id AND withdrawn_at IS NULL AND wait_id IN {NEVER_SIGNALLED})""",
    "a job has no attempt": """
        SELECT count(*) FROM trax_job job
        WHERE NOT EXISTS (SELECT FROM trax_run WHERE job_id = job.id)
            AND NOT EXISTS (SELECT FROM trax_waiting_entry WHERE job_id = job.id)""",
    "an entry was started twice, or started and left in the queue": """
        SELECT count(*) - count(DISTINCT id) FROM trax_queue_entry""",
    "a healthy job was dead-lettered": """
        SELECT count(*) FROM trax_dead_letter WHERE starts_with(train_name, 'soak.healthy')""",
    # Three of these trains query the database themselves, and so can also fail with it. Any other
    # `InternalError`, such as a statement in an aborted transaction, would be Trax's own.
    "a healthy job failed, and not with its host": """
        SELECT count(*) FROM trax_run WHERE starts_with(train_name, 'soak.healthy')
            AND state = 'FAILED' AND failure_exception NOT IN ('HostLost', 'Interrupted')
            AND NOT (train_name ~ '_(flow|approval|canvas)$'
                AND (failure_exception IN ('OperationalError', 'InterfaceError')
                    OR failure_exception = 'InternalError'
                        AND failure_reason ~ 'read-only transaction|idle-in-transaction'))""",
    "a completed run lost its step or its log": f"""
        SELECT count(*) FROM trax_run run
        WHERE train_name IN ('soak.healthy', 'soak.healthy_postponed') AND state = 'COMPLETED'
            AND id NOT IN {RAN_THROUGH_LOST_COMMITS}
            AND NOT (EXISTS (SELECT FROM trax_step WHERE run_id = run.id AND state = 'COMPLETED')
                AND EXISTS (SELECT FROM trax_log_line WHERE run_id = run.id))""",
    "a failed run was followed twice": """
        SELECT count(replay_of) - count(DISTINCT replay_of) FROM trax_queue_entry""",
    "an ended run changed": "SELECT count(*) FROM witness WHERE what = 'rewritten'",
    "a job was changed after it had left the queue": """
        SELECT count(*) FROM witness WHERE what = 'changed late'""",
    "a dead letter was resolved twice": """
        SELECT count(*) - count(DISTINCT subject) FROM witness WHERE what = 'resolved'""",
    "operations changed other rows than they counted": """
        SELECT abs((SELECT count(*) FROM witness WHERE what IN ('resolved', 'toggled'))
            - coalesce(sum(changed), 0)) FROM trax_bulk_operation
        WHERE kind IN ('REQUEUE', 'ACKNOWLEDGE', 'ENABLE', 'DISABLE')""",
    "an operation did not finish with an outcome for each id": """
        SELECT count(*) FROM trax_bulk_operation operation
        WHERE status NOT IN ('DRAFT', 'PLANNED') AND (status <> 'FINISHED' OR done + (
            SELECT count(*) FROM trax_bulk_failure WHERE operation_id = operation.id) <> total)""",
    "a slot fired twice": """
        SELECT count(*) - count(DISTINCT subject) FROM witness WHERE what = 'slot'""",
    "an operation queued one manifest twice": """
        SELECT count(*) - count(DISTINCT subject) FROM witness WHERE what = 'triggered'""",
    "edits changed other rows than they counted": """
        SELECT abs((SELECT count(*) FROM witness WHERE what = 'edited') - coalesce(sum(changed), 0))
        FROM trax_bulk_operation WHERE kind IN ('EDIT', 'UNDO:EDIT')""",
    "two jobs of one key overlapped": """
        SELECT count(*) FROM witness WHERE what = 'key' AND amount > 1""",
    "a rate was exceeded": f"""
        SELECT count(*) FROM (
            SELECT lead(started_at, {RATE + 1}) OVER (ORDER BY started_at) - started_at span
            FROM trax_run WHERE train_name = 'soak.healthy_rated'
        ) starts WHERE span < '1 second'""",
    "the newest debounced input was lost": """
        SELECT count(*) FROM (
            SELECT max(input::int) newest FROM trax_queue_entry
            WHERE train_name = 'soak.healthy_debounced' AND status = 'DISPATCHED'
        ) ran WHERE coalesce(newest, -1) < %(debounced)s""",
    "a run was given another input than it shows": """
        SELECT count(*) FROM trax_run run JOIN trax_job job ON job.id = job_id
        WHERE run.train_name = 'soak.healthy_debounced' AND state = 'COMPLETED'
            AND output <> coalesce(run.input, job.input)""",
    "a completed run does not have just its own log": f"""
        SELECT count(*) FROM trax_run run JOIN trax_job job ON job.id = job_id
        WHERE state = 'COMPLETED' AND run.train_name IN {SIGNING_TRAINS}
            AND run.id NOT IN {RAN_THROUGH_LOST_COMMITS}
            AND ARRAY['Run ' || run.id || ' of ' || idempotency_key || ' is at work.'] <> ARRAY(
                SELECT message FROM trax_log_line WHERE run_id = run.id AND logger = 'soak')""",
    "a run has another job's result or failure": f"""
        SELECT count(*) FROM trax_run run JOIN trax_job job ON job.id = job_id
        WHERE CASE
            WHEN failure_exception = 'TimeoutError'
                THEN failure_reason <> 'No luck for ' || idempotency_key
            WHEN state <> 'COMPLETED' THEN false
            WHEN run.train_name IN {SIGNING_TRAINS} THEN output <> '"' || idempotency_key || '"'
            ELSE starts_with(output, '"')
        END""",
    "a run has another job's log line or decision": """
        SELECT count(*) FROM trax_run run JOIN trax_job job ON job.id = job_id JOIN (
            SELECT run_id, result FROM trax_checkpoint WHERE kind = 'DECISION' UNION ALL
            SELECT run_id, message FROM trax_log_line
            WHERE logger = 'soak' AND strpos(message, 'at work') > 0
        ) written(run_id, text) ON run_id = run.id WHERE strpos(text, idempotency_key) = 0""",
    "an atomic step's write and its checkpoint do not come together": """
        SELECT count(*) FROM (SELECT subject, amount FROM witness WHERE what = 'receipt') receipt
        FULL JOIN (
            SELECT idempotency_key::text, run_id FROM trax_checkpoint
            JOIN trax_job job ON job.id = job_id WHERE name = 'record'
        ) step ON subject = idempotency_key AND amount = run_id
        WHERE subject IS NULL OR run_id IS NULL""",
    "a completed flow does not have just one atomic write": f"""
        SELECT count(*) FROM {COMPLETED_FLOWS} AND 1 <> (
            SELECT count(*) FROM witness WHERE what = 'receipt' AND subject = idempotency_key::text
        )""",
    "a stored step or wait was done again": """
        SELECT count(*) - count(DISTINCT (job_id, name)) FROM trax_checkpoint
        WHERE kind <> 'DECISION'""",
    "a child was queued twice": """
        SELECT count(*) - count(DISTINCT input) FROM trax_job
        WHERE train_name = 'soak.healthy_label'""",
    "a gather does not have its children": """
        SELECT count(*) FROM trax_checkpoint gather WHERE kind = 'CHILDREN'
            AND children <> (SELECT count(*) FROM trax_child WHERE gather_id = gather.id)""",
    "a chain's next task or a chord's body was queued twice": """
        SELECT count(*) - count(DISTINCT input) FROM trax_job
        WHERE train_name IN ('soak.celery.second', 'soak.celery.body')""",
    "a chord's body was given other results than its members'": """
        SELECT count(*) FROM trax_run
        WHERE train_name = 'soak.celery.body' AND failure_exception = 'AssertionError'""",
    "a chord's members completed, and its body was not queued": f"""
        SELECT count(*) FROM (
            SELECT nullif(output, '')::json ->> 0 AS publisher FROM {COMPLETED_TASKS}
                AND (run.train_name = 'soak.celery.second' OR output ~ '1]$')
            GROUP BY 1 HAVING count(*) = 2
        ) whole WHERE publisher NOT IN (
            SELECT input::json ->> 'key' FROM trax_job WHERE train_name = 'soak.celery.body'
            UNION ALL SELECT substr(value, 2)::json ->> 0  -- an operation cancelled its join
            FROM trax_celery_chord_part JOIN trax_job job ON job.input = '"' || chord_id || '"'
            JOIN trax_run run ON job.id = run.job_id
            WHERE status = 'SUCCESS' AND state = 'CANCELLED')""",
    "a completed Celery task does not have its own stored result": f"""
        SELECT count(*) FROM {COMPLETED_TASKS} AND NOT EXISTS (
            SELECT FROM trax_celery_result result
            WHERE result.key = 'task:' || job.external_id AND status = 'SUCCESS'
                AND substr(value, 2)::jsonb -> 'result'
                    = coalesce(nullif(output, ''), 'null')::jsonb)""",
    "a limit was exceeded": f"""
        SELECT count(*) FROM witness WHERE what = 'active' AND amount > {LIMIT}""",
}

# So that a quiet run cannot pass for a sound one.
ACTIVITY = {
    "runs": "SELECT count(*) FROM trax_run",
    "starts lost": "SELECT coalesce(sum(amount), 0) FROM witness WHERE what = 'starts lost'",
    "crashes": "SELECT count(*) FROM trax_run WHERE failure_exception = 'Crashed'",
    "kills": "SELECT count(*) FROM trax_run WHERE failure_exception = 'TimedOut'",
    "postponements": "SELECT count(*) FROM trax_run WHERE state = 'POSTPONED'",
    "flows": f"SELECT count(*) FROM {COMPLETED_FLOWS}",
    "chords": f"SELECT count(*) FROM {COMPLETED_TASKS} AND run.train_name = 'soak.celery.body'",
    "edits": "SELECT count(*) FROM witness WHERE what = 'edited'",
    "undos": "SELECT coalesce(sum(changed), 0) FROM trax_bulk_operation WHERE source = 'UNDO'",
    "imported": "SELECT coalesce(sum(changed), 0) FROM trax_bulk_operation WHERE source = 'IMPORT'",
    "pages": "SELECT count(*) FROM trax_run WHERE train_name = 'soak.healthy_page'",
    "slots": "SELECT count(*) FROM witness WHERE what = 'slot'",
    "operations": "SELECT count(*) FROM trax_bulk_operation WHERE status = 'FINISHED'",
    "ids changed": "SELECT coalesce(sum(changed), 0) FROM trax_bulk_operation",
}
