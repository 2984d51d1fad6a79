# Warned about by priority-inversion: with the classes in ../cluster.yaml, this job goes to the
# front of the queue, and then any ordinary pod can preempt its pods.
apiVersion: batch/v1
kind: Job
metadata:
  name: report
  labels:
    kueue.x-k8s.io/queue-name: team
    kueue.x-k8s.io/priority-class: urgent
spec:
  parallelism: 2
  completions: 2
  suspend: true
  template:
    spec:
      priorityClassName: scavenger
      restartPolicy: Never
      containers:
      - name: main
        image: busybox:1.37
        command: [sleep, "600"]
        resources:
          requests: {cpu: "1"}
