# The operator gives the class only to the PodGroup. gangkeeper gives it to the launcher and the
# workers too, as they are created. --explain shows it.
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: pi
spec:
  runPolicy:
    schedulingPolicy:
      minAvailable: 3
      priorityClass: high
      queue: research
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        metadata:
          annotations: {volcano.sh/preemptable: "false"}  # or cluster.yaml's preemption could split the gang
        spec:
          restartPolicy: Never
          containers:
          - name: launcher
            image: busybox:1.37
            command: [sleep, "600"]
            resources:
              requests: {cpu: "1"}
    Worker:
      replicas: 2
      template:
        metadata:
          annotations: {volcano.sh/preemptable: "false"}  # or cluster.yaml's preemption could split the gang
        spec:
          restartPolicy: Never
          containers:
          - name: worker
            image: busybox:1.37
            command: [sleep, "600"]
            resources:
              requests: {cpu: "1"}
