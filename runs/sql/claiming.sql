-- Turning entries into runs. `runs.claims` has decided how many to take from each lane. These only
-- check that the facts behind that decision still hold, and take fewer, or none, if they do not.
-- They skip every row that is locked, so they never wait and cannot deadlock.


-- name: run_columns
job_id, entry_id, external_id, train_name, manifest_id, parent_id, key, created_at, run_at,
retries_used, postponements, by_operator, ask_afresh, is_canary, replay_of, operation_id, expires_at,
host_id, host_name, state, started_at, cancel_requested, output, failure_class, failure_exception,
failure_junction, failure_reason, stack_trace


-- name: run_values
entry.job_id, nullif(entry.id, entry.job_id), entry.external_id, entry.train_name,
entry.manifest_id, job.parent_id, CASE WHEN %(has_key)s THEN nullif(entry.key, '') END,
entry.created_at, entry.run_at, entry.retries_used, entry.postponements, entry.by_operator,
entry.ask_afresh, entry.is_canary, entry.replay_of, entry.operation_id, entry.expires_at,
%(host_id)s, %(host_name)s, %(state)s, %(now)s, false, '', 'UNCLASSIFIED', '', '', '', ''


-- name: started_run
-- What follows the run's id in a `StartedRun`.
entry.job_id, entry.id, entry.train_name, job.timeout_seconds, job.idempotency_key,
entry.retries_used, entry.postponements, job.max_retries, entry.replay_of,
CAST(entry.operation_id AS text), entry.by_operator, job.was_lost,
CASE WHEN {input_fits} THEN job.middleware_context END,
entry.manifest_id, job.parent_id, job.key, job.external_id,
CAST(job.created_at AS text), CAST(coalesce(entry.run_at, job.run_at) AS text),
CAST(entry.expires_at AS text),
CASE WHEN {input_fits} THEN job.input END, CASE WHEN {input_fits} THEN job.secrets END,
CASE WHEN {input_fits} THEN job.fields_set END


-- name: input_fits (postgresql)
-- A larger input is left out, and read by itself, so that no answer is huge.
octet_length(job.input) + octet_length(job.secrets) + octet_length(job.fields_set)
    + octet_length(job.middleware_context) <= %(largest_input)s


-- name: input_fits (sqlite)
true


-- name: start_picked (postgresql)
-- Whoever changes a waiting job also writes its entry. If that commits between this statement's
-- snapshot and its lock, the locked version is not in the snapshot, and the DELETE does not find it.
-- So a job is never started with its entry as it is now and its input as it was before.
taken AS (
    DELETE FROM trax_waiting_entry WHERE ctid = ANY(ARRAY(SELECT ctid FROM picked)) RETURNING *
), loaded AS (
    SELECT nextval((SELECT pg_get_serial_sequence('trax_run', 'id')::regclass)) run_id, *
    FROM (SELECT * FROM taken ORDER BY run_at, id) entry, LATERAL (
        SELECT {of_its_job}, key job_key, external_id job_ref, input job_input, created_at queued_at
        FROM trax_job WHERE id = entry.job_id OFFSET 0
    ) job
), started AS (
    INSERT INTO trax_run (id, {run_columns}) SELECT run_id, {run_values} FROM {loaded_rows}
)
SELECT run_id, {started_run} FROM {loaded_rows}


-- name: loaded_rows (postgresql)
loaded entry, LATERAL (
    SELECT {of_its_job}, job_key AS key, job_ref external_id, job_input AS input,
        queued_at created_at, run_at
) job


-- name: of_its_job (postgresql)
parent_id, timeout_seconds, idempotency_key, max_retries, was_lost, middleware_context, secrets,
fields_set


-- name: new_runs (sqlite)
FROM trax_run run CROSS JOIN trax_waiting_entry entry CROSS JOIN trax_job job
WHERE run.started_at = %(now)s AND entry.id = coalesce(run.entry_id, run.job_id)
    AND job.id = entry.job_id


-- name: start_picked (sqlite)
INSERT INTO trax_run ({run_columns}) SELECT {run_values}
FROM picked entry CROSS JOIN trax_job job WHERE job.id = entry.job_id ORDER BY entry.run_at, entry.id;
SELECT run.id, {started_run} {new_runs} ORDER BY run.id;
DELETE FROM trax_waiting_entry WHERE id IN (SELECT entry.id {new_runs})


-- name: picked_columns (postgresql)
ctid


-- name: picked_columns (sqlite)
*


-- name: then_start (postgresql)
FOR UPDATE SKIP LOCKED), {start_picked}


-- name: then_start (sqlite)
) {start_picked}


-- name: take_first
-- Start the first free entries of a lane that nothing limits. Nodes can do this side by side.
WITH picked AS (
    SELECT {picked_columns} FROM trax_waiting_entry
    WHERE {due_from_position} AND NOT EXISTS (
        SELECT 1 FROM trax_train
        WHERE name = %(train_name)s AND (is_paused OR max_active_jobs IS NOT NULL OR rate <> '')
    )
    ORDER BY run_at, id LIMIT %(size)s
{then_start}


-- name: lock_gates (postgresql)
-- Only the node that has locked a train's or a group's row starts runs under its limit, rate or
-- keys. `take_chosen` must be a later statement, so that it counts the runs of whoever held the row
-- before. It cannot simply lock the row itself and count, since its snapshot would be older than
-- its lock. So this leaves it a note, which lasts until the transaction ends.
SELECT set_config('trax.has_gates', CAST((
    SELECT count(*) = count((SELECT id FROM trax_train WHERE id = train.id FOR NO KEY UPDATE SKIP LOCKED))
    FROM trax_train train
    WHERE name = %(train_name)s AND (%(has_key)s OR max_active_jobs IS NOT NULL OR rate <> '')
) AND (
    SELECT count(*) = count((
        SELECT id FROM trax_manifest_group WHERE id = its_group.id FOR NO KEY UPDATE SKIP LOCKED
    ))
    FROM trax_manifest_group its_group WHERE id = %(group_id)s AND max_active_jobs IS NOT NULL
) AS text), true)


-- name: is_chosen (postgresql)
-- `chosen` maps each entry's id to the key that it had when it was chosen.
id = ANY(ARRAY(SELECT jsonb_object_keys(%(chosen)s::text::jsonb)::bigint))
AND coalesce(key, '') = (SELECT %(chosen)s::text::jsonb) ->> id::text
AND current_setting('trax.has_gates')::bool


-- name: is_chosen (sqlite)
id IN (SELECT CAST(chosen.key AS integer) FROM json_each(%(chosen)s) chosen)
AND coalesce(key, '') = json_extract(%(chosen)s, '$."' || id || '"')


-- name: place_in_chosen (postgresql)
strpos(%(chosen)s::text, '"' || id || '":')


-- name: place_in_chosen (sqlite)
instr(%(chosen)s, '"' || id || '":')


-- name: skip_locked (postgresql)
FOR NO KEY UPDATE SKIP LOCKED


-- name: is_first_of_its_key
-- The node may not have seen an older entry of this key. It may have committed late, behind the place
-- from which the lane is read, or be in the lane's parked twin. One that its own manifest holds may be
-- passed. The key is given as a range, or PostgreSQL might look for it along the whole lane.
(key = '' OR NOT EXISTS (
    SELECT 1 FROM (SELECT false AS is_parked UNION ALL SELECT true) twin WHERE (
        SELECT (run_at, id) < (entry.run_at, entry.id) FROM trax_waiting_entry older
        WHERE train_name = entry.train_name AND queue = entry.queue AND group_id = entry.group_id
            AND priority = entry.priority AND is_canary = entry.is_canary
            AND is_parked = twin.is_parked AND withdrawn_at IS NULL AND {has_not_expired}
            AND key >= entry.key AND key <= entry.key
            AND (manifest_id IS NULL OR by_operator
                OR (SELECT is_enabled FROM trax_manifest WHERE id = older.manifest_id))
        ORDER BY key, run_at, id LIMIT 1
    )
))


-- name: take_chosen
-- Start the first of some entries that a limit, a rate, a key or a manifest could hold, or whose
-- values take turns. Among those, a key's jobs are in order only within each value. The CASE keeps
-- the planner to the entries' ids, and off the index of their lane.
WITH picked AS (
    SELECT {picked_columns} FROM trax_waiting_entry entry
    WHERE {is_chosen} AND NOT EXISTS (
        SELECT 1 FROM trax_train train WHERE name = %(train_name)s AND (
            is_paused OR rate <> %(rate)s OR coalesce(CAST(next_start_at AS text), '') <> %(turn)s
            OR max_active_jobs IS NOT NULL AND max_active_jobs < ({active_in_train}) + %(size)s
        )
    ) AND NOT EXISTS (
        SELECT 1 FROM trax_manifest_group its_group WHERE id = %(group_id)s AND (
            NOT is_enabled
            OR max_active_jobs IS NOT NULL AND max_active_jobs < ({active_in_group}) + %(size)s
        )
    ) AND CASE WHEN {in_lane} AND run_at <= %(due_by)s THEN
        (NOT %(has_key)s OR {key_is_free} AND (%(is_fair)s OR {is_first_of_its_key}))
        AND (manifest_id IS NULL OR {manifest_is_not_running} AND (
            SELECT is_enabled OR entry.by_operator FROM trax_manifest WHERE id = entry.manifest_id
            {skip_locked}
        ))
    END
    ORDER BY {place_in_chosen} LIMIT %(size)s
{then_start}


-- name: use_turns
-- Move a rate on to its next turn, if this round has started any of its train's runs.
UPDATE trax_train SET next_start_at = %(next_turn)s
WHERE name = %(train_name)s AND EXISTS (
    SELECT 1 FROM trax_run
    WHERE started_at = %(now)s AND train_name || '' = name AND host_id = %(host_id)s
)


-- name: start_pending
-- Start runs that wait at a Celery fleet. One whose train has a rate must have been given its turn.
UPDATE trax_run
SET state = 'IN_PROGRESS', host_id = %(host_id)s, host_name = %(host_name)s, started_at = %(now)s
WHERE id {among_ids} AND state || '' = 'PENDING' AND train_name || '' {among_names} AND {has_not_expired}
    AND (%(have_turns)s OR (SELECT rate FROM trax_train WHERE name = train_name AND rate <> '') IS NULL)


-- name: started_pending
SELECT job.queue, job.priority, entry.is_canary, run_id, {started_run}
FROM (
    SELECT id run_id, coalesce(entry_id, job_id) id, job_id, train_name, retries_used, postponements,
        replay_of, operation_id, by_operator, is_canary, manifest_id, run_at, expires_at
    FROM trax_run WHERE id {among_ids} AND host_id = %(host_id)s AND started_at = %(now)s
) entry CROSS JOIN trax_job job
WHERE job.id = entry.job_id ORDER BY run_id
