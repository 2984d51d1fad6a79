# Warned about by group-name-overwritten: in a group whose minimum is 1 this job would stop being a
# gang, so gangkeeper leaves its pods in the group that Volcano generates.
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: pg-of-one
spec:
  minMember: 1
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
          scheduling.k8s.io/group-name: pg-of-one
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: busybox:1.37
          command: [sleep, "600"]
          resources:
            requests: {cpu: "1"}
