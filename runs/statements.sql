-- The statements on the hot paths of the queue. Sets of rows arrive as JSON, in one parameter.


-- name: add_jobs (postgresql)
-- Queue jobs that have no manifest. A ref that exists is skipped, which needs no savepoint. If
-- another transaction is adding the same ref, this waits to see whether that one commits. Any
-- process may call this, so a job that is due now does not wait for a clock that is fast.
INSERT INTO trax_queue_entry (
    id, external_id, fingerprint, train_name, input, secrets, fields_set, priority, max_retries,
    parent_id, queue, key, captured, run_at, job_key, lane, status, retries_used, by_operator,
    ask_afresh, created_at
)
SELECT
    coalesce(
        (job -> 12 ->> 0)::bigint,
        nextval((SELECT pg_get_serial_sequence('trax_queue_entry', 'id')::regclass))
    ),
    job ->> 0, job ->> 1, job ->> 2, job ->> 3, job ->> 4, job ->> 5, (job -> 6)::int,
    (job -> 7)::int, (job ->> 8)::bigint, job ->> 9, job ->> 10, job ->> 11,
    coalesce(
        (job ->> 13)::timestamptz, (job -> 12 ->> 1)::timestamptz,
        least(%(now)s, statement_timestamp())
    ),
    job ->> 14, job ->> 15, 'QUEUED', 0, false, false, %(now)s
FROM jsonb_array_elements(%(jobs)s::jsonb) job
ON CONFLICT (external_id) DO NOTHING
RETURNING external_id, id


-- name: add_jobs (sqlite)
INSERT INTO trax_queue_entry (
    id, external_id, fingerprint, train_name, input, secrets, fields_set, priority, max_retries,
    parent_id, queue, key, captured, run_at, job_key, lane, status, retries_used, by_operator,
    ask_afresh, created_at
)
SELECT
    json_extract(value, '$[12][0]'),
    json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
    json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[5]'),
    json_extract(value, '$[6]'), json_extract(value, '$[7]'), json_extract(value, '$[8]'),
    json_extract(value, '$[9]'), json_extract(value, '$[10]'), json_extract(value, '$[11]'),
    coalesce(json_extract(value, '$[13]'), %(now)s), json_extract(value, '$[14]'),
    json_extract(value, '$[15]'), 'QUEUED', 0, false, false, %(now)s
FROM json_each(%(jobs)s) WHERE true
ON CONFLICT (external_id) DO NOTHING
RETURNING external_id, id


-- name: reserve_places (postgresql)
SELECT array_agg(nextval((SELECT pg_get_serial_sequence('trax_queue_entry', 'id')::regclass))),
    least(%(now)s, statement_timestamp())
FROM generate_series(1, %(how_many)s)


-- name: start_sequence (sqlite)
-- A table has no row in sqlite_sequence until its first insert.
INSERT INTO sqlite_sequence (name, seq) SELECT 'trax_queue_entry', 0
WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'trax_queue_entry')


-- name: advance_sequence (sqlite)
UPDATE sqlite_sequence SET seq = seq + %(how_many)s WHERE name = 'trax_queue_entry' RETURNING seq


-- name: edit_entries (postgresql)
-- `changes` maps each entry's id to the fields of an `Editable`, and its lane.
UPDATE trax_queue_entry
SET (input, fields_set, key, replay_of, priority, run_at, edited_at, lane) = (
    SELECT it ->> 0, it ->> 1, it ->> 2, (it ->> 3)::bigint, (it -> 4)::int, (it ->> 5)::timestamptz,
        (it ->> 6)::timestamptz, it ->> 7
    FROM (SELECT changes -> id::text) own(it)
)
FROM (SELECT %(changes)s::jsonb OFFSET 0) given(changes)
WHERE id = ANY(ARRAY(SELECT jsonb_object_keys(changes)::bigint)) AND left_queue_at IS NULL
RETURNING id


-- name: edit_entries (sqlite)
UPDATE trax_queue_entry
SET input = json_extract(it, '$[0]'),
    fields_set = json_extract(it, '$[1]'),
    key = json_extract(it, '$[2]'),
    replay_of = json_extract(it, '$[3]'),
    priority = json_extract(it, '$[4]'),
    run_at = json_extract(it, '$[5]'),
    edited_at = json_extract(it, '$[6]'),
    lane = json_extract(it, '$[7]')
FROM (SELECT CAST(key AS integer) entry_id, value it FROM json_each(%(changes)s))
WHERE id = entry_id AND left_queue_at IS NULL
RETURNING id


-- name: due_lanes
-- The lanes whose oldest entry is due, the one that has waited longest first. It hops from the head
-- of one lane to that of the next, which is one index probe for each, where DISTINCT would read the
-- whole queue. The first row is only a place to start from.
WITH RECURSIVE head(id, lane, run_at, train_name) AS (
    SELECT CAST(0 AS bigint), CAST('' AS varchar), CAST(NULL AS timestamptz), CAST('' AS varchar)
    UNION ALL
    SELECT entry.id, entry.lane, entry.run_at, entry.train_name
    FROM head, trax_queue_entry entry
    WHERE entry.id = (
        SELECT id FROM trax_queue_entry WHERE status = 'QUEUED' AND lane > head.lane
        ORDER BY lane, run_at, id LIMIT 1
    )
)
SELECT head.lane, head.id, train.is_paused, train.max_active_jobs IS NOT NULL OR train.rate <> ''
FROM head LEFT JOIN trax_train train ON train.name = head.train_name
WHERE head.run_at <= %(due_by)s ORDER BY head.run_at, head.id


-- name: key_heads
-- The oldest entry of each key in a lane, for at most `most` keys, and the first `count` that have
-- no key. It hops from key to key, as `due_lanes` does from lane to lane.
WITH RECURSIVE head(id, key, run_at, number) AS (
    SELECT CAST(0 AS bigint), CAST('' AS varchar), CAST(NULL AS timestamptz), 0
    UNION ALL
    SELECT entry.id, entry.key, entry.run_at, number + 1
    FROM head, trax_queue_entry entry
    WHERE number < %(most)s AND entry.id = (
        SELECT id FROM trax_queue_entry
        WHERE status = 'QUEUED' AND lane = %(lane)s AND key > head.key
        ORDER BY key, run_at, id LIMIT 1
    )
), keyless AS (
    -- As a range, or PostgreSQL might look for them along the whole lane.
    SELECT id, key, run_at FROM trax_queue_entry
    WHERE status = 'QUEUED' AND lane = %(lane)s AND key <= ''
    ORDER BY key, run_at, id LIMIT %(count)s
)
SELECT id, key, run_at <= %(due_by)s FROM head WHERE number > 0
UNION ALL
SELECT id, key, run_at <= %(due_by)s FROM keyless


-- name: dispatch_entries (postgresql)
-- Give each of some locked entries its run. `keys` maps each entry's id to the key that it holds.
WITH dispatched AS (
    UPDATE trax_queue_entry SET status = 'DISPATCHED', left_queue_at = %(now)s
    WHERE id = ANY(%(ids)s::bigint[]) AND left_queue_at IS NULL
    RETURNING id, train_name, manifest_id, parent_id
)
INSERT INTO trax_run (
    entry_id, train_name, manifest_id, parent_id, key, host_id, host_name, state, cancel_requested,
    started_at, output, failure_class, failure_exception, failure_junction, failure_reason,
    stack_trace
)
SELECT id, train_name, manifest_id, parent_id, %(keys)s::jsonb ->> id::text, %(host_id)s,
    %(host_name)s, %(state)s, false, %(now)s, '', 'UNCLASSIFIED', '', '', '', ''
FROM dispatched ORDER BY array_position(%(ids)s::bigint[], id)
RETURNING entry_id, id


-- name: finish_and_claim (postgresql)
-- A worker's usual round: complete the runs that succeeded, and start runs in its free slots.
-- It skips every row that is locked, so it never waits and cannot deadlock. `trax.engine.rounds`
-- says what happens to the rest.
WITH RECURSIVE finished AS (
    -- `results` maps each run's id to [ended_at, output, output_secrets].
    UPDATE trax_run
    SET state = 'COMPLETED',
        ended_at = (results -> id::text ->> 0)::timestamptz,
        output = results -> id::text ->> 1,
        output_secrets = results -> id::text ->> 2
    FROM (SELECT %(results)s::jsonb OFFSET 0) given(results)
    WHERE id = ANY(ARRAY(
        SELECT id FROM trax_run
        WHERE id = ANY(ARRAY(SELECT unnest(%(run_ids)s::bigint[])))
            AND ended_at IS NULL AND host_id = %(host_id)s
        FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING id
), head AS (
    -- The oldest entry of each lane, as in `due_lanes`.
    (
        SELECT lane, run_at, id, train_name, queue FROM trax_queue_entry WHERE status = 'QUEUED'
        ORDER BY lane, run_at, id LIMIT 1
    )
    UNION ALL
    SELECT following.* FROM head, LATERAL (
        SELECT lane, run_at, id, train_name, queue FROM trax_queue_entry
        WHERE status = 'QUEUED' AND lane > head.lane ORDER BY lane, run_at, id LIMIT 1
    ) following
), open_lane AS (
    -- `precedence` is that of `OpenLanes.precedence`. `trains` maps each name to whether it has a key.
    SELECT head.*,
        ARRAY[(rank <> %(canary_rank)s)::int, -coalesce(its_group.priority, 0), -rank] precedence,
        group_id <> 0 OR train.max_active_jobs IS NOT NULL OR coalesce(train.rate, '') <> ''
            OR (%(trains)s::jsonb -> train_name)::boolean needs_locks
    FROM head
    CROSS JOIN LATERAL (
        SELECT split_part(lane, ':', 1)::bigint group_id,
            split_part(split_part(lane, ':', 2), ' ', 1)::int rank
    ) parts
    LEFT JOIN trax_train train ON train.name = head.train_name
    LEFT JOIN trax_manifest_group its_group ON its_group.id = group_id
    WHERE run_at <= %(due_by)s AND %(trains)s::jsonb ? train_name AND NOT %(blocked)s::jsonb ? lane
        AND (%(queues)s::jsonb = '[]' OR %(queues)s::jsonb ? head.queue)
        AND train.is_paused IS NOT true AND its_group.is_enabled IS NOT false
    ORDER BY precedence, run_at, head.id LIMIT %(slots)s
), share AS (
    -- How many of the first entries, across all lanes, each lane has. This takes no lock.
    SELECT lane, precedence, needs_locks, min(run_at) run_at, count(*) size FROM (
        SELECT lane, precedence, needs_locks, entry.run_at FROM open_lane, LATERAL (
            SELECT run_at, id FROM trax_queue_entry
            WHERE status = 'QUEUED' AND lane = open_lane.lane
                AND run_at BETWEEN open_lane.run_at AND %(due_by)s
            ORDER BY run_at, id LIMIT %(slots)s
        ) entry
        ORDER BY precedence, entry.run_at, entry.id LIMIT %(slots)s
    ) first GROUP BY lane, precedence, needs_locks
), picked AS (
    -- The inner LIMIT is for the planner, which would otherwise expect a tenth of the queue.
    SELECT entry.* FROM share, LATERAL (
        SELECT * FROM (
            SELECT id, run_at, train_name, input, secrets, fields_set, timeout_seconds, job_key,
                retries_used, replay_of, operation_id, was_lost, captured, parent_id
            FROM trax_queue_entry
            WHERE status = 'QUEUED' AND lane = share.lane
                AND run_at BETWEEN share.run_at AND %(due_by)s
            ORDER BY run_at, id LIMIT %(slots)s FOR NO KEY UPDATE SKIP LOCKED
        ) unlocked LIMIT share.size
    ) entry
    WHERE NOT EXISTS (SELECT FROM share WHERE needs_locks)
    ORDER BY precedence, entry.run_at, entry.id
), dispatched AS (
    UPDATE trax_queue_entry SET status = 'DISPATCHED', left_queue_at = %(now)s
    WHERE id = ANY(ARRAY(SELECT id FROM picked))
), started AS (
    INSERT INTO trax_run (
        entry_id, train_name, parent_id, host_id, host_name, state, cancel_requested, started_at,
        output, failure_class, failure_exception, failure_junction, failure_reason, stack_trace
    )
    SELECT id, train_name, parent_id, %(host_id)s, %(host_name)s, 'IN_PROGRESS', false, %(now)s,
        '', 'UNCLASSIFIED', '', '', '', ''
    FROM picked
    RETURNING entry_id, id
)
SELECT
    (SELECT json_agg(id) FROM finished),
    (SELECT json_object_agg(entry_id, id) FROM started),
    (SELECT json_agg(json_build_array(
        id, train_name, ARRAY[input, secrets, fields_set], timeout_seconds, job_key, retries_used,
        replay_of, operation_id, was_lost, captured
    )) FROM picked),
    (SELECT json_agg(lane) FROM share WHERE needs_locks),
    (SELECT sum(size) FROM share)


-- name: store_journals (postgresql)
-- Follows `finish_and_claim` in its transaction, for the runs that it completed. It is apart so that
-- a train with no steps and no log does not pay for it.
WITH given AS MATERIALIZED (
    -- Read by id alone, or the planner might walk the index of all completed runs.
    SELECT id, state FROM trax_run WHERE id = ANY(ARRAY(SELECT unnest(%(run_ids)s::bigint[])))
), finished AS (
    SELECT id FROM given WHERE state = 'COMPLETED'
), steps AS (
    INSERT INTO trax_step (run_id, position, name, state, started_at, ended_at)
    SELECT (step -> 0)::bigint, (step -> 1)::int, step ->> 2, step ->> 3,
        (step ->> 4)::timestamptz, (step ->> 5)::timestamptz
    FROM jsonb_array_elements(%(steps)s::jsonb) step
    WHERE (step -> 0)::bigint IN (SELECT id FROM finished)
    ON CONFLICT (run_id, position) DO UPDATE SET state = excluded.state, ended_at = excluded.ended_at
)
INSERT INTO trax_log_line (run_id, number, slot, logged_at, level, logger, message)
SELECT (line -> 0)::bigint, (line -> 1)::bigint, (line -> 2)::int, (line ->> 3)::timestamptz,
    line ->> 4, line ->> 5, line ->> 6
FROM jsonb_array_elements(%(lines)s::jsonb) line
WHERE (line -> 0)::bigint IN (SELECT id FROM finished)
ON CONFLICT (run_id, slot) DO UPDATE SET (number, logged_at, level, logger, message)
    = (excluded.number, excluded.logged_at, excluded.level, excluded.logger, excluded.message)


-- name: end_runs (postgresql)
-- End the runs that are still in progress on the host that started them. One that was asked to stop
-- counts as cancelled, unless it completed. `ends` maps each run's id to the fields of a `RunEnd`.
UPDATE "trax_run"
SET (state, ended_at, output, failure_class, failure_exception, failure_junction, failure_reason,
    stack_trace, output_secrets) = (
    SELECT
        CASE WHEN it ->> 1 <> 'COMPLETED' AND cancel_requested THEN 'CANCELLED' ELSE it ->> 1 END,
        (it ->> 2)::timestamptz, it ->> 3, it ->> 4, it ->> 5, it ->> 6, it ->> 7, it ->> 8,
        it ->> 9
    FROM (SELECT ends -> id::text) own(it)
)
FROM (SELECT %(ends)s::jsonb OFFSET 0) given(ends)
WHERE id = ANY(ARRAY(
        SELECT id FROM trax_run WHERE id = ANY(ARRAY(SELECT jsonb_object_keys(ends)::bigint))
        ORDER BY id FOR NO KEY UPDATE
    ))
    AND ended_at IS NULL AND host_id = (ends -> id::text ->> 0)::uuid
RETURNING id, state


-- name: end_runs (sqlite)
UPDATE "trax_run"
SET state = CASE
        WHEN json_extract(it, '$[1]') <> 'COMPLETED' AND cancel_requested THEN 'CANCELLED'
        ELSE json_extract(it, '$[1]')
    END,
    ended_at = json_extract(it, '$[2]'),
    output = json_extract(it, '$[3]'),
    failure_class = json_extract(it, '$[4]'),
    failure_exception = json_extract(it, '$[5]'),
    failure_junction = json_extract(it, '$[6]'),
    failure_reason = json_extract(it, '$[7]'),
    stack_trace = json_extract(it, '$[8]'),
    output_secrets = json_extract(it, '$[9]')
FROM (SELECT CAST(key AS integer) run_id, value it FROM json_each(%(ends)s))
WHERE id = run_id AND ended_at IS NULL AND host_id = json_extract(it, '$[0]')
RETURNING id, state


-- name: cancel_runs (postgresql)
-- End the runs that are pending, and ask those in progress to stop.
UPDATE "trax_run"
SET cancel_requested = true, cancel_requested_by = %(asked_by)s,
    state = CASE state WHEN 'PENDING' THEN 'CANCELLED' ELSE state END,
    ended_at = CASE state WHEN 'PENDING' THEN %(now)s END
WHERE id = ANY(ARRAY(
    SELECT id FROM trax_run
    WHERE id = ANY(ARRAY(SELECT value::bigint FROM json_array_elements_text(%(ids)s)))
        AND ended_at IS NULL AND NOT cancel_requested
    ORDER BY id FOR NO KEY UPDATE
))
RETURNING id


-- name: cancel_runs (sqlite)
UPDATE "trax_run"
SET cancel_requested = true, cancel_requested_by = %(asked_by)s,
    state = CASE state WHEN 'PENDING' THEN 'CANCELLED' ELSE state END,
    ended_at = CASE state WHEN 'PENDING' THEN %(now)s END
WHERE id IN (SELECT value FROM json_each(%(ids)s)) AND ended_at IS NULL AND NOT cancel_requested
RETURNING id
