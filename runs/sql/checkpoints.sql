-- Storing checkpoints, and noting the ends that may finish a join.


-- name: given_checkpoints (postgresql)
-- Each row has the id and the start of the run that stores it, its job, and then a `Record`. That
-- run must still be in progress. Its row is locked until the commit, so no other host can recover
-- it, and start an attempt that would miss this checkpoint, in between.
SELECT (it -> 2)::bigint, it ->> 3, it ->> 4, (it -> 5)::int, (it -> 6)::bigint,
    (it ->> 7)::timestamptz, (it ->> 8)::timestamptz, it ->> 9, it ->> 10, (it -> 11)::bool,
    (it ->> 12)::timestamptz, (it ->> 13)::bigint, (it ->> 14)::int, (it ->> 14)::int, (it -> 15)::bool
FROM jsonb_array_elements(%(checkpoints)s::jsonb) it
WHERE (
    SELECT ended_at IS NULL AND started_at = (it ->> 1)::timestamptz FROM trax_run
    WHERE id = (it -> 0)::bigint {skip_locked}
)


-- name: given_checkpoints (sqlite)
SELECT json_extract(value, '$[2]'), json_extract(value, '$[3]'), json_extract(value, '$[4]'),
    json_extract(value, '$[5]'), json_extract(value, '$[6]'), json_extract(value, '$[7]'),
    json_extract(value, '$[8]'), json_extract(value, '$[9]'), json_extract(value, '$[10]'),
    json_extract(value, '$[11]'), json_extract(value, '$[12]'), json_extract(value, '$[13]'),
    json_extract(value, '$[14]'), json_extract(value, '$[14]'), json_extract(value, '$[15]')
FROM json_each(%(checkpoints)s)
WHERE (
    SELECT ended_at IS NULL AND started_at = json_extract(value, '$[1]') FROM trax_run
    WHERE id = json_extract(value, '$[0]')
)


-- name: store_checkpoints
-- One that exists is a wait that now ends, or a second try after an answer was lost.
INSERT INTO trax_checkpoint (
    job_id, kind, name, occurrence, run_id, started_at, ended_at, result, secrets, replayed,
    times_out_at, signal_id, children, children_left, returns_errors
)
{given_checkpoints}
ON CONFLICT (job_id, name, occurrence, kind, run_id) DO UPDATE
SET (ended_at, result, secrets, signal_id)
    = (excluded.ended_at, excluded.result, excluded.secrets, excluded.signal_id)
RETURNING job_id, kind, name, occurrence, run_id, id


-- name: open_gathers
SELECT 1 FROM trax_checkpoint WHERE kind = 'CHILDREN' AND ended_at IS NULL


-- name: note_if_in_a_gather
-- The first condition is tested once, so this costs nothing where no job gathers.
WHERE id {among_ids} AND EXISTS ({open_gathers}) AND coalesce(
    (SELECT 1 FROM trax_child WHERE id = ended.job_id AND outcome IS NULL),
    ({open_gathers} AND job_id = ended.job_id LIMIT 1)
) = 1
RETURNING id


-- name: note_ended_runs
INSERT INTO trax_ended_job (job_id) SELECT job_id FROM trax_run ended {note_if_in_a_gather}


-- name: note_withdrawn_entries
INSERT INTO trax_ended_job (job_id) SELECT job_id FROM trax_waiting_entry ended {note_if_in_a_gather}
