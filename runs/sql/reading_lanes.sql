-- What a node reads before it decides which jobs to start. `runs.claims` makes that decision.
-- A due time is returned as text, which sorts rightly and is only handed back as a position.


-- name: lane_columns
train_name, queue, group_id, priority, is_canary, is_parked


-- name: in_lane
train_name = %(train_name)s AND queue = %(queue)s AND group_id = %(group_id)s
AND priority = %(priority)s AND is_canary = %(is_canary)s AND is_parked = %(is_parked)s
AND withdrawn_at IS NULL AND {has_not_expired}


-- name: has_not_expired
(expires_at IS NULL OR expires_at > %(now)s)


-- name: due_from_position
-- Reading from the last known head avoids the index entries of the jobs that have already started,
-- which PostgreSQL cannot remove while any older transaction is open.
{in_lane} AND (run_at, id) >= (%(since)s, %(since_id)s) AND run_at <= %(due_by)s


-- name: due_lanes
-- The head of each lane whose oldest entry is due. It hops from the head of one lane to that of the
-- next, which is one index probe for each, where DISTINCT would read the whole queue.
WITH RECURSIVE head AS (
    SELECT * FROM (
        SELECT {lane_columns}, run_at, id, key FROM trax_waiting_entry WHERE withdrawn_at IS NULL
        ORDER BY {lane_columns}, run_at, id LIMIT 1
    ) first_head
    UNION ALL
    SELECT entry.train_name, entry.queue, entry.group_id, entry.priority, entry.is_canary,
        entry.is_parked, entry.run_at, entry.id, entry.key
    FROM head, trax_waiting_entry entry
    WHERE entry.id = (
        SELECT id FROM trax_waiting_entry
        WHERE withdrawn_at IS NULL AND ({lane_columns}, run_at) > (
            head.train_name, head.queue, head.group_id, head.priority, head.is_canary,
            head.is_parked, %(end_of_time)s
        )
        ORDER BY {lane_columns}, run_at, id LIMIT 1
    )
)
SELECT {lane_columns}, CAST(run_at AS text) AS since, id, key FROM head WHERE run_at <= %(due_by)s


-- name: lane_heads
SELECT CAST(run_at AS text) AS since, id, key FROM trax_waiting_entry
WHERE {due_from_position} ORDER BY run_at, id LIMIT %(depth)s


-- name: manifest_lane_heads
-- It steps over the entries that their own manifests hold, and those whose keys are held. Scalar
-- subqueries are answered by index. With EXISTS, PostgreSQL might read every manifest into a hash.
SELECT CAST(run_at AS text) AS since, id, key FROM trax_waiting_entry entry
WHERE {due_from_position}
    AND (by_operator OR (SELECT is_enabled FROM trax_manifest WHERE id = entry.manifest_id))
    AND {manifest_is_not_running} AND {key_is_free}
ORDER BY run_at, id LIMIT %(depth)s


-- name: manifest_is_not_running
(SELECT id FROM trax_run WHERE manifest_id = entry.manifest_id AND ended_at IS NULL) IS NULL


-- name: key_is_free
(
    SELECT id FROM trax_run
    WHERE key = entry.key AND train_name || '' = entry.train_name AND ended_at IS NULL
) IS NULL


-- name: key_heads
-- The oldest entry of each key in a lane, for at most `most_keys`, and the first that have no key.
-- It hops from key to key, as `due_lanes` does from lane to lane. The last column says if it is due.
WITH RECURSIVE head(id, key, run_at, number) AS (
    SELECT CAST(0 AS bigint), CAST('' AS varchar), CAST(NULL AS timestamptz), 0
    UNION ALL
    SELECT entry.id, entry.key, entry.run_at, number + 1
    FROM head, trax_waiting_entry entry
    WHERE number < %(most_keys)s AND entry.id = (
        SELECT id FROM trax_waiting_entry WHERE {in_lane} AND key > head.key
        ORDER BY key, run_at, id LIMIT 1
    )
), keyless AS (
    -- As a range, or PostgreSQL might look for them along the whole lane.
    SELECT id, key, run_at FROM trax_waiting_entry WHERE {in_lane} AND key <= ''
    ORDER BY key, run_at, id LIMIT %(depth)s
)
SELECT CAST(run_at AS text), id, key, run_at <= %(due_by)s FROM head WHERE number > 0
UNION ALL
SELECT CAST(run_at AS text), id, key, run_at <= %(due_by)s FROM keyless


-- name: next_values
-- The values whose turns come next, round and round: see `runs.fairness`. It hops downwards, and so
-- lands on each value's newest entry, and not among the dead index entries of its started jobs.
WITH RECURSIVE hop(fair_value, turn, first_value) AS (
    SELECT CAST(%(last_value)s AS varchar), 0, CAST(NULL AS varchar)
    UNION ALL
    SELECT coalesce((
        SELECT fair_value FROM trax_waiting_entry WHERE {in_lane} AND fair_value < hop.fair_value
        ORDER BY fair_value DESC LIMIT 1
    ), (
        SELECT fair_value FROM trax_waiting_entry WHERE {in_lane} AND fair_value IS NOT NULL
        ORDER BY fair_value DESC LIMIT 1
    )), turn + 1, CASE turn WHEN 1 THEN fair_value ELSE first_value END
    FROM hop WHERE turn < %(depth)s AND (turn < 2 OR fair_value <> first_value)
), next_value AS (
    SELECT turn, fair_value FROM hop WHERE turn = 1 OR fair_value <> first_value
)


-- name: first_of_its_value
-- The fewer values there are, the more entries each gives. A range, as in `is_first_of_its_key`.
FROM trax_waiting_entry
WHERE {in_lane} AND (fair_value, run_at, id) >= (next_value.fair_value, %(since)s, %(since_id)s)
    AND fair_value >= next_value.fair_value AND fair_value <= next_value.fair_value
ORDER BY fair_value, run_at, id LIMIT (SELECT (%(depth)s + count(*) - 1) / count(*) FROM next_value)


-- name: fair_heads (postgresql)
{next_values}
SELECT turn, fair_value, CAST(run_at AS text), id, key
FROM next_value, LATERAL (SELECT run_at, id, key {first_of_its_value}) entry
WHERE run_at <= %(due_by)s


-- name: fair_heads (sqlite)
{next_values}
SELECT turn, entry.fair_value, CAST(run_at AS text), id, key
FROM next_value CROSS JOIN trax_waiting_entry entry
WHERE id IN (SELECT id {first_of_its_value}) AND run_at <= %(due_by)s


-- name: active_in_train
-- `|| ''` keeps the planner off the index of the train's whole history.
SELECT count(*) FROM trax_run
WHERE state IN ('PENDING', 'IN_PROGRESS') AND train_name || '' = train.name


-- name: active_in_group
SELECT count(*) FROM trax_run run
WHERE ended_at IS NULL AND manifest_id IS NOT NULL
    AND (SELECT group_id FROM trax_manifest WHERE id = run.manifest_id) = its_group.id


-- name: train_gates
SELECT name, is_paused, max_active_jobs,
    CASE WHEN max_active_jobs IS NOT NULL THEN ({active_in_train}) ELSE 0 END,
    rate, coalesce(CAST(next_start_at AS text), ''),
    CASE WHEN rate <> '' THEN ({active_in_train} AND state = 'PENDING') ELSE 0 END
FROM trax_train train WHERE name {among_names}


-- name: group_gates
SELECT id, is_enabled, priority, max_active_jobs,
    CASE WHEN max_active_jobs IS NOT NULL THEN ({active_in_group}) ELSE 0 END
FROM trax_manifest_group its_group WHERE id {among_ids}


-- name: held_keys
SELECT train_name, key, id FROM trax_run
WHERE ended_at IS NULL AND key IS NOT NULL AND train_name || '' {among_names}
