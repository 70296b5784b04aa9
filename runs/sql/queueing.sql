-- Adding jobs. Sets of rows arrive as JSON, in one parameter.


-- name: next_job_id (postgresql)
-- A job has the id of its first entry, so every entry takes its id from the jobs' sequence.
nextval((SELECT pg_get_serial_sequence('trax_job', 'id')::regclass))


-- name: reserve_ids (postgresql)
-- Any process may call this, so "now" is no later than the database's, in case its clock is fast.
SELECT json_agg({next_job_id}), least(%(now)s, statement_timestamp()) FROM generate_series(1, %(how_many)s)


-- name: reserve_ids (sqlite)
-- A table has no row in sqlite_sequence until its first insert.
INSERT INTO sqlite_sequence (name, seq) SELECT 'trax_job', 0
WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'trax_job');
UPDATE sqlite_sequence SET seq = seq + %(how_many)s WHERE name = 'trax_job' RETURNING seq


-- name: job_columns
id, external_id, fingerprint, train_name, input, secrets, fields_set, priority, max_retries,
parent_id, queue, key, middleware_context, timeout_seconds, manifest_id, idempotency_key, run_at, created_at


-- name: first_entry_columns
id, job_id, train_name, queue, priority, key, manifest_id, run_at, created_at,
group_id, is_canary, by_operator, ask_afresh, operation_id, expires_at, fair_value, is_parked


-- name: insert_jobs (postgresql)
-- Add jobs, each with its first entry. A ref that exists is skipped, which needs no savepoint. If
-- another transaction is adding the same ref, this waits to see whether that one commits.
WITH given AS (
    SELECT coalesce(reserved_id, {next_job_id}) id,
        coalesce(run_at, least(queued_at, statement_timestamp())) due_at, *
    FROM json_to_recordset(jobs) AS given(
        reserved_id bigint, ref text, fingerprint text, train_name text, input text, secrets text,
        fields_set text, priority int, max_retries int, parent_id bigint, queue text, key text,
        middleware_context text, timeout_seconds int, manifest_id bigint, idempotency_key text,
        run_at timestamptz, group_id bigint, is_canary bool, by_operator bool, ask_afresh bool,
        operation_id uuid, parent_start timestamptz, expires_at timestamptz, fair_value text
    )
), job AS (
    INSERT INTO trax_job ({job_columns})
    SELECT id, ref, fingerprint, train_name, input, secrets, fields_set, priority, max_retries,
        -- After a failover, the id of a run that it lost may be another run's.
        CASE WHEN given.parent_id IS NOT NULL THEN (
            SELECT id FROM trax_run WHERE id = given.parent_id AND started_at = parent_start
        ) END,
        queue, key, middleware_context, timeout_seconds, manifest_id, idempotency_key,
        due_at, queued_at
    FROM given
    ON CONFLICT (external_id) DO NOTHING
    RETURNING external_id, id
), entry AS (
    INSERT INTO trax_waiting_entry ({first_entry_columns})
    SELECT id, id, train_name, queue, priority, key, manifest_id, due_at, queued_at,
        group_id, is_canary, by_operator, ask_afresh, operation_id, expires_at, fair_value,
        fair_value IS NOT NULL AND due_at <= queued_at
    FROM given WHERE (id IN (SELECT id FROM job)) IS TRUE
)
SELECT external_id, id FROM job


-- name: create_functions (postgresql)
-- Planning `insert_jobs` takes longer than running it. A function keeps its plan, even behind a
-- pooler, and prepares nothing on the caller's session. Every `migrate` stores it again, so a change
-- to it needs a migration, if only an empty one.
CREATE OR REPLACE FUNCTION trax_add_jobs(jobs json, queued_at timestamptz)
RETURNS TABLE (added_ref varchar, added_id bigint)
LANGUAGE plpgsql AS $$ BEGIN RETURN QUERY {insert_jobs}; END $$


-- name: add_jobs (postgresql)
SELECT * FROM trax_add_jobs(%(jobs)s, %(now)s)


-- name: add_jobs (sqlite)
INSERT INTO trax_job ({job_columns})
SELECT json_extract(value, '$.reserved_id'), json_extract(value, '$.ref'),
    json_extract(value, '$.fingerprint'), json_extract(value, '$.train_name'),
    json_extract(value, '$.input'), json_extract(value, '$.secrets'),
    json_extract(value, '$.fields_set'), json_extract(value, '$.priority'),
    json_extract(value, '$.max_retries'), json_extract(value, '$.parent_id'),
    json_extract(value, '$.queue'), json_extract(value, '$.key'), json_extract(value, '$.middleware_context'),
    json_extract(value, '$.timeout_seconds'), json_extract(value, '$.manifest_id'),
    json_extract(value, '$.idempotency_key'), coalesce(json_extract(value, '$.run_at'), %(now)s),
    %(now)s
FROM json_each(%(jobs)s) WHERE true
ON CONFLICT (external_id) DO NOTHING
RETURNING external_id, id;
INSERT INTO trax_waiting_entry ({first_entry_columns})
SELECT job.id, job.id, train_name, queue, priority, job.key, manifest_id, run_at, created_at,
    json_extract(value, '$.group_id'), json_extract(value, '$.is_canary'),
    json_extract(value, '$.by_operator'), json_extract(value, '$.ask_afresh'),
    json_extract(value, '$.operation_id'), json_extract(value, '$.expires_at'),
    json_extract(value, '$.fair_value'),
    json_extract(value, '$.fair_value') IS NOT NULL AND run_at <= created_at
FROM json_each(%(jobs)s) CROSS JOIN trax_job job
WHERE job.external_id = json_extract(value, '$.ref')
    AND job.idempotency_key = json_extract(value, '$.idempotency_key')


-- name: requeue_runs
-- Give the jobs of ended runs new entries. `entries` maps each run's id to the id for its entry.
INSERT INTO trax_waiting_entry (
    id, external_id, job_id, manifest_id, train_name, queue, priority, key, group_id, is_canary,
    by_operator, ask_afresh, operation_id, replay_of, created_at, run_at
)
SELECT given.entry_id, %(ref_prefix)s || given.entry_id, job.id, run.manifest_id, job.train_name,
    job.queue, job.priority, job.key, 0, %(is_canary)s, true, %(ask_afresh)s, %(operation_id)s,
    CASE WHEN NOT %(ask_afresh)s THEN run.id END, %(now)s, %(now)s
FROM {runs_to_requeue}


-- name: runs_to_requeue (postgresql)
-- By key, one at a time: on statistics that say the tables are empty, a join takes minutes.
(SELECT key::bigint run_id, value::bigint entry_id FROM json_each_text(%(entries)s)) given,
LATERAL (SELECT id, job_id, manifest_id FROM trax_run WHERE id = given.run_id OFFSET 0) run,
LATERAL (SELECT id, train_name, queue, priority, key FROM trax_job WHERE id = run.job_id OFFSET 0) job


-- name: runs_to_requeue (sqlite)
(SELECT CAST(key AS integer) run_id, value entry_id FROM json_each(%(entries)s)) given
CROSS JOIN trax_run run CROSS JOIN trax_job job WHERE run.id = given.run_id AND job.id = run.job_id


-- name: keep_settings
-- Before jobs are changed, give their earlier attempts a copy of what those have had so far.
UPDATE trax_run
SET (input, secrets, fields_set, priority, queue) = (
    SELECT input, secrets, fields_set, priority, queue FROM trax_job WHERE id = job_id
)
WHERE job_id {among_ids} AND input IS NULL;
UPDATE trax_waiting_entry SET input = (SELECT input FROM trax_job WHERE id = job_id)
WHERE job_id {among_ids} AND withdrawn_at IS NOT NULL AND input IS NULL


-- name: among_ids (postgresql)
= ANY(ARRAY(SELECT json_array_elements_text(%(ids)s)::bigint))


-- name: among_ids (sqlite)
IN (SELECT value FROM json_each(%(ids)s))


-- name: among_names (postgresql)
= ANY(ARRAY(SELECT json_array_elements_text(%(names)s)))


-- name: among_names (sqlite)
IN (SELECT value FROM json_each(%(names)s))


-- name: highest_entry_id
SELECT max(id) FROM (
    SELECT max(id) id FROM trax_job
    UNION ALL SELECT max(id) FROM trax_waiting_entry
    UNION ALL SELECT max(entry_id) FROM trax_run WHERE entry_id IS NOT NULL
) highest


-- name: raise_sequence (postgresql)
SELECT setval(pg_get_serial_sequence('trax_job', 'id'), greatest({next_job_id}, ({highest_entry_id})))


-- name: raise_sequence (sqlite)
UPDATE sqlite_sequence SET seq = max(seq, ({highest_entry_id})) WHERE name = 'trax_job'
