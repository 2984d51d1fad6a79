apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: gangkeeper
spec:
  groups:
  - name: gangkeeper
    rules:
    - alert: GangkeeperDown
      expr: absent(gangkeeper_certificate_expiry_timestamp_seconds)
      for: 5m
      labels: {severity: critical}
      annotations:
        summary: No replica of gangkeeper's webhook reports metrics.
        description: Gang jobs are admitted unchecked and unpatched, or refused if the webhooks fail closed.
    - alert: GangkeeperFailingOpen
      # The API server's own count, so Prometheus must scrape the API server. A series begins at its first
      # failure, which increase() misses, so the second half finds one that is new on a known API server.
      expr: |
        sum by (name) (
          increase(apiserver_admission_webhook_fail_open_count{name=~".+[.]gangkeeper[.]io"}[10m]) > 0
          or (
            apiserver_admission_webhook_fail_open_count{name=~".+[.]gangkeeper[.]io"} > 0
            unless apiserver_admission_webhook_fail_open_count offset 10m
          ) and on (job, instance) up offset 10m == 1
        )
      labels: {severity: warning}
      annotations:
        summary: The API server could not call {{ $labels.name }} in the last 10 minutes.
        description: It admitted those requests unchecked and unpatched. Run gangkeeper doctor, then gangkeeper audit.
    - alert: GangkeeperErrors
      expr: |
        sum(rate(gangkeeper_requests_total{result="error"}[5m]))
          / sum(rate(gangkeeper_requests_total[5m])) > 0.01
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: More than 1% of reviews end in an internal error.
        description: The failure policy decides these requests. The server's log has the traceback.
    - alert: GangkeeperSlow
      expr: |
        histogram_quantile(0.99, sum by (le) (rate(gangkeeper_request_duration_seconds_bucket[5m]))) > 0.5
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: The slowest 1% of reviews take more than 0.5 s.
        description: The API server gives up at the webhooks' timeout, 5 s by default. Look at live reads and at the pods' CPU.
    - alert: GangkeeperCacheNotWatching
      # The pods of watch have this metric too, and an alert of their own.
      expr: |
        sum without (state) (gangkeeper_cache_state{state=~"syncing|disconnected|forbidden|unreadable"}) > 0
          unless on (job, instance) gangkeeper_watch_leader
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: gangkeeper is not watching {{ $labels.kind }}.
        description: The webhook skips the checks and injections that need that kind. Check the ClusterRole and the API server.
    - alert: GangkeeperCertificateExpiring
      expr: gangkeeper_certificate_expiry_timestamp_seconds - time() < 14 * 86400
      for: 10m
      labels: {severity: warning}
      annotations:
        summary: The serving certificate expires within 14 days.
        description: Check cert-manager's Certificate, or run gangkeeper certs --renew.
    - alert: GangkeeperReloadFailed
      expr: increase(gangkeeper_reloads_total{result="failed"}[1h]) > 0
      labels: {severity: warning}
      annotations:
        summary: gangkeeper could not load a new {{ $labels.file }} file in the last hour.
        description: The last good one stays in use, but a new pod won't start with a bad one.
