# Written by `make conformance`. Don't edit.
programs: {kube-apiserver: v1.35.6, kube-scheduler: v1.35.6, kubernetes-1.35: v1.35.6}
patches:
  kubernetes-1.35: ['It is OpenShift''s fork of Kubernetes, run without OpenShift''s configuration and compiled without optimisation.']
outcome: {without: hung, with: hung}
job:
- {apiVersion: batch/v1, kind: Job, metadata: {name: train}, spec: {parallelism: 3, completions: 3, template: {spec: {restartPolicy: Never, nodeSelector: {pool: this-play}, containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], workloadRef: {name: pg, podGroup: al}}}}}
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
  - {count: 3, phase: Pending, scheduler: default-scheduler, class: '', priority: 0, group: pg, minimum: 3}
  groups:
  - {name: pg, scheduler: native, minimum: 3}
  why: {name: job.batch/train, live: stuck group-not-found, snapshot: stuck group-not-found}
with:
  status: ['Pod: Pending, with no condition']
  twin: ran
  warnings: [group-not-found]
  pods:
  - {count: 3, phase: Pending, scheduler: default-scheduler, class: '', priority: 0, group: pg, minimum: 3}
  groups:
  - {name: pg, scheduler: native, minimum: 3}
  why:
    name: job.batch/train
    live: stuck group-not-found
    snapshot: stuck group-not-found
    objects:
    - {apiVersion: gangkeeper.io/v1, kind: Snapshot, metadata: {name: coverage}, takenAt: '2026-12-30T07:19:38Z', writtenBy: 0.1.0, listed: {namespaces: [], priorityclasses.scheduling.k8s.io: ['*'], resourcequotas: [this-play], limitranges: [this-play], runtimeclasses.node.k8s.io: ['*'], serviceaccounts: [this-play], persistentvolumeclaims: [this-play], persistentvolumes: ['*'], storageclasses.storage.k8s.io: ['*'], csidrivers.storage.k8s.io: ['*'], nodes: ['*'], deviceclasses.resource.k8s.io: ['*'], resourceslices.resource.k8s.io: ['*'], resourceclaimtemplates.resource.k8s.io: [this-play], resourceclaims.resource.k8s.io: [this-play], configmaps: [], customresourcedefinitions.apiextensions.k8s.io: [], pods: [this-play], workloads.scheduling.k8s.io: [this-play], jobs.batch: [this-play], cronjobs.batch: [this-play], deployments.apps: [this-play], statefulsets.apps: [this-play], replicasets.apps: [this-play], events: [this-play]}, readByName: {namespaces: [this-play], configmaps: [volcano-system/volcano-scheduler-configmap, kueue-system/kueue-manager-config, kube-system/cluster-autoscaler-status], customresourcedefinitions.apiextensions.k8s.io: [jobsets.jobset.x-k8s.io]}, notServed: [computedomains.resource.nvidia.com, nodepools.karpenter.sh, nodeoverlays.karpenter.sh, queues.scheduling.volcano.sh, hypernodes.topology.volcano.sh, localqueues.kueue.x-k8s.io, clusterqueues.kueue.x-k8s.io, cohorts.kueue.x-k8s.io, resourceflavors.kueue.x-k8s.io, topologies.kueue.x-k8s.io, workloadpriorityclasses.kueue.x-k8s.io, admissionchecks.kueue.x-k8s.io, queues.scheduling.run.ai, topologies.kai.scheduler, trainingruntimes.trainer.kubeflow.org, clustertrainingruntimes.trainer.kubeflow.org, podgroups.scheduling.volcano.sh, workloads.kueue.x-k8s.io, podgroups.scheduling.x-k8s.io, podgroups.scheduling.run.ai, podgroups.scheduling.k8s.io, jobs.batch.volcano.sh, mpijobs.kubeflow.org, pytorchjobs.kubeflow.org, tfjobs.kubeflow.org, xgboostjobs.kubeflow.org, paddlejobs.kubeflow.org, jaxjobs.kubeflow.org, trainjobs.trainer.kubeflow.org, rayclusters.ray.io, rayjobs.ray.io, sparkapplications.sparkoperator.k8s.io, jobsets.jobset.x-k8s.io, leaderworkersets.leaderworkerset.x-k8s.io, rayservices.ray.io, raycronjobs.ray.io, cronjobs.batch.volcano.sh, scheduledsparkapplications.sparkoperator.k8s.io, appwrappers.workload.codeflare.dev, nodeclaims.karpenter.sh, provisioningrequests.autoscaling.x-k8s.io], missing: {}, policy: null}
    - {kind: Namespace, apiVersion: v1, metadata: {name: this-play, uid: 00000000-0000-4000-8000-000000000001, labels: {kubernetes.io/metadata.name: this-play}}}
    - {metadata: {name: high, uid: 00000000-0000-4000-8000-000000000002, generation: 1}, value: 1000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: low, uid: 00000000-0000-4000-8000-000000000003, generation: 1}, value: 10, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: scavenger, uid: 00000000-0000-4000-8000-000000000004, generation: 1}, value: -10, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: system-cluster-critical, uid: 00000000-0000-4000-8000-000000000005, generation: 1}, value: 2000000000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: system-node-critical, uid: 00000000-0000-4000-8000-000000000006, generation: 1}, value: 2000001000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000007}}
    - {metadata: {name: this-play-node-0, uid: 00000000-0000-4000-8000-000000000008, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}, apiVersion: v1, kind: Node}
    - {metadata: {name: this-play-node-1, uid: 00000000-0000-4000-8000-000000000009, labels: {kubernetes.io/hostname: this-play-node-1, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}, apiVersion: v1, kind: Node}
    - {metadata: {name: train-25qxs, namespace: this-play, uid: 00000000-0000-4000-8000-000000000010, generation: 1, creationTimestamp: '2026-12-30T07:19:26Z', ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000011, controller: true}]}, spec: {volumes: [{}], containers: [{resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}], priority: 0, workloadRef: {name: pg, podGroup: al}}, status: {phase: Pending}, apiVersion: v1, kind: Pod}
    - {metadata: {name: train-qn9x6, namespace: this-play, uid: 00000000-0000-4000-8000-000000000012, generation: 1, creationTimestamp: '2026-12-30T07:19:26Z', ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000011, controller: true}]}, spec: {volumes: [{}], containers: [{resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}], priority: 0, workloadRef: {name: pg, podGroup: al}}, status: {phase: Pending}, apiVersion: v1, kind: Pod}
    - {metadata: {name: train-zkvxf, namespace: this-play, uid: 00000000-0000-4000-8000-000000000013, generation: 1, creationTimestamp: '2026-12-30T07:19:26Z', ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000011, controller: true}]}, spec: {volumes: [{}], containers: [{resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}], priority: 0, workloadRef: {name: pg, podGroup: al}}, status: {phase: Pending}, apiVersion: v1, kind: Pod}
    - {metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000014, creationTimestamp: '2026-12-30T07:19:25Z'}, spec: {podGroups: [{name: all, policy: {gang: {minCount: 3}}}]}, apiVersion: scheduling.k8s.io/v1alpha1, kind: Workload}
    - {metadata: {name: train, namespace: this-play, uid: 00000000-0000-4000-8000-000000000011, generation: 1, creationTimestamp: '2026-12-30T07:19:25Z'}, spec: {parallelism: 3, completions: 3, backoffLimit: 6, template: {metadata: {}, spec: {containers: [{resources: {requests: {cpu: '1'}}}], nodeSelector: {pool: this-play}, schedulerName: default-scheduler, workloadRef: {name: pg, podGroup: al}}}, completionMode: NonIndexed, suspend: false, podReplacementPolicy: TerminatingOrFailed}, status: {startTime: '2026-12-30T07:19:26Z'}, apiVersion: batch/v1, kind: Job}
  timeline:
  - {store: Namespace this-play, changes: {apiVersion: v1, kind: Namespace, metadata: {name: this-play, labels: {kubernetes.io/metadata.name: this-play}}, spec: {}, status: {phase: Active}}}
  - {store: ServiceAccount default, changes: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000007, creationTimestamp: '2026-12-30T07:19:24Z'}}}
  - {store: Node this-play-node-0, changes: {apiVersion: v1, kind: Node, metadata: {name: this-play-node-0, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}}
  - {store: Node this-play-node-1, changes: {metadata: {name: this-play-node-1, labels: {kubernetes.io/hostname: this-play-node-1}}}}
  - {store: Workload.scheduling.k8s.io pg, changes: {apiVersion: scheduling.k8s.io/v1alpha1, kind: Workload, metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000014, creationTimestamp: '2026-12-30T07:19:25Z'}, spec: {podGroups: [{name: all, policy: {gang: {minCount: 3}}}]}}}
  - {mutate: Job.batch train, first: true, by: admin, changes: {kind: Job, apiVersion: batch/v1, metadata: {name: train, namespace: this-play}, spec: {parallelism: 3, completions: 3, backoffLimit: 6, manualSelector: false, template: {metadata: {}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, workloadRef: {name: pg, podGroup: al}}}, completionMode: NonIndexed, suspend: false, podReplacementPolicy: TerminatingOrFailed}}}
  - {validate: Job.batch train, by: admin, changes: {metadata: {uid: 00000000-0000-4000-8000-000000000011, creationTimestamp: '2026-12-30T07:19:25Z'}, spec: {selector: {matchLabels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000011}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000011, batch.kubernetes.io/job-name: train, controller-uid: 00000000-0000-4000-8000-000000000011, job-name: train}}}}}}
  - {store: Job.batch train, changes: {metadata: {labels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000011, batch.kubernetes.io/job-name: train, controller-uid: 00000000-0000-4000-8000-000000000011, job-name: train}}}}
  - {mutate: Pod train-, by: 'system:serviceaccount:kube-system:job-controller', changes: {kind: Pod, apiVersion: v1, metadata: {generateName: train-, namespace: this-play, labels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000011, batch.kubernetes.io/job-name: train, controller-uid: 00000000-0000-4000-8000-000000000011, job-name: train}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000011, controller: true}]}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, serviceAccountName: default, schedulerName: default-scheduler, priority: 0, preemptionPolicy: PreemptLowerPriority, workloadRef: {name: pg, podGroup: al}}}}
  - {validate: Pod train-25qxs, by: 'system:serviceaccount:kube-system:job-controller', changes: {metadata: {name: train-25qxs, uid: 00000000-0000-4000-8000-000000000010, creationTimestamp: '2026-12-30T07:19:26Z'}, status: {phase: Pending}}}
  - {store: Pod train-25qxs}
  - {mutate: Pod train-, by: 'system:serviceaccount:kube-system:job-controller'}
  - {mutate: Pod train-, by: 'system:serviceaccount:kube-system:job-controller'}
  - {validate: Pod train-qn9x6, by: 'system:serviceaccount:kube-system:job-controller', changes: {metadata: {name: train-qn9x6, uid: 00000000-0000-4000-8000-000000000012, creationTimestamp: '2026-12-30T07:19:26Z'}, status: {phase: Pending}}}
  - {validate: Pod train-zkvxf, by: 'system:serviceaccount:kube-system:job-controller', changes: {metadata: {name: train-zkvxf, uid: 00000000-0000-4000-8000-000000000013}}}
