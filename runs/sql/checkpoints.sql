-- Storing checkpoints, finding what ends a wait, and noting the ends that may finish a join.


-- name: given_checkpoints (postgresql)
-- Each is a `Record`, with its job and the run that stores it. That run must still be in progress.
-- Its row is locked until the commit, so no other host can recover it, and start an attempt that
-- would miss this checkpoint, in between.
SELECT job_id, kind, name, occurrence, run_id, started_at, ended_at, result, secrets, has_raised,
    forgotten_by, replayed, times_out_at, signal_id, children, children, returns_errors
FROM json_to_recordset(%(checkpoints)s::json) AS given(
    job_id bigint, kind text, name text, occurrence int, run_id bigint, started_at timestamptz,
    ended_at timestamptz, result text, secrets text, has_raised bool, forgotten_by bigint,
    replayed bool, times_out_at timestamptz, signal_id bigint, children int, returns_errors bool,
    writer_id bigint, writer_start timestamptz
)
WHERE (
    SELECT ended_at IS NULL AND started_at = writer_start FROM trax_run WHERE id = writer_id
    {skip_locked}
)


-- name: given_checkpoints (sqlite)
SELECT json_extract(value, '$.job_id'), json_extract(value, '$.kind'),
    json_extract(value, '$.name'), json_extract(value, '$.occurrence'),
    json_extract(value, '$.run_id'), json_extract(value, '$.started_at'),
    json_extract(value, '$.ended_at'), json_extract(value, '$.result'),
    json_extract(value, '$.secrets'), json_extract(value, '$.has_raised'),
    json_extract(value, '$.forgotten_by'), json_extract(value, '$.replayed'),
    json_extract(value, '$.times_out_at'), json_extract(value, '$.signal_id'),
    json_extract(value, '$.children'), json_extract(value, '$.children'),
    json_extract(value, '$.returns_errors')
FROM json_each(%(checkpoints)s)
WHERE (
    SELECT ended_at IS NULL AND started_at = json_extract(value, '$.writer_start') FROM trax_run
    WHERE id = json_extract(value, '$.writer_id')
)


-- name: store_checkpoints
-- One that exists is a wait that now ends, an error that is now forgotten, or a second try.
INSERT INTO trax_checkpoint (
    job_id, kind, name, occurrence, run_id, started_at, ended_at, result, secrets, has_raised,
    forgotten_by, replayed, times_out_at, signal_id, children, children_left, returns_errors
)
{given_checkpoints}
ON CONFLICT (job_id, name, occurrence, kind, run_id) DO UPDATE
SET (ended_at, result, secrets, signal_id, forgotten_by)
    = (excluded.ended_at, excluded.result, excluded.secrets, excluded.signal_id, excluded.forgotten_by)
RETURNING job_id, kind, name, occurrence, run_id, id


-- name: untaken_signals
SELECT id, payload, secrets FROM trax_signal sent WHERE NOT EXISTS (
    SELECT 1 FROM trax_checkpoint taker
    WHERE taker.job_id = sent.job_id AND taker.name = sent.name AND taker.signal_id = sent.id
)


-- name: next_signal
{untaken_signals} AND job_id = %(job_id)s AND name = %(name)s AND sent_at <= %(deadline)s
ORDER BY id LIMIT 1


-- name: open_waits
SELECT job_id, id FROM trax_checkpoint wait WHERE id {among_ids} AND ended_at IS NULL AND NOT (
    kind = 'SIGNAL' AND EXISTS ({untaken_signals} AND job_id = wait.job_id AND name = wait.name)
)


-- name: open_gathers
SELECT 1 FROM trax_checkpoint WHERE kind = 'CHILDREN' AND ended_at IS NULL


-- name: if_in_a_gather
-- The first condition is tested once, so this costs nothing where no job gathers.
WHERE id {among_ids} AND EXISTS ({open_gathers}) AND coalesce(
    (SELECT 1 FROM trax_child WHERE id = ended.job_id AND outcome IS NULL),
    ({open_gathers} AND job_id = ended.job_id LIMIT 1)
) = 1


-- name: note_ended_runs
INSERT INTO trax_ended_job (job_id) SELECT job_id FROM trax_run ended {if_in_a_gather}
    AND state <> 'POSTPONED'
RETURNING id


-- name: note_withdrawn_entries
INSERT INTO trax_ended_job (job_id) SELECT job_id FROM trax_waiting_entry ended {if_in_a_gather}
RETURNING id
