apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: gangkeeper-watch
spec:
  groups:
  - name: gangkeeper-watch
    # Only the leader exports the gangs' series and the lag, so `lag < 300` means that the answers are current.
    # While they are, the first half of each tenant's alert decides. While they aren't, as between two leaders, the
    # second half keeps what was firing, for ten minutes at most. GangkeeperWatchStale has fired by then.
    rules:
    - alert: GangStuck
      expr: |
        max by (namespace, kind, name, cause) (
          gangkeeper_gang_stuck_since_seconds and on (job, instance) gangkeeper_watch_lag_seconds < 300
        )
        or max by (namespace, kind, name, cause) (
          ALERTS{alertname="GangStuck", alertstate="firing"}
          unless on () gangkeeper_watch_lag_seconds < 300
          and on () min_over_time(gangkeeper_watch_lag_seconds[10m]) < 300
        )
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: '{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} is stuck: {{ $labels.cause }}.'
        description: >-
          It won't run until someone acts. For the cause and the fix, run
          gangkeeper why {{ $labels.name }} -n {{ $labels.namespace }}
    - alert: GangHoldsIdleDevices
      expr: |
        max by (namespace, resource) (
          gangkeeper_idle_devices_overdue > 0 and on (job, instance) gangkeeper_watch_lag_seconds < 300
        )
        or max by (namespace, resource) (
          ALERTS{alertname="GangHoldsIdleDevices", alertstate="firing"}
          unless on () gangkeeper_watch_lag_seconds < 300
          and on () min_over_time(gangkeeper_watch_lag_seconds[10m]) < 300
        )
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: Half-started gangs in namespace {{ $labels.namespace }} hold {{ $labels.resource }} that they can't use.
        description: >-
          They are stuck, or have lacked some of their pods for more than ten minutes. To list them, run
          gangkeeper why -n {{ $labels.namespace }}
    - alert: GangkeeperWatchStale
      expr: |
        absent(gangkeeper_watch_lag_seconds < 300)
        or max by (kind) (gangkeeper_watch_unseen{state=~"forbidden|unreadable"})
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: >-
          gangkeeper watch {{ if $labels.kind }}can't read {{ $labels.kind }}{{ else }}reports nothing, or is
          more than five minutes behind{{ end }}.
        description: >-
          A gang may be stuck with no alert. Run gangkeeper doctor. If that passes, check that the
          NetworkPolicy gangkeeper-watch lets Prometheus' namespace in.
    - alert: GangkeeperWatchReloadFailed
      # Only the webhook has a certificate. Where it runs, GangkeeperReloadFailed covers both.
      expr: |
        increase(gangkeeper_reloads_total{result="failed"}[1h]) > 0
        unless on () gangkeeper_certificate_expiry_timestamp_seconds
      labels: {severity: warning}
      annotations:
        summary: gangkeeper watch could not load a new policy file in the last hour.
        description: The last good one stays in use, but a new pod won't start with a bad one.
