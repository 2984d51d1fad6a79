# Volcano would overwrite the template's group name and leave pg empty. pg has the job's queue and
# minimum, so gangkeeper points the job's pods at it.
# With ../cluster.yaml, pg also hears what that cluster's preemption can do to any gang.
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: pg
spec:
  minMember: 3
  minResources: {cpu: "3"}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: sleepers
  annotations:
    gangkeeper.io/preemption: whole-job
spec:
  schedulerName: volcano
  minAvailable: 3
  tasks:
  - name: sleep
    replicas: 3
    template:
      metadata:
        annotations:
          scheduling.k8s.io/group-name: pg
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: busybox:1.37
          command: [sleep, "600"]
          resources:
            requests: {cpu: "1"}
