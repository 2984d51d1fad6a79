about: The pods name the template of a ComputeDomain, which NVIDIA's driver has yet to make.
cluster:
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: compute-domain-default-channel.nvidia.com}
  spec: {}
objects:
- apiVersion: resource.nvidia.com/v1beta1
  kind: ComputeDomain
  metadata: {name: train}
  spec:
    numNodes: 0
    channel:
      resourceClaimTemplate: {name: train-channel}
submit:
  apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata: {name: train}
  spec:
    schedulerName: volcano
    queue: default
    minAvailable: 2
    tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          resourceClaims:
          - {name: channel, resourceClaimTemplateName: train-channel}
          containers:
          - {name: main, image: busybox}
expect: {allowed: true, quiet: true}
