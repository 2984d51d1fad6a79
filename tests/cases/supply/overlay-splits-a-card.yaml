about: The pool's machines have one card, and a NodeOverlay tells Karpenter that it is advertised as four.
source: https://github.com/kubernetes-sigs/karpenter/blob/2266468104f36373ed002241afaee2d3bbc26078/pkg/apis/v1alpha1/nodeoverlay.go
cluster:
- apiVersion: v1
  kind: Node
  metadata: {name: system}
  status:
    capacity: {cpu: '4', memory: 16Gi, pods: '110'}
    allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: sliced}
  spec:
    template:
      spec:
        nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
        requirements:
        - {key: karpenter.k8s.aws/instance-gpu-count, operator: In, values: ['1']}
- apiVersion: karpenter.sh/v1alpha1
  kind: NodeOverlay
  metadata: {name: sliced}
  spec:
    requirements:
    - {key: karpenter.sh/nodepool, operator: In, values: [sliced]}
    capacity: {nvidia.com/gpu: '4'}
submit:
  apiVersion: v1
  kind: Pod
  metadata: {name: train}
  spec:
    schedulerName: volcano
    containers:
    - name: main
      image: busybox
      resources:
        limits: {nvidia.com/gpu: '2'}
expect: {allowed: true, quiet: true}
