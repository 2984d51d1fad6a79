# The annotation makes gangkeeper add a restart policy: when one pod is evicted all three go, and
# they wait again as a gang.
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: backfill
  annotations:
    gangkeeper.io/preemption: whole-job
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
