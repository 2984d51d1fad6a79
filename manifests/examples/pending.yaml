# A snapshot of three Volcano Jobs in one queue, for: gangkeeper why --objects manifests/examples/pending.yaml
apiVersion: v1
items:
- apiVersion: gangkeeper.io/v1
  kind: Snapshot
  metadata:
    name: coverage
  takenAt: '2026-12-26T08:43:04Z'
  writtenBy: 0.1.0
  listed:
    namespaces: []
    priorityclasses.scheduling.k8s.io: ['*']
    resourcequotas: ['*']
    limitranges: ['*']
    runtimeclasses.node.k8s.io: ['*']
    serviceaccounts: ['*']
    persistentvolumeclaims: ['*']
    nodes: ['*']
    nodepools.karpenter.sh: ['*']
    deviceclasses.resource.k8s.io: ['*']
    queues.scheduling.volcano.sh: ['*']
    hypernodes.topology.volcano.sh: ['*']
    configmaps: []
    localqueues.kueue.x-k8s.io: ['*']
    clusterqueues.kueue.x-k8s.io: ['*']
    cohorts.kueue.x-k8s.io: ['*']
    resourceflavors.kueue.x-k8s.io: ['*']
    topologies.kueue.x-k8s.io: ['*']
    workloadpriorityclasses.kueue.x-k8s.io: ['*']
    admissionchecks.kueue.x-k8s.io: ['*']
    trainingruntimes.trainer.kubeflow.org: ['*']
    clustertrainingruntimes.trainer.kubeflow.org: ['*']
    pods: ['*']
    podgroups.scheduling.volcano.sh: ['*']
    workloads.kueue.x-k8s.io: ['*']
    podgroups.scheduling.x-k8s.io: ['*']
    jobs.batch.volcano.sh: ['*']
    mpijobs.kubeflow.org: ['*']
    pytorchjobs.kubeflow.org: ['*']
    tfjobs.kubeflow.org: ['*']
    xgboostjobs.kubeflow.org: ['*']
    paddlejobs.kubeflow.org: ['*']
    jaxjobs.kubeflow.org: ['*']
    trainjobs.trainer.kubeflow.org: ['*']
    rayclusters.ray.io: ['*']
    rayjobs.ray.io: ['*']
    sparkapplications.sparkoperator.k8s.io: ['*']
    jobsets.jobset.x-k8s.io: ['*']
    leaderworkersets.leaderworkerset.x-k8s.io: ['*']
    jobs.batch: ['*']
    cronjobs.batch: ['*']
    deployments.apps: ['*']
    statefulsets.apps: ['*']
    rayservices.ray.io: ['*']
    raycronjobs.ray.io: ['*']
    cronjobs.batch.volcano.sh: ['*']
    scheduledsparkapplications.sparkoperator.k8s.io: ['*']
    appwrappers.workload.codeflare.dev: ['*']
    replicasets.apps: ['*']
    events: ['*']
  readByName:
    namespaces: [research]
    configmaps:
    - volcano-system/volcano-scheduler-configmap
    - kube-system/cluster-autoscaler-status
  notServed:
  - podgroups.scheduling.k8s.io
  - workloads.scheduling.k8s.io
  - podgroups.scheduling.run.ai
  missing: {}
  policy: null
- apiVersion: v1
  kind: Namespace
  metadata:
    name: research
    uid: 50a78659-9561-4720-a41f-58fd0def5d73
    creationTimestamp: '2026-12-26T08:00:58Z'
    labels:
      kubernetes.io/metadata.name: research
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    name: system-cluster-critical
    uid: 9f8406a0-2986-4a84-afdc-9edb8f695b4f
    generation: 1
    creationTimestamp: '2026-12-26T07:59:21Z'
  value: 2000000000
  preemptionPolicy: PreemptLowerPriority
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    name: system-node-critical
    uid: 3fa13c2d-c19f-4af2-a090-b028a931fc0f
    generation: 1
    creationTimestamp: '2026-12-26T07:59:21Z'
  value: 2000001000
  preemptionPolicy: PreemptLowerPriority
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: default
    namespace: research
    uid: 0c9a430f-6dc8-4f2b-a37d-99a5eb27aa7c
    creationTimestamp: '2026-12-26T08:00:58Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: cpu-2
    uid: 6069800f-4a82-4f2d-97d8-b76b5408a347
    creationTimestamp: '2026-12-26T08:00:59Z'
    labels:
      kubernetes.io/hostname: cpu-2
      pool: cpu
  spec: {}
  status:
    capacity:
      cpu: "16"
      memory: 64Gi
      pods: "110"
    allocatable:
      cpu: "16"
      memory: 64Gi
      pods: "110"
    conditions:
    - type: Ready
      status: "True"
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    creationTimestamp: '2026-12-26T08:00:58Z'
    generation: 1
    name: research
    uid: abf6f9ff-c543-415e-a553-02b8a36c7214
  spec:
    capability:
      cpu: "4"
  status:
    allocated:
      cpu: "3"
      memory: "0"
      pods: "3"
    state: Open
- apiVersion: v1
  kind: Pod
  metadata:
    name: first-w-0
    namespace: research
    uid: 1ed039ac-127b-4fad-a259-b2c37b3169e7
    generation: 1
    creationTimestamp: '2026-12-26T08:00:58Z'
    labels:
      volcano.sh/job-name: ""
      volcano.sh/job-namespace: ""
      volcano.sh/queue-name: ""
      volcano.sh/task-index: ""
      volcano.sh/task-spec: w
    annotations:
      scheduling.k8s.io/group-name: first-pg
      volcano.sh/job-name: ""
      volcano.sh/job-retry-count: ""
      volcano.sh/job-version: ""
      volcano.sh/queue-name: ""
      volcano.sh/task-index: ""
      volcano.sh/task-spec: w
      volcano.sh/template-uid: ""
    ownerReferences:
    - apiVersion: batch.volcano.sh/v1alpha1
      kind: Job
      name: first
      uid: ec1c0aad-3f64-4fb2-aff8-95bb62bb6410
      controller: true
  spec:
    containers:
    - resources:
        requests:
          cpu: "1"
    nodeName: cpu-2
    schedulerName: volcano
    priority: 0
  status:
    phase: Running
    conditions:
    - type: Initialized
      status: "True"
    - type: ContainersReady
      status: "True"
    - type: Ready
      status: "True"
    - type: PodScheduled
      status: "True"
    containerStatuses:
    - name: main
- apiVersion: v1
  kind: Pod
  metadata:
    name: first-w-1
    namespace: research
    uid: dd854f44-fa2a-44c1-802d-88b326a0da95
    generation: 1
    creationTimestamp: '2026-12-26T08:00:58Z'
    labels:
      volcano.sh/job-name: ""
      volcano.sh/job-namespace: ""
      volcano.sh/queue-name: ""
      volcano.sh/task-index: ""
      volcano.sh/task-spec: w
    annotations:
      scheduling.k8s.io/group-name: first-pg
      volcano.sh/job-name: ""
      volcano.sh/job-retry-count: ""
      volcano.sh/job-version: ""
      volcano.sh/queue-name: ""
      volcano.sh/task-index: ""
      volcano.sh/task-spec: w
      volcano.sh/template-uid: ""
    ownerReferences:
    - apiVersion: batch.volcano.sh/v1alpha1
      kind: Job
      name: first
      uid: ec1c0aad-3f64-4fb2-aff8-95bb62bb6410
      controller: true
  spec:
    containers:
    - resources:
        requests:
          cpu: "1"
    nodeName: cpu-2
    schedulerName: volcano
    priority: 0
  status:
    phase: Running
    conditions:
    - type: Initialized
      status: "True"
    - type: ContainersReady
      status: "True"
    - type: Ready
      status: "True"
    - type: PodScheduled
      status: "True"
    containerStatuses:
    - name: main
- apiVersion: v1
  kind: Pod
  metadata:
    name: first-w-2
    namespace: research
    uid: 78e26a3a-4d9f-4147-ad58-efb29c6a65ae
    generation: 1
    creationTimestamp: '2026-12-26T08:00:58Z'
    labels:
      volcano.sh/job-name: ""
      volcano.sh/job-namespace: ""
      volcano.sh/queue-name: ""
      volcano.sh/task-index: ""
      volcano.sh/task-spec: w
    annotations:
      scheduling.k8s.io/group-name: first-pg
      volcano.sh/job-name: ""
      volcano.sh/job-retry-count: ""
      volcano.sh/job-version: ""
      volcano.sh/queue-name: ""
      volcano.sh/task-index: ""
      volcano.sh/task-spec: w
      volcano.sh/template-uid: ""
    ownerReferences:
    - apiVersion: batch.volcano.sh/v1alpha1
      kind: Job
      name: first
      uid: ec1c0aad-3f64-4fb2-aff8-95bb62bb6410
      controller: true
  spec:
    containers:
    - resources:
        requests:
          cpu: "1"
    nodeName: cpu-2
    schedulerName: volcano
    priority: 0
  status:
    phase: Running
    conditions:
    - type: Initialized
      status: "True"
    - type: ContainersReady
      status: "True"
    - type: Ready
      status: "True"
    - type: PodScheduled
      status: "True"
    containerStatuses:
    - name: main
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata:
    creationTimestamp: '2026-12-26T08:00:58Z'
    generation: 1
    name: first-pg
    namespace: research
    ownerReferences:
    - apiVersion: batch.volcano.sh/v1alpha1
      controller: true
      kind: Job
      name: first
      uid: ec1c0aad-3f64-4fb2-aff8-95bb62bb6410
    uid: 274835e7-dee8-44ac-af22-e933f49005a9
  spec:
    minMember: 3
    minResources:
      count/pods: "3"
      cpu: "3"
      pods: "3"
      requests.cpu: "3"
    minTaskMember:
      w: 3
    queue: research
  status:
    conditions:
    - reason: ""
      status: "True"
      type: Scheduled
    phase: Running
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata:
    creationTimestamp: '2026-12-26T08:00:59Z'
    generation: 1
    name: huge-pg
    namespace: research
    ownerReferences:
    - apiVersion: batch.volcano.sh/v1alpha1
      controller: true
      kind: Job
      name: huge
      uid: a47e7301-c1eb-4576-ab05-41b09f947a79
    uid: 94e3a58b-6476-43c6-81ac-d594ac6eca9e
  spec:
    minMember: 5
    minResources:
      count/pods: "5"
      cpu: "5"
      pods: "5"
      requests.cpu: "5"
    minTaskMember:
      w: 5
    queue: research
  status:
    phase: Pending
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata:
    creationTimestamp: '2026-12-26T08:00:58Z'
    generation: 1
    name: train-pg
    namespace: research
    ownerReferences:
    - apiVersion: batch.volcano.sh/v1alpha1
      controller: true
      kind: Job
      name: train
      uid: 096cd3f0-3c68-491a-bc68-aaffc3b6c3ca
    uid: debe15fa-2e06-4acb-8f72-0a135df62505
  spec:
    minMember: 3
    minResources:
      count/pods: "3"
      cpu: "3"
      pods: "3"
      requests.cpu: "3"
    minTaskMember:
      w: 3
    queue: research
  status:
    phase: Pending
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-26T08:00:58Z'
    generation: 1
    name: first
    namespace: research
    uid: ec1c0aad-3f64-4fb2-aff8-95bb62bb6410
  spec:
    maxRetry: 3
    minAvailable: 3
    queue: research
    schedulerName: volcano
    tasks:
    - minAvailable: 3
      name: w
      replicas: 3
      template:
        metadata: {}
        spec:
          containers:
          - resources:
              requests:
                cpu: "1"
          schedulerName: volcano
  status:
    conditions:
    - status: Pending
    - status: Running
    state:
      phase: Running
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-26T08:00:59Z'
    generation: 1
    name: huge
    namespace: research
    uid: a47e7301-c1eb-4576-ab05-41b09f947a79
  spec:
    maxRetry: 3
    minAvailable: 5
    queue: research
    schedulerName: volcano
    tasks:
    - minAvailable: 5
      name: w
      replicas: 5
      template:
        metadata: {}
        spec:
          containers:
          - resources:
              requests:
                cpu: "1"
          schedulerName: volcano
  status:
    conditions:
    - status: Pending
    state:
      phase: Pending
- apiVersion: batch.volcano.sh/v1alpha1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-26T08:00:58Z'
    generation: 1
    name: train
    namespace: research
    uid: 096cd3f0-3c68-491a-bc68-aaffc3b6c3ca
  spec:
    maxRetry: 3
    minAvailable: 3
    queue: research
    schedulerName: volcano
    tasks:
    - minAvailable: 3
      name: w
      replicas: 3
      template:
        metadata: {}
        spec:
          containers:
          - resources:
              requests:
                cpu: "1"
          schedulerName: volcano
  status:
    conditions:
    - status: Pending
    state:
      phase: Pending
- apiVersion: v1
  kind: Event
  metadata:
    name: huge.18f48d99e8d7f2f4
    namespace: research
    uid: 23081a18-9a64-485c-86a3-b9c7ea19ebce
    creationTimestamp: '2026-12-26T08:00:59Z'
  involvedObject:
    kind: PodGroup
    name: huge-pg
    uid: 94e3a58b-6476-43c6-81ac-d594ac6eca9e
  reason: Unschedulable
  message: queue resource quota insufficient
  lastTimestamp: '2026-12-25T16:57:49Z'
  type: Normal
- apiVersion: v1
  kind: Event
  metadata:
    name: train.18f48d9e746988fb
    namespace: research
    uid: de14e508-1b10-4933-8bdd-cc27d2533f8f
    creationTimestamp: '2026-12-26T08:00:58Z'
  involvedObject:
    kind: PodGroup
    name: train-pg
    uid: debe15fa-2e06-4acb-8f72-0a135df62505
  reason: Unschedulable
  message: queue resource quota insufficient
  lastTimestamp: '2026-12-25T16:58:07Z'
  type: Normal
kind: List
