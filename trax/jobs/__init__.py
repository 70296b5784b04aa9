"""What spans manifests, runs and dead letters: queueing, holds, schedule sync and health."""
