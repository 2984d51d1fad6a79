# Kueue queues this job as "critical". ../cluster.yaml maps that to the PriorityClass "high", which
# gangkeeper gives to its pods.
apiVersion: batch/v1
kind: Job
metadata:
  name: report
  labels:
    kueue.x-k8s.io/queue-name: team
    kueue.x-k8s.io/priority-class: critical
spec:
  parallelism: 2
  completions: 2
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: busybox:1.37
        command: [sleep, "600"]
        resources:
          requests: {cpu: "1"}
