# For `promtool test rules`. Replicas a and b of watch are scraped, and the rules are evaluated, once a minute.
# An alert that flapped would miss five minutes, so the count of its firing minutes shows that it didn't.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
- name: a stuck gang alerts after five minutes, and no longer once it is fixed
  interval: 1m
  input_series:
  - {series: &lag-a 'gangkeeper_watch_lag_seconds{job="watch",instance="a"}', values: 0x60}
  - series: &stuck-a 'gangkeeper_gang_stuck_since_seconds{job="watch",instance="a",namespace="team",kind="MPIJob",name="train",cause="member-lost"}'
    values: _x10 540x9 stale
  - series: &idle-a 'gangkeeper_idle_devices_overdue{job="watch",instance="a",namespace="team",resource="nvidia.com/gpu"}'
    values: _x10 24x9 stale
  alert_rule_test:
  - {eval_time: 14m, alertname: GangStuck}
  - eval_time: 15m
    alertname: GangStuck
    exp_alerts:
    - exp_labels: {severity: warning, namespace: team, kind: MPIJob, name: train, cause: member-lost}
      exp_annotations:
        summary: 'MPIJob team/train is stuck: member-lost.'
        description: It won't run until someone acts. For the cause and the fix, run gangkeeper why train -n team
  - eval_time: 15m
    alertname: GangHoldsIdleDevices
    exp_alerts:
    - exp_labels: {severity: warning, namespace: team, resource: nvidia.com/gpu}
      exp_annotations:
        summary: Half-started gangs in namespace team hold nvidia.com/gpu that they can't use.
        description: >-
          They are stuck, or have lacked some of their pods for more than ten minutes. To list them, run
          gangkeeper why -n team
  - {eval_time: 20m, alertname: GangStuck}
  - {eval_time: 20m, alertname: GangHoldsIdleDevices}
  promql_expr_test:
  - expr: &firing-minutes sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[2h]))
    eval_time: 60m
    exp_samples:
    - {labels: &stuck '{alertname="GangStuck"}', value: 5}
    - {labels: &idle '{alertname="GangHoldsIdleDevices"}', value: 5}

- name: long waits, gangs that are starting, a lag under churn and a standby raise nothing
  interval: 1m
  input_series:
  - {series: *lag-a, values: 120x60}
  - {series: 'gangkeeper_watch_leader{job="watch",instance="b"}', values: 0x60}
  - series: gangkeeper_gangs{job="watch",instance="a",namespace="team",queue="main",state="waiting",cause="queue-full"}
    values: 40x60
  - series: gangkeeper_idle_resource{job="watch",instance="a",namespace="team",resource="nvidia.com/gpu"}
    values: 8x60
  - {series: *idle-a, values: 0x60}
  - {series: 'gangkeeper_watch_unseen{job="watch",instance="b",kind="pods",state="syncing"}', values: 1x60}
  promql_expr_test:
  - {expr: *firing-minutes, eval_time: 60m}

- name: two leaders that are scraped at once give one alert
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x21 stale}
  - {series: *stuck-a, values: 540x21 stale}
  - {series: *idle-a, values: 24x21 stale}
  - {series: &lag-b 'gangkeeper_watch_lag_seconds{job="watch",instance="b"}', values: _x20 0x40}
  - series: &stuck-b 'gangkeeper_gang_stuck_since_seconds{job="watch",instance="b",namespace="team",kind="MPIJob",name="train",cause="member-lost"}'
    values: _x20 540x40
  - series: &idle-b 'gangkeeper_idle_devices_overdue{job="watch",instance="b",namespace="team",resource="nvidia.com/gpu"}'
    values: _x20 24x40
  promql_expr_test:
  - &unbroken
    expr: *firing-minutes
    eval_time: 60m
    exp_samples: [{labels: *stuck, value: 56}, {labels: *idle, value: 56}]

- name: three minutes with no leader don't interrupt an alert
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x19 stale}
  - {series: *stuck-a, values: 540x19 stale}
  - {series: *idle-a, values: 24x19 stale}
  - {series: *lag-b, values: _x23 0x37}
  - {series: *stuck-b, values: _x23 540x37}
  - {series: *idle-b, values: _x23 24x37}
  promql_expr_test: [*unbroken]

- name: a gang that was fixed between two leaders stops alerting with the new one's first scrape
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x19 stale}
  - {series: *stuck-a, values: 540x19 stale}
  - {series: *idle-a, values: 24x19 stale}
  - {series: *lag-b, values: _x23 0x37}
  promql_expr_test:
  - expr: *firing-minutes
    eval_time: 60m
    exp_samples: [{labels: *stuck, value: 18}, {labels: *idle, value: 18}]

- name: a gang that was fixed just before the leader went does not come back
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x19 stale}
  - {series: *stuck-a, values: 540x17 stale}
  - {series: *idle-a, values: 24x17 stale}
  - {series: *lag-b, values: _x24 0x36}
  promql_expr_test:
  - {expr: 'ALERTS{alertname!="GangkeeperWatchStale"}', eval_time: 21m}
  - expr: *firing-minutes
    eval_time: 60m
    exp_samples: [{labels: *stuck, value: 13}, {labels: *idle, value: 13}]

- name: once nobody reports, the alert about watch takes the place of the tenants'
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x19 stale}
  - {series: *stuck-a, values: 540x19 stale}
  - {series: *idle-a, values: 24x19 stale}
  alert_rule_test: &stale-from-25m
  - {eval_time: 24m, alertname: GangkeeperWatchStale}
  - eval_time: 25m
    alertname: GangkeeperWatchStale
    exp_alerts:
    - exp_labels: {severity: warning}
      exp_annotations:
        summary: gangkeeper watch reports nothing, or is more than five minutes behind.
        description: &what-to-do >-
          A gang may be stuck with no alert. Run gangkeeper doctor. If that passes, check that the
          NetworkPolicy gangkeeper-watch lets Prometheus' namespace in.
  promql_expr_test: &handed-over
  - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
    eval_time: 26m
    exp_samples:
    - {labels: *stuck, value: 1}
    - {labels: *idle, value: 1}
    - {labels: &stale '{alertname="GangkeeperWatchStale"}', value: 1}
  - {expr: *firing, eval_time: 30m, exp_samples: [{labels: *stale, value: 1}]}

- name: the same holds for a leader that keeps exporting old answers
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x19 300+60x40}
  - {series: *stuck-a, values: 540x60}
  - {series: *idle-a, values: 24x60}
  alert_rule_test: *stale-from-25m
  promql_expr_test: *handed-over

- name: an alert that was still pending does not fire while nobody reports
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x19 stale}
  - {series: *stuck-a, values: _x18 540x1 stale}
  - {series: *idle-a, values: _x18 24x1 stale}
  promql_expr_test:
  - {expr: *firing-minutes, eval_time: 30m, exp_samples: [{labels: *stale, value: 6}]}

- name: a kind that neither replica may read gives one alert, which ends with the fault
  interval: 1m
  input_series:
  - {series: *lag-a, values: 0x60}
  - {series: 'gangkeeper_watch_unseen{job="watch",instance="a",kind="nodes",state="forbidden"}', values: 1x9 stale}
  - {series: 'gangkeeper_watch_unseen{job="watch",instance="b",kind="nodes",state="forbidden"}', values: 1x9 stale}
  alert_rule_test:
  - eval_time: 9m
    alertname: GangkeeperWatchStale
    exp_alerts:
    - exp_labels: {severity: warning, kind: nodes}
      exp_annotations: {summary: gangkeeper watch can't read nodes., description: *what-to-do}
  - {eval_time: 10m, alertname: GangkeeperWatchStale}
