-- Triggers that record what really commits, whatever Trax believes.
CREATE TABLE witness (what text, subject text, amount bigint);

CREATE FUNCTION witness_active() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- Commits take turns here, so that each count sees all the earlier ones.
    PERFORM pg_advisory_xact_lock(1);
    INSERT INTO witness SELECT 'active', 'train', count(*) FROM trax_run
        WHERE state IN ('PENDING', 'IN_PROGRESS') AND train_name = 'soak.limited';
    INSERT INTO witness SELECT 'active', 'group', count(*) FROM trax_run
        JOIN trax_manifest manifest ON manifest.id = manifest_id
        JOIN trax_manifest_group its_group ON its_group.id = group_id
        WHERE state IN ('PENDING', 'IN_PROGRESS') AND its_group.name = 'capped';
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER witness_active AFTER INSERT ON trax_run INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.train_name = 'soak.limited' OR NEW.manifest_id IS NOT NULL)
    EXECUTE FUNCTION witness_active();

CREATE FUNCTION witness_slot() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO witness SELECT 'slot', id || ' ' || next_run_at, 1 FROM trax_manifest
        WHERE id = NEW.manifest_id;
    RETURN NULL;
END $$;
CREATE TRIGGER witness_slot AFTER INSERT ON trax_waiting_entry FOR EACH ROW
    WHEN (NEW.manifest_id IS NOT NULL AND NEW.replay_of IS NULL AND NOT NEW.by_operator)
    EXECUTE FUNCTION witness_slot();

CREATE FUNCTION witness_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO witness VALUES (TG_ARGV[0], NEW.id, 1);
    RETURN NULL;
END $$;
CREATE TRIGGER witness_resolved AFTER UPDATE OF status ON trax_dead_letter FOR EACH ROW
    EXECUTE FUNCTION witness_change('resolved');
CREATE TRIGGER witness_toggled AFTER UPDATE OF is_enabled ON trax_manifest FOR EACH ROW
    WHEN (OLD.is_enabled <> NEW.is_enabled) EXECUTE FUNCTION witness_change('toggled');

CREATE FUNCTION as_shown(run trax_run, job trax_job) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_object(
        'input', job.input, 'secrets', job.secrets, 'fields_set', job.fields_set,
        'priority', job.priority, 'queue', job.queue
    ) || jsonb_strip_nulls(to_jsonb(run))
$$;

-- The only write that an ended run may get is a copy of its job's settings.
CREATE FUNCTION witness_ended() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO witness SELECT 'rewritten', NEW.id, 1 FROM trax_job job
        WHERE id = OLD.job_id AND (OLD.input IS NOT NULL OR NEW.input IS NULL
            OR as_shown(OLD, job) <> as_shown(NEW, job));
    RETURN NULL;
END $$;
CREATE TRIGGER witness_ended AFTER UPDATE ON trax_run FOR EACH ROW
    WHEN (OLD.ended_at IS NOT NULL) EXECUTE FUNCTION witness_ended();

CREATE FUNCTION witness_triggered() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO witness SELECT 'triggered', id || ' ' || NEW.manifest_id, 1
        FROM trax_bulk_operation WHERE id = NEW.operation_id AND kind = 'TRIGGER';
    RETURN NULL;
END $$;
CREATE TRIGGER witness_triggered AFTER INSERT ON trax_waiting_entry FOR EACH ROW
    WHEN (NEW.by_operator AND NEW.replay_of IS NULL) EXECUTE FUNCTION witness_triggered();

-- By the input, and not by the key that Trax worked out from it.
CREATE FUNCTION witness_key() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(1);
    INSERT INTO witness SELECT 'key', (coalesce(run.input, job.input)::json ->> 'n')::int % 3, count(*)
        FROM trax_run run JOIN trax_job job ON job.id = job_id
        WHERE state IN ('PENDING', 'IN_PROGRESS') AND run.train_name = NEW.train_name GROUP BY 2;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER witness_key AFTER INSERT ON trax_run INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.train_name = 'soak.healthy_keyed') EXECUTE FUNCTION witness_key();

CREATE TRIGGER witness_edited AFTER UPDATE OF input ON trax_job FOR EACH ROW
    WHEN (OLD.input <> NEW.input AND NEW.train_name = 'soak.healthy_keyed')
    EXECUTE FUNCTION witness_change('edited');

-- A run shows its job's settings unless it has a copy of its own, so a change of the job can change
-- what its runs show.
CREATE FUNCTION witness_job_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO witness SELECT 'rewritten', id, 1 FROM trax_run run
        WHERE job_id = NEW.id AND as_shown(run, OLD) <> as_shown(run, NEW);
    INSERT INTO witness SELECT 'changed late', NEW.id, 1 WHERE NOT EXISTS (
        SELECT FROM trax_waiting_entry WHERE job_id = NEW.id AND withdrawn_at IS NULL
    );
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER witness_job_changed AFTER UPDATE ON trax_job INITIALLY DEFERRED
    FOR EACH ROW WHEN (
        (OLD.input, OLD.secrets, OLD.fields_set, OLD.priority, OLD.queue)
            <> (NEW.input, NEW.secrets, NEW.fields_set, NEW.priority, NEW.queue)
    )
    EXECUTE FUNCTION witness_job_changed();
