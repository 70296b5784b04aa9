# Alert rules for Trax's /metrics. They expect the scrape job to be named "trax".
# Each takes the max over instances, since every node reports the same figures.
groups:
  - name: trax
    rules:
      - alert: TraxUnreachable
        expr: absent(up{job="trax"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Trax's metrics cannot be read, so none of its other alerts can fire.

      - alert: TraxNoHostOnline
        expr: max(trax_hosts{state="online"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No Trax host is online, so no job runs.

      - alert: TraxQueueStalled
        expr: max by (train) (trax_queue_delay_seconds) > 900
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A job of {{ $labels.train }} has been due for {{ $value | humanizeDuration }}.

      # A few failures among a few runs say little, so this needs ten of them.
      - alert: TraxTrainFailing
        expr: >
          max by (train) (trax_train_failure_ratio) > 0.25
          and max by (train) (trax_train_runs{state="FAILED"}) >= 10
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the runs of {{ $labels.train }} failed in the last hour."

      - alert: TraxTrainSlower
        expr: >
          max by (train) (trax_train_duration_seconds{percentile="95"}) > 1
          and max by (train) (trax_train_duration_seconds{percentile="95"})
            > 3 * max by (train) (trax_train_duration_seconds{percentile="95"} offset 1d)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The p95 of {{ $labels.train }} is {{ $value | humanizeDuration }}, over three times yesterday's.

      - alert: TraxRunOverdue
        expr: max by (train) (trax_overdue_runs) > 0
        labels: {severity: critical}
        annotations:
          summary: A run of {{ $labels.train }} did not stop after its timeout.

      - alert: TraxDeadLetters
        expr: max by (train) (trax_dead_letters) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Dead letters of {{ $labels.train }} that await: {{ $value }}."

      - alert: TraxTrainLeftPaused
        expr: max by (train) (trax_train_paused) == 1 and max by (train) (trax_queue_depth) > 0
        for: 4h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.train }} has been paused for four hours, with jobs queued."

      - alert: TraxOperationHalted
        expr: max by (status) (trax_bulk_operations{status=~"FAILED|PAUSED"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: A bulk operation has been {{ $labels.status }} for half an hour.
