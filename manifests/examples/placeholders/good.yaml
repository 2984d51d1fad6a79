# YuniKorn reserves room for this gang with three placeholder pods. gangkeeper gives each of them
# this pod's class, as it is created.
apiVersion: v1
kind: Pod
metadata:
  name: etl-driver
  labels:
    yunikorn.apache.org/app-id: etl
  annotations:
    yunikorn.apache.org/task-group-name: driver
    yunikorn.apache.org/task-groups: |
      [{"name": "driver", "minMember": 1, "minResource": {"cpu": "1"}},
       {"name": "executors", "minMember": 2, "minResource": {"cpu": "1"}}]
spec:
  schedulerName: yunikorn
  priorityClassName: high
  restartPolicy: Never
  containers:
  - name: driver
    image: busybox:1.37
    command: [sleep, "600"]
    resources:
      requests: {cpu: "1"}
