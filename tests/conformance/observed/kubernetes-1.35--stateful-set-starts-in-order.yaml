# Written by `make conformance`. Don't edit.
programs: {kube-apiserver: v1.35.6, kube-scheduler: v1.35.6, kubernetes-1.35: v1.35.6}
patches:
  kubernetes-1.35: ['It is OpenShift''s fork of Kubernetes, run without OpenShift''s configuration and compiled without optimisation.']
outcome: {without: hung, with: denied, advised: ran}
job:
- {apiVersion: scheduling.k8s.io/v1alpha1, kind: Workload, metadata: {name: pg}, spec: {podGroups: [{name: all, policy: {gang: {minCount: 3}}}]}}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: train}, spec: {replicas: 3, selector: {matchLabels: {app: train}}, template: {spec: {nodeSelector: {pool: this-play}, containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], workloadRef: {name: pg, podGroup: all}}, metadata: {labels: {app: train}}}}}
served:
  v1: [Namespace, Node, Pod, ResourceQuota, LimitRange, ServiceAccount, PersistentVolumeClaim, PersistentVolume]
  storage.k8s.io/v1: [StorageClass, CSIDriver]
  apps/v1: [Deployment, ReplicaSet, StatefulSet]
  batch/v1: [Job, CronJob]
  node.k8s.io/v1: [RuntimeClass]
  resource.k8s.io/v1: [DeviceClass, ResourceSlice, ResourceClaimTemplate, ResourceClaim]
  scheduling.k8s.io/v1: [PriorityClass]
  scheduling.k8s.io/v1alpha1: [Workload]
cluster:
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000, preemptionPolicy: PreemptLowerPriority}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: 10, preemptionPolicy: PreemptLowerPriority}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: scavenger}, value: -10, preemptionPolicy: PreemptLowerPriority}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-cluster-critical}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-node-critical}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
without:
  status: ['Pod: Pending, with no condition']
  twin: ran
  pods:
  - {count: 1, phase: Pending, scheduler: default-scheduler, class: '', priority: 0, group: pg, minimum: 3}
  groups:
  - {name: pg, scheduler: native, minimum: 3}
  why:
    name: statefulset.apps/train
    live: stuck min-available-deadlock
    snapshot: stuck min-available-deadlock
    objects:
    - {apiVersion: gangkeeper.io/v1, kind: Snapshot, metadata: {name: coverage}, takenAt: '2026-12-30T07:11:30Z', writtenBy: 0.1.0, listed: {namespaces: [], priorityclasses.scheduling.k8s.io: ['*'], resourcequotas: [this-play], limitranges: [this-play], runtimeclasses.node.k8s.io: ['*'], serviceaccounts: [this-play], persistentvolumeclaims: [this-play], persistentvolumes: ['*'], storageclasses.storage.k8s.io: ['*'], csidrivers.storage.k8s.io: ['*'], nodes: ['*'], deviceclasses.resource.k8s.io: ['*'], resourceslices.resource.k8s.io: ['*'], resourceclaimtemplates.resource.k8s.io: [this-play], resourceclaims.resource.k8s.io: [this-play], configmaps: [], customresourcedefinitions.apiextensions.k8s.io: [], pods: [this-play], workloads.scheduling.k8s.io: [this-play], jobs.batch: [this-play], cronjobs.batch: [this-play], deployments.apps: [this-play], statefulsets.apps: [this-play], replicasets.apps: [this-play], events: [this-play]}, readByName: {namespaces: [this-play], configmaps: [volcano-system/volcano-scheduler-configmap, kueue-system/kueue-manager-config, kube-system/cluster-autoscaler-status], customresourcedefinitions.apiextensions.k8s.io: [jobsets.jobset.x-k8s.io]}, notServed: [computedomains.resource.nvidia.com, nodepools.karpenter.sh, nodeoverlays.karpenter.sh, queues.scheduling.volcano.sh, hypernodes.topology.volcano.sh, localqueues.kueue.x-k8s.io, clusterqueues.kueue.x-k8s.io, cohorts.kueue.x-k8s.io, resourceflavors.kueue.x-k8s.io, topologies.kueue.x-k8s.io, workloadpriorityclasses.kueue.x-k8s.io, admissionchecks.kueue.x-k8s.io, queues.scheduling.run.ai, topologies.kai.scheduler, trainingruntimes.trainer.kubeflow.org, clustertrainingruntimes.trainer.kubeflow.org, podgroups.scheduling.volcano.sh, workloads.kueue.x-k8s.io, podgroups.scheduling.x-k8s.io, podgroups.scheduling.run.ai, podgroups.scheduling.k8s.io, jobs.batch.volcano.sh, mpijobs.kubeflow.org, pytorchjobs.kubeflow.org, tfjobs.kubeflow.org, xgboostjobs.kubeflow.org, paddlejobs.kubeflow.org, jaxjobs.kubeflow.org, trainjobs.trainer.kubeflow.org, rayclusters.ray.io, rayjobs.ray.io, sparkapplications.sparkoperator.k8s.io, jobsets.jobset.x-k8s.io, leaderworkersets.leaderworkerset.x-k8s.io, rayservices.ray.io, raycronjobs.ray.io, cronjobs.batch.volcano.sh, scheduledsparkapplications.sparkoperator.k8s.io, appwrappers.workload.codeflare.dev, nodeclaims.karpenter.sh, provisioningrequests.autoscaling.x-k8s.io], missing: {}, policy: null}
    - {kind: Namespace, apiVersion: v1, metadata: {name: this-play, uid: 00000000-0000-4000-8000-000000000001, labels: {kubernetes.io/metadata.name: this-play}}}
    - {metadata: {name: high, uid: 00000000-0000-4000-8000-000000000002, generation: 1}, value: 1000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: low, uid: 00000000-0000-4000-8000-000000000003, generation: 1}, value: 10, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: scavenger, uid: 00000000-0000-4000-8000-000000000004, generation: 1}, value: -10, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: system-cluster-critical, uid: 00000000-0000-4000-8000-000000000005, generation: 1}, value: 2000000000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: system-node-critical, uid: 00000000-0000-4000-8000-000000000006, generation: 1}, value: 2000001000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000007}}
    - {metadata: {name: this-play-node-0, uid: 00000000-0000-4000-8000-000000000008, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}, apiVersion: v1, kind: Node}
    - {metadata: {name: this-play-node-1, uid: 00000000-0000-4000-8000-000000000009, labels: {kubernetes.io/hostname: this-play-node-1, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}, apiVersion: v1, kind: Node}
    - {metadata: {name: train-0, namespace: this-play, uid: 00000000-0000-4000-8000-000000000010, generation: 1, creationTimestamp: '2026-12-30T07:11:11Z', ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: train, uid: 00000000-0000-4000-8000-000000000011, controller: true}]}, spec: {volumes: [{}], containers: [{resources: {requests: {cpu: '1'}}}], restartPolicy: Always, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}], priority: 0, workloadRef: {name: pg, podGroup: all}}, status: {phase: Pending}, apiVersion: v1, kind: Pod}
    - {metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000012, creationTimestamp: '2026-12-30T07:11:10Z'}, spec: {podGroups: [{name: all, policy: {gang: {minCount: 3}}}]}, apiVersion: scheduling.k8s.io/v1alpha1, kind: Workload}
    - {metadata: {name: train, namespace: this-play, uid: 00000000-0000-4000-8000-000000000011, generation: 1, creationTimestamp: '2026-12-30T07:11:10Z'}, spec: {replicas: 3, template: {metadata: {}, spec: {containers: [{resources: {requests: {cpu: '1'}}}], nodeSelector: {pool: this-play}, schedulerName: default-scheduler, workloadRef: {name: pg, podGroup: all}}}, podManagementPolicy: OrderedReady}, status: {}, apiVersion: apps/v1, kind: StatefulSet}
  timeline:
  - {store: Namespace this-play, changes: {apiVersion: v1, kind: Namespace, metadata: {name: this-play, labels: {kubernetes.io/metadata.name: this-play}}, spec: {}, status: {phase: Active}}}
  - {store: ServiceAccount default, changes: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000007, creationTimestamp: '2026-12-30T07:11:09Z'}}}
  - {store: Node this-play-node-0, changes: {apiVersion: v1, kind: Node, metadata: {name: this-play-node-0, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}}
  - {store: Node this-play-node-1, changes: {metadata: {name: this-play-node-1, labels: {kubernetes.io/hostname: this-play-node-1}}}}
  - {mutate: Workload.scheduling.k8s.io pg, first: true, by: admin, changes: {kind: Workload, apiVersion: scheduling.k8s.io/v1alpha1, metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000012, creationTimestamp: '2026-12-30T07:11:10Z'}, spec: {podGroups: [{name: all, policy: {gang: {minCount: 3}}}]}}}
  - {validate: Workload.scheduling.k8s.io pg, by: admin}
  - {store: Workload.scheduling.k8s.io pg}
  - {mutate: StatefulSet.apps train, by: admin, changes: {kind: StatefulSet, apiVersion: apps/v1, metadata: {name: train, namespace: this-play}, spec: {replicas: 3, selector: {matchLabels: {app: train}}, template: {metadata: {labels: {app: train}}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Always, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, workloadRef: {name: pg, podGroup: all}}}, serviceName: '', podManagementPolicy: OrderedReady, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0}}, persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}}}
  - {validate: StatefulSet.apps train, by: admin, changes: {metadata: {uid: 00000000-0000-4000-8000-000000000011, creationTimestamp: '2026-12-30T07:11:10Z'}}}
  - {store: StatefulSet.apps train}
  - {mutate: Pod train-0, by: 'system:serviceaccount:kube-system:statefulset-controller', changes: {kind: Pod, apiVersion: v1, metadata: {name: train-0, generateName: train-, namespace: this-play, labels: {app: train, apps.kubernetes.io/pod-index: '0', controller-revision-hash: train-75b694fbdb, statefulset.kubernetes.io/pod-name: train-0}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: train, uid: 00000000-0000-4000-8000-000000000011, controller: true}]}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Always, nodeSelector: {pool: this-play}, serviceAccountName: default, schedulerName: default-scheduler, priority: 0, preemptionPolicy: PreemptLowerPriority, workloadRef: {name: pg, podGroup: all}}}}
  - {validate: Pod train-0, by: 'system:serviceaccount:kube-system:statefulset-controller', changes: {metadata: {uid: 00000000-0000-4000-8000-000000000010, creationTimestamp: '2026-12-30T07:11:11Z'}, status: {phase: Pending}}}
with:
  denials: [min-available-deadlock]
advised:
  pods:
  - {count: 3, phase: Running, scheduler: default-scheduler, class: '', priority: 0, group: pg, minimum: 3}
  groups:
  - {name: pg, scheduler: native, minimum: 3}
  timeline:
  - {store: Namespace this-play, changes: {apiVersion: v1, kind: Namespace, metadata: {name: this-play, labels: {kubernetes.io/metadata.name: this-play}}, spec: {}, status: {phase: Active}}}
  - {store: ServiceAccount default, changes: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000013, creationTimestamp: '2026-12-30T07:11:15Z'}}}
  - {store: Node this-play-node-0, changes: {apiVersion: v1, kind: Node, metadata: {name: this-play-node-0, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}}
  - {store: Node this-play-node-1, changes: {metadata: {name: this-play-node-1, labels: {kubernetes.io/hostname: this-play-node-1}}}}
  - {mutate: Workload.scheduling.k8s.io pg, first: true, by: admin, changes: {kind: Workload, apiVersion: scheduling.k8s.io/v1alpha1, metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000014, creationTimestamp: '2026-12-30T07:11:17Z'}, spec: {podGroups: [{name: all, policy: {gang: {minCount: 3}}}]}}}
  - {validate: Workload.scheduling.k8s.io pg, by: admin}
  - {store: Workload.scheduling.k8s.io pg}
  - {mutate: StatefulSet.apps train, by: admin, changes: {kind: StatefulSet, apiVersion: apps/v1, metadata: {name: train, namespace: this-play}, spec: {replicas: 3, selector: {matchLabels: {app: train}}, template: {metadata: {labels: {app: train}}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Always, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, workloadRef: {name: pg, podGroup: all}}}, serviceName: '', podManagementPolicy: Parallel, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0}}, persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}}}
  - {validate: StatefulSet.apps train, by: admin, changes: {metadata: {uid: 00000000-0000-4000-8000-000000000015, creationTimestamp: '2026-12-30T07:11:18Z'}}}
