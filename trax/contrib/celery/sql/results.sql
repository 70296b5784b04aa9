-- Celery's results and chords. Sets of rows arrive as JSON, in one parameter.


-- name: given_results (postgresql)
SELECT DISTINCT ON (it ->> 2) it ->> 2, it ->> 3, it ->> 4, (it ->> 5)::timestamptz
FROM jsonb_array_elements(%(rows)s::jsonb) it


-- name: given_results (sqlite)
SELECT json_extract(value, '$[2]'), json_extract(value, '$[3]'), json_extract(value, '$[4]'),
    json_extract(value, '$[5]')
FROM json_each(%(rows)s)


-- name: is_of_no_run (postgresql)
it ->> 0 IS NULL


-- name: is_of_no_run (sqlite)
json_extract(value, '$[0]') IS NULL


-- name: store_results
-- Nothing but another success replaces a success, as in Celery's own backends.
INSERT INTO trax_celery_result (key, status, value, expires_at)
{given_results} WHERE {is_of_no_run} OR {of_its_own_run}
ON CONFLICT (key) DO UPDATE
SET (status, value, expires_at) = (excluded.status, excluded.value, excluded.expires_at)
WHERE trax_celery_result.status <> 'SUCCESS' OR excluded.status = 'SUCCESS'


-- name: read_results
SELECT key, value FROM trax_celery_result WHERE key {among_names}


-- name: has_result
-- Every `delay()` runs this, and it is quicker to plan than `read_results`.
SELECT 1 FROM trax_celery_result WHERE key = %(key)s


-- name: given_parts (postgresql)
SELECT it ->> 0, it ->> 1, (it ->> 2)::int, it ->> 3, it ->> 4
FROM jsonb_array_elements(%(rows)s::jsonb) it


-- name: given_parts (sqlite)
SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
    json_extract(value, '$[3]'), json_extract(value, '$[4]')
FROM json_each(%(rows)s) WHERE true


-- name: given_counts (postgresql)
SELECT it ->> 0, (it ->> 1)::int, (it ->> 2)::int, (it ->> 3)::int, it ->> 4, %(now)s
FROM jsonb_array_elements(%(rows)s::jsonb) it


-- name: given_counts (sqlite)
SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
    json_extract(value, '$[3]'), json_extract(value, '$[4]'), %(now)s
FROM json_each(%(rows)s) WHERE true


-- name: insert_parts
INSERT INTO trax_celery_chord_part (chord_id, task_id, position, status, value)
{given_parts} ON CONFLICT (chord_id, task_id)


-- name: add_parts
{insert_parts} DO NOTHING RETURNING chord_id, task_id


-- name: replace_parts
{insert_parts} DO UPDATE SET (status, value) = (excluded.status, excluded.value)
WHERE trax_celery_chord_part.status <> 'SUCCESS'


-- name: count_parts
-- Each row is a chord, how many more members have returned, how many were added, its size if that
-- is given now, and its body. The last column says whether all its members have returned.
INSERT INTO trax_celery_chord (group_id, returned, added, size, body, changed_at)
{given_counts}
ON CONFLICT (group_id) DO UPDATE
SET returned = trax_celery_chord.returned + excluded.returned,
    added = trax_celery_chord.added + excluded.added,
    size = coalesce(excluded.size, trax_celery_chord.size),
    body = coalesce(trax_celery_chord.body, excluded.body),
    changed_at = excluded.changed_at
RETURNING group_id, returned >= size + added AND returned > 0 AND NOT has_fired
