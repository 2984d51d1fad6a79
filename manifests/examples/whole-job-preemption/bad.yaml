# Warned about by gang-partial-preemption: with the Volcano configuration in ../cluster.yaml, a more
# urgent job can evict one of these pods and leave two holding their CPUs.
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: backfill
spec:
  schedulerName: volcano
  minAvailable: 3
  priorityClassName: low
  queue: research
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: busybox:1.37
          command: [sleep, "600"]
          resources:
            requests: {cpu: "1"}
