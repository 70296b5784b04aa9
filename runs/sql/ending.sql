-- Ending runs, and storing what they recorded. Sets of rows arrive as JSON, in one parameter.


-- name: end_runs (postgresql)
-- End the runs that are still in progress since the given start, but for any that are locked. One
-- that was asked to stop counts as cancelled, unless it completed. `ends` maps each run's id to the
-- values that `finish._as_end` gives.
UPDATE trax_run
SET (state, ended_at, output, output_secrets, progress_done, progress_total, failure_class,
    failure_exception, failure_junction, failure_reason, stack_trace, failure_exception_path) = (
    SELECT
        CASE WHEN cancel_requested AND it ->> 1 <> 'COMPLETED' THEN 'CANCELLED' ELSE it ->> 1 END,
        (it ->> 2)::timestamptz, it ->> 3, it ->> 4, coalesce((it -> 5 ->> 0)::bigint, progress_done),
        CASE WHEN it ->> 5 IS NULL THEN progress_total ELSE (it -> 5 ->> 1)::bigint END,
        coalesce(it -> 6 ->> 0, failure_class), coalesce(it -> 6 ->> 1, ''),
        coalesce(it -> 6 ->> 2, ''), coalesce(it -> 6 ->> 3, ''), coalesce(it -> 6 ->> 4, ''),
        it -> 6 ->> 5
    FROM (SELECT ends -> id::text OFFSET 0) own(it)
)
FROM (SELECT %(ends)s::jsonb OFFSET 0) given(ends)
WHERE id = ANY(ARRAY(
        SELECT id FROM trax_run WHERE id = ANY(ARRAY(SELECT jsonb_object_keys(ends)::bigint))
        FOR NO KEY UPDATE SKIP LOCKED
    ))
    AND state || '' = 'IN_PROGRESS' AND started_at = (ends -> id::text ->> 0)::timestamptz
RETURNING id, state


-- name: end_runs (sqlite)
UPDATE trax_run
SET state = CASE
        WHEN cancel_requested AND json_extract(it, '$[1]') <> 'COMPLETED' THEN 'CANCELLED'
        ELSE json_extract(it, '$[1]')
    END,
    ended_at = json_extract(it, '$[2]'),
    output = json_extract(it, '$[3]'),
    output_secrets = json_extract(it, '$[4]'),
    progress_done = coalesce(json_extract(it, '$[5][0]'), progress_done),
    progress_total = iif(json_extract(it, '$[5]') IS NULL, progress_total, json_extract(it, '$[5][1]')),
    failure_class = coalesce(json_extract(it, '$[6][0]'), failure_class),
    failure_exception = coalesce(json_extract(it, '$[6][1]'), ''),
    failure_junction = coalesce(json_extract(it, '$[6][2]'), ''),
    failure_reason = coalesce(json_extract(it, '$[6][3]'), ''),
    stack_trace = coalesce(json_extract(it, '$[6][4]'), ''),
    failure_exception_path = json_extract(it, '$[6][5]')
FROM (SELECT CAST(key AS integer) run_id, value it FROM json_each(%(ends)s))
WHERE id = run_id AND ended_at IS NULL AND started_at = json_extract(it, '$[0]')
RETURNING id, state


-- name: of_its_own_run (postgresql)
-- A step or a line starts with its run's id, and the time at which its writer has just ended that
-- run, if it has. A run that another host has recovered has another end, and gets nothing more.
(SELECT ended_at IS NOT DISTINCT FROM (it ->> 1)::timestamptz FROM trax_run WHERE id = (it -> 0)::bigint)


-- name: of_its_own_run (sqlite)
(SELECT ended_at IS json_extract(value, '$[1]') FROM trax_run WHERE id = json_extract(value, '$[0]'))


-- name: given_steps (postgresql)
SELECT (it -> 0)::bigint, (it -> 2)::int, it ->> 3, it ->> 4, (it ->> 5)::timestamptz,
    (it ->> 6)::timestamptz
FROM jsonb_array_elements(%(steps)s::jsonb) it


-- name: given_steps (sqlite)
SELECT json_extract(value, '$[0]'), json_extract(value, '$[2]'), json_extract(value, '$[3]'),
    json_extract(value, '$[4]'), json_extract(value, '$[5]'), json_extract(value, '$[6]')
FROM json_each(%(steps)s)


-- name: store_steps
INSERT INTO trax_step (run_id, position, name, state, started_at, ended_at)
{given_steps} WHERE {of_its_own_run}
ON CONFLICT (run_id, position) DO UPDATE SET state = excluded.state, ended_at = excluded.ended_at


-- name: given_lines (postgresql)
SELECT (it -> 0)::bigint, (it -> 2)::bigint, (it -> 3)::int, (it ->> 4)::timestamptz, it ->> 5,
    it ->> 6, it ->> 7
FROM jsonb_array_elements(%(lines)s::jsonb) it


-- name: given_lines (sqlite)
SELECT json_extract(value, '$[0]'), json_extract(value, '$[2]'), json_extract(value, '$[3]'),
    json_extract(value, '$[4]'), json_extract(value, '$[5]'), json_extract(value, '$[6]'),
    json_extract(value, '$[7]')
FROM json_each(%(lines)s)


-- name: store_lines
INSERT INTO trax_log_line (run_id, number, slot, logged_at, level, logger, message)
{given_lines} WHERE {of_its_own_run}
ON CONFLICT (run_id, slot) DO UPDATE SET (number, logged_at, level, logger, message)
    = (excluded.number, excluded.logged_at, excluded.level, excluded.logger, excluded.message)


-- name: locked_manifests (postgresql)
-- Lock what the ends of these manifests' runs may change, and return the manifests for which someone
-- else holds any of it. That is a manifest's own row, the rows of the manifests that a success makes
-- due, and its waiting entry, which may have to serve as a failure's retry.
SELECT id FROM trax_manifest manifest WHERE id {among_ids} AND (
    (SELECT id FROM trax_manifest WHERE id = manifest.id {skip_locked}) IS NULL
    OR (
        SELECT count(*) > count((SELECT id FROM trax_manifest WHERE id = child.id {skip_locked}))
        FROM trax_manifest child WHERE depends_on_id = manifest.id
    ) OR (
        SELECT count(*) > count((SELECT id FROM trax_waiting_entry WHERE id = entry.id {skip_locked}))
        FROM trax_waiting_entry entry WHERE manifest_id = manifest.id AND withdrawn_at IS NULL
    )
)


-- name: note_successes (postgresql)
-- `times` maps each manifest's id to the end of its run.
UPDATE trax_manifest SET last_success_at = (%(times)s::jsonb ->> id::text)::timestamptz
WHERE id {among_ids}


-- name: note_successes (sqlite)
UPDATE trax_manifest SET last_success_at = json_extract(%(times)s, '$."' || id || '"')
WHERE id {among_ids}


-- name: make_dependents_due
UPDATE trax_manifest SET next_run_at = %(now)s WHERE depends_on_id {among_ids} RETURNING id


-- name: cancel_runs
-- End the runs that are pending, and ask those in progress to stop.
UPDATE trax_run
SET cancel_requested = true, cancel_requested_by = %(asked_by)s,
    state = CASE state WHEN 'PENDING' THEN 'CANCELLED' ELSE state END,
    ended_at = CASE state WHEN 'PENDING' THEN %(now)s ELSE ended_at END
WHERE id {among_cancellable}
RETURNING id


-- name: among_cancellable (postgresql)
= ANY(ARRAY(
    SELECT id FROM trax_run WHERE id {among_ids} AND ended_at IS NULL AND NOT cancel_requested
    ORDER BY id FOR NO KEY UPDATE
))


-- name: among_cancellable (sqlite)
{among_ids} AND ended_at IS NULL AND NOT cancel_requested
