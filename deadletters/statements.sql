-- The statements on the hot paths of dead letters. Sets of rows arrive as JSON, in one parameter.


-- name: requeue_without_manifest (postgresql)
-- Requeue the awaiting dead letters that have no manifest, with no row passing through Python. Each
-- new entry is what `queueing.next_attempt` and `mark_by_operator` would build. Its id is drawn
-- first, so that the dead letter can be given it in the same statement.
WITH letter AS (
    SELECT id, run_id, nextval((SELECT pg_get_serial_sequence('trax_queue_entry', 'id')::regclass))
        entry_id
    FROM (
        SELECT id, run_id, status, manifest_id FROM trax_dead_letter
        WHERE id = ANY(ARRAY(SELECT value::bigint FROM json_array_elements_text(%(ids)s)))
        ORDER BY id FOR NO KEY UPDATE
    ) locked
    WHERE status = 'AWAITING_INTERVENTION' AND manifest_id IS NULL AND run_id IS NOT NULL
), queued AS (
    INSERT INTO trax_queue_entry (
        id, external_id, fingerprint, train_name, input, secrets, fields_set, priority, max_retries,
        timeout_seconds, job_key, parent_id, was_lost, captured, queue, key, lane, replay_of,
        ask_afresh, operation_id, status, retries_used, by_operator, created_at, run_at
    )
    SELECT
        entry_id, %(ref_prefix)s || lpad(to_hex(entry_id), 12, '0'), '', train_name, input, secrets,
        fields_set, priority, max_retries, timeout_seconds, job_key, parent_id, was_lost, captured,
        queue, key,
        concat('0:', coalesce(%(rank)s, priority), ' ' || nullif(queue, 'default'), ':', train_name),
        CASE WHEN NOT %(ask_afresh)s THEN run_id END, %(ask_afresh)s, %(operation_id)s, 'QUEUED',
        0, true, %(now)s, %(now)s
    FROM letter, LATERAL (
        -- By key, one at a time: on statistics that say the tables are empty, a join takes minutes.
        SELECT * FROM trax_queue_entry
        WHERE id = (SELECT entry_id FROM trax_run WHERE id = letter.run_id) LIMIT 1
    ) earlier
)
UPDATE trax_dead_letter
SET status = 'RETRIED', resolved_at = %(now)s,
    requeued_as_id = ((SELECT jsonb_object_agg(id, entry_id) FROM letter) -> id::text)::bigint
WHERE id = ANY(ARRAY(SELECT id FROM letter))
RETURNING id, requeued_as_id


-- name: mark_requeued (postgresql)
-- `entries` maps each dead letter's id to that of the entry that serves it.
UPDATE trax_dead_letter
SET status = 'RETRIED', resolved_at = %(now)s, requeued_as_id = (entries -> id::text)::bigint
FROM (SELECT %(entries)s::jsonb OFFSET 0) given(entries)
WHERE id = ANY(ARRAY(SELECT jsonb_object_keys(entries)::bigint)) AND resolved_at IS NULL
RETURNING id


-- name: mark_requeued (sqlite)
UPDATE trax_dead_letter
SET status = 'RETRIED', resolved_at = %(now)s, requeued_as_id = entry_id
FROM (SELECT CAST(key AS integer) letter_id, value entry_id FROM json_each(%(entries)s))
WHERE id = letter_id AND resolved_at IS NULL
RETURNING id
