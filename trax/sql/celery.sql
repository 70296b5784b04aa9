-- Celery's results and chords. Sets of rows arrive as JSON, in one parameter.


-- name: rows (postgresql)
(SELECT value AS it FROM jsonb_array_elements(%(rows)s::jsonb)) given


-- name: rows (sqlite)
(SELECT value AS it FROM json_each(%(rows)s)) given


-- name: first (postgresql)
it ->> 0


-- name: first (sqlite)
json_extract(it, '$[0]')


-- name: second (postgresql)
it ->> 1


-- name: second (sqlite)
json_extract(it, '$[1]')


-- name: third (postgresql)
it ->> 2


-- name: third (sqlite)
json_extract(it, '$[2]')


-- name: fourth (postgresql)
it ->> 3


-- name: fourth (sqlite)
json_extract(it, '$[3]')


-- name: fourth_as_time (postgresql)
(it ->> 3)::timestamptz


-- name: fourth_as_time (sqlite)
{fourth}


-- name: fifth (postgresql)
it ->> 4


-- name: fifth (sqlite)
json_extract(it, '$[4]')


-- name: store_results
-- Nothing but another success replaces a success, as in Celery's own backends.
INSERT INTO trax_celery_result (key, status, value, expires_at)
SELECT {first}, {second}, {third}, {fourth_as_time} FROM {rows} WHERE true
ON CONFLICT (key) DO UPDATE
SET (status, value, expires_at) = (excluded.status, excluded.value, excluded.expires_at)
WHERE trax_celery_result.status <> 'SUCCESS' OR excluded.status = 'SUCCESS'


-- name: insert_parts
INSERT INTO trax_celery_chord_part (chord_id, task_id, position, status, value)
SELECT {first}, {second}, CAST({third} AS integer), {fourth}, {fifth} FROM {rows} WHERE true
ON CONFLICT (chord_id, task_id)


-- name: add_parts
{insert_parts} DO NOTHING RETURNING chord_id, task_id


-- name: replace_parts
{insert_parts} DO UPDATE SET (status, value) = (excluded.status, excluded.value)
WHERE trax_celery_chord_part.status <> 'SUCCESS'


-- name: count_parts
-- Each row is a chord, how many more members have returned, how many were added, its size if that
-- is given now, and its body. The last column says whether all its members have returned.
INSERT INTO trax_celery_chord (group_id, returned, added, size, body, changed_at)
SELECT {first}, CAST({second} AS integer), CAST({third} AS integer), CAST({fourth} AS integer),
    {fifth}, %(now)s
FROM {rows} WHERE true
ON CONFLICT (group_id) DO UPDATE
SET returned = trax_celery_chord.returned + excluded.returned,
    added = trax_celery_chord.added + excluded.added,
    size = coalesce(excluded.size, trax_celery_chord.size),
    body = coalesce(trax_celery_chord.body, excluded.body),
    changed_at = excluded.changed_at
RETURNING group_id, returned >= size + added AND returned > 0 AND NOT has_fired


-- name: read_results (postgresql)
SELECT key, value FROM trax_celery_result WHERE key = ANY(ARRAY(SELECT {first} FROM {rows}))


-- name: read_results (sqlite)
SELECT key, value FROM trax_celery_result WHERE key IN (SELECT {first} FROM {rows})
