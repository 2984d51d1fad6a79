# Written by `make conformance`. Don't edit.
programs: {kube-apiserver: v1.36.3, kube-scheduler: v1.36.3, kubernetes-1.36: v1.36.3}
patches:
  kubernetes-1.36: ['It is OpenShift''s fork of Kubernetes, run without OpenShift''s configuration and compiled without optimisation.']
outcome: {without: hung, with: hung, advised: ran}
job:
- {apiVersion: scheduling.k8s.io/v1alpha2, kind: PodGroup, metadata: {name: pg}, spec: {schedulingPolicy: {gang: {minCount: 4}}}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: train}, spec: {parallelism: 3, completions: 3, template: {spec: {restartPolicy: Never, nodeSelector: {pool: this-play}, containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], schedulingGroup: {podGroupName: pg}}}}}
served:
  v1: [Namespace, Node, Pod, ResourceQuota, LimitRange, ServiceAccount, PersistentVolumeClaim, PersistentVolume]
  storage.k8s.io/v1: [StorageClass, CSIDriver]
  apps/v1: [Deployment, ReplicaSet, StatefulSet]
  batch/v1: [Job, CronJob]
  node.k8s.io/v1: [RuntimeClass]
  resource.k8s.io/v1: [DeviceClass, ResourceSlice, ResourceClaimTemplate, ResourceClaim]
  scheduling.k8s.io/v1: [PriorityClass]
  scheduling.k8s.io/v1alpha2: [Workload, PodGroup]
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
  - {count: 3, phase: Pending, scheduler: default-scheduler, class: '', priority: 0, group: pg, minimum: 4, groupClass: ''}
  groups:
  - {name: pg, scheduler: native, minimum: 4, class: ''}
  why: {name: job.batch/train, live: stuck group-larger-than-members, snapshot: stuck group-larger-than-members}
with:
  status: ['Pod: Pending, with no condition']
  twin: ran
  warnings: [group-larger-than-members]
  pods:
  - {count: 3, phase: Pending, scheduler: default-scheduler, class: '', priority: 0, group: pg, minimum: 4, groupClass: ''}
  groups:
  - {name: pg, scheduler: native, minimum: 4, class: ''}
  why:
    name: job.batch/train
    live: stuck group-larger-than-members
    snapshot: stuck group-larger-than-members
    objects:
    - {apiVersion: gangkeeper.io/v1, kind: Snapshot, metadata: {name: coverage}, takenAt: '2026-12-30T07:12:52Z', writtenBy: 0.1.0, listed: {namespaces: [], priorityclasses.scheduling.k8s.io: ['*'], resourcequotas: [this-play], limitranges: [this-play], runtimeclasses.node.k8s.io: ['*'], serviceaccounts: [this-play], persistentvolumeclaims: [this-play], persistentvolumes: ['*'], storageclasses.storage.k8s.io: ['*'], csidrivers.storage.k8s.io: ['*'], nodes: ['*'], deviceclasses.resource.k8s.io: ['*'], resourceslices.resource.k8s.io: ['*'], resourceclaimtemplates.resource.k8s.io: [this-play], resourceclaims.resource.k8s.io: [this-play], configmaps: [], customresourcedefinitions.apiextensions.k8s.io: [], pods: [this-play], podgroups.scheduling.k8s.io: [this-play], workloads.scheduling.k8s.io: [this-play], jobsets.jobset.x-k8s.io: [this-play], jobs.batch: [this-play], cronjobs.batch: [this-play], deployments.apps: [this-play], statefulsets.apps: [this-play], replicasets.apps: [this-play], events: [this-play]}, readByName: {namespaces: [this-play], configmaps: [volcano-system/volcano-scheduler-configmap, kueue-system/kueue-manager-config, kube-system/cluster-autoscaler-status], customresourcedefinitions.apiextensions.k8s.io: [jobsets.jobset.x-k8s.io]}, notServed: [computedomains.resource.nvidia.com, nodepools.karpenter.sh, nodeoverlays.karpenter.sh, queues.scheduling.volcano.sh, hypernodes.topology.volcano.sh, localqueues.kueue.x-k8s.io, clusterqueues.kueue.x-k8s.io, cohorts.kueue.x-k8s.io, resourceflavors.kueue.x-k8s.io, topologies.kueue.x-k8s.io, workloadpriorityclasses.kueue.x-k8s.io, admissionchecks.kueue.x-k8s.io, queues.scheduling.run.ai, topologies.kai.scheduler, trainingruntimes.trainer.kubeflow.org, clustertrainingruntimes.trainer.kubeflow.org, podgroups.scheduling.volcano.sh, workloads.kueue.x-k8s.io, podgroups.scheduling.x-k8s.io, podgroups.scheduling.run.ai, jobs.batch.volcano.sh, mpijobs.kubeflow.org, pytorchjobs.kubeflow.org, tfjobs.kubeflow.org, xgboostjobs.kubeflow.org, paddlejobs.kubeflow.org, jaxjobs.kubeflow.org, trainjobs.trainer.kubeflow.org, rayclusters.ray.io, rayjobs.ray.io, sparkapplications.sparkoperator.k8s.io, leaderworkersets.leaderworkerset.x-k8s.io, rayservices.ray.io, raycronjobs.ray.io, cronjobs.batch.volcano.sh, scheduledsparkapplications.sparkoperator.k8s.io, appwrappers.workload.codeflare.dev, nodeclaims.karpenter.sh, provisioningrequests.autoscaling.x-k8s.io], missing: {}, policy: null}
    - {kind: Namespace, apiVersion: v1, metadata: {name: this-play, uid: 00000000-0000-4000-8000-000000000001, labels: {kubernetes.io/metadata.name: this-play}}}
    - {metadata: {name: high, uid: 00000000-0000-4000-8000-000000000002, generation: 1}, value: 1000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: low, uid: 00000000-0000-4000-8000-000000000003, generation: 1}, value: 10, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: scavenger, uid: 00000000-0000-4000-8000-000000000004, generation: 1}, value: -10, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: system-cluster-critical, uid: 00000000-0000-4000-8000-000000000005, generation: 1}, value: 2000000000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {metadata: {name: system-node-critical, uid: 00000000-0000-4000-8000-000000000006, generation: 1}, value: 2000001000, preemptionPolicy: PreemptLowerPriority, apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000007}}
    - {metadata: {name: this-play-node-0, uid: 00000000-0000-4000-8000-000000000008, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}, apiVersion: v1, kind: Node}
    - {metadata: {name: this-play-node-1, uid: 00000000-0000-4000-8000-000000000009, labels: {kubernetes.io/hostname: this-play-node-1, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}, apiVersion: v1, kind: Node}
    - {kind: CustomResourceDefinition, apiVersion: apiextensions.k8s.io/v1, metadata: {name: jobsets.jobset.x-k8s.io, uid: 00000000-0000-4000-8000-000000000010, generation: 1}, spec: {versions: [{name: v1alpha2, schema: {openAPIV3Schema: {properties: {spec: {properties: {failurePolicy: {properties: {rules: {items: {properties: {onJobFailureMessagePatterns: {}}}}}}}}}}}}]}, status: {conditions: [{type: NamesAccepted, status: 'True'}, {type: Established, status: 'True'}]}}
    - {metadata: {name: train-56sw8, namespace: this-play, uid: 00000000-0000-4000-8000-000000000011, generation: 1, creationTimestamp: '2026-12-30T07:12:32Z', ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000012, controller: true}]}, spec: {volumes: [{}], containers: [{resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}], priority: 0, schedulingGroup: {podGroupName: pg}}, status: {phase: Pending}, apiVersion: v1, kind: Pod}
    - {metadata: {name: train-dbfjn, namespace: this-play, uid: 00000000-0000-4000-8000-000000000013, generation: 1, creationTimestamp: '2026-12-30T07:12:31Z', ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000012, controller: true}]}, spec: {volumes: [{}], containers: [{resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}], priority: 0, schedulingGroup: {podGroupName: pg}}, status: {phase: Pending}, apiVersion: v1, kind: Pod}
    - {metadata: {name: train-q7h99, namespace: this-play, uid: 00000000-0000-4000-8000-000000000014, generation: 1, creationTimestamp: '2026-12-30T07:12:32Z', ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000012, controller: true}]}, spec: {volumes: [{}], containers: [{resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}], priority: 0, schedulingGroup: {podGroupName: pg}}, status: {phase: Pending}, apiVersion: v1, kind: Pod}
    - {metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000015, creationTimestamp: '2026-12-30T07:12:30Z'}, spec: {schedulingPolicy: {gang: {minCount: 4}}, disruptionMode: Pod, priority: 0}, status: {}, apiVersion: scheduling.k8s.io/v1alpha2, kind: PodGroup}
    - {metadata: {name: train, namespace: this-play, uid: 00000000-0000-4000-8000-000000000012, generation: 1, creationTimestamp: '2026-12-30T07:12:31Z'}, spec: {parallelism: 3, completions: 3, backoffLimit: 6, template: {metadata: {}, spec: {containers: [{resources: {requests: {cpu: '1'}}}], nodeSelector: {pool: this-play}, schedulerName: default-scheduler, schedulingGroup: {podGroupName: pg}}}, completionMode: NonIndexed, suspend: false, podReplacementPolicy: TerminatingOrFailed}, status: {startTime: '2026-12-30T07:12:31Z'}, apiVersion: batch/v1, kind: Job}
  timeline:
  - {store: Namespace this-play, changes: {apiVersion: v1, kind: Namespace, metadata: {name: this-play, labels: {kubernetes.io/metadata.name: this-play}}, spec: {}, status: {phase: Active}}}
  - {store: ServiceAccount default, changes: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000007, creationTimestamp: '2026-12-30T07:12:30Z'}}}
  - {store: Node this-play-node-0, changes: {apiVersion: v1, kind: Node, metadata: {name: this-play-node-0, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}}
  - {store: Node this-play-node-1, changes: {metadata: {name: this-play-node-1, labels: {kubernetes.io/hostname: this-play-node-1}}}}
  - {mutate: PodGroup.scheduling.k8s.io pg, first: true, by: admin, changes: {kind: PodGroup, apiVersion: scheduling.k8s.io/v1alpha2, metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000015, creationTimestamp: '2026-12-30T07:12:30Z', managedFields: [{manager: python-urllib3, operation: Update, fieldsV1: {'f:spec': {'f:disruptionMode': {}}}}]}, spec: {schedulingPolicy: {gang: {minCount: 4}}, disruptionMode: Pod, priority: 0}}}
  - {validate: PodGroup.scheduling.k8s.io pg, by: admin}
  - {store: PodGroup.scheduling.k8s.io pg}
  - {mutate: Job.batch train, by: admin, changes: {kind: Job, apiVersion: batch/v1, metadata: {name: train, namespace: this-play}, spec: {parallelism: 3, completions: 3, backoffLimit: 6, manualSelector: false, template: {metadata: {}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, schedulingGroup: {podGroupName: pg}}}, completionMode: NonIndexed, suspend: false, podReplacementPolicy: TerminatingOrFailed}}}
  - {validate: Job.batch train, by: admin, changes: {metadata: {uid: 00000000-0000-4000-8000-000000000012, creationTimestamp: '2026-12-30T07:12:31Z'}, spec: {selector: {matchLabels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000012}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000012, batch.kubernetes.io/job-name: train, controller-uid: 00000000-0000-4000-8000-000000000012, job-name: train}}}}}}
  - {store: Job.batch train, changes: {metadata: {labels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000012, batch.kubernetes.io/job-name: train, controller-uid: 00000000-0000-4000-8000-000000000012, job-name: train}}}}
  - {mutate: Pod train-, by: 'system:serviceaccount:kube-system:job-controller', changes: {kind: Pod, apiVersion: v1, metadata: {generateName: train-, namespace: this-play, labels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000012, batch.kubernetes.io/job-name: train, controller-uid: 00000000-0000-4000-8000-000000000012, job-name: train}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 00000000-0000-4000-8000-000000000012, controller: true}]}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, serviceAccountName: default, schedulerName: default-scheduler, priority: 0, preemptionPolicy: PreemptLowerPriority, schedulingGroup: {podGroupName: pg}}}}
  - {validate: Pod train-dbfjn, by: 'system:serviceaccount:kube-system:job-controller', changes: {metadata: {name: train-dbfjn, uid: 00000000-0000-4000-8000-000000000013, creationTimestamp: '2026-12-30T07:12:31Z'}, status: {phase: Pending}}}
  - {store: Pod train-dbfjn}
  - {mutate: Pod train-, by: 'system:serviceaccount:kube-system:job-controller'}
  - {mutate: Pod train-, by: 'system:serviceaccount:kube-system:job-controller'}
  - {validate: Pod train-q7h99, by: 'system:serviceaccount:kube-system:job-controller', changes: {metadata: {name: train-q7h99, uid: 00000000-0000-4000-8000-000000000014, creationTimestamp: '2026-12-30T07:12:32Z'}, status: {phase: Pending}}}
  - {validate: Pod train-56sw8, by: 'system:serviceaccount:kube-system:job-controller', changes: {metadata: {name: train-56sw8, uid: 00000000-0000-4000-8000-000000000011}}}
advised:
  pods:
  - {count: 3, phase: Running, scheduler: default-scheduler, class: '', priority: 0, group: pg, minimum: 3, groupClass: ''}
  groups:
  - {name: pg, scheduler: native, minimum: 3, class: ''}
  timeline:
  - {store: Namespace this-play, changes: {apiVersion: v1, kind: Namespace, metadata: {name: this-play, labels: {kubernetes.io/metadata.name: this-play}}, spec: {}, status: {phase: Active}}}
  - {store: ServiceAccount default, changes: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: this-play, uid: 00000000-0000-4000-8000-000000000016, creationTimestamp: '2026-12-30T07:12:36Z'}}}
  - {store: Node this-play-node-0, changes: {apiVersion: v1, kind: Node, metadata: {name: this-play-node-0, labels: {kubernetes.io/hostname: this-play-node-0, pool: this-play}}, spec: {}, status: {capacity: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 64Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}}
  - {store: Node this-play-node-1, changes: {metadata: {name: this-play-node-1, labels: {kubernetes.io/hostname: this-play-node-1}}}}
  - {mutate: PodGroup.scheduling.k8s.io pg, first: true, by: admin, changes: {kind: PodGroup, apiVersion: scheduling.k8s.io/v1alpha2, metadata: {name: pg, namespace: this-play, uid: 00000000-0000-4000-8000-000000000017, creationTimestamp: '2026-12-30T07:12:36Z', managedFields: [{manager: python-urllib3, operation: Update, fieldsV1: {'f:spec': {'f:disruptionMode': {}}}}]}, spec: {schedulingPolicy: {gang: {minCount: 3}}, disruptionMode: Pod, priority: 0}}}
  - {validate: PodGroup.scheduling.k8s.io pg, by: admin}
  - {store: PodGroup.scheduling.k8s.io pg}
  - {mutate: Job.batch train, by: admin, changes: {kind: Job, apiVersion: batch/v1, metadata: {name: train, namespace: this-play}, spec: {parallelism: 3, completions: 3, backoffLimit: 6, manualSelector: false, template: {metadata: {}, spec: {containers: [{name: main, image: busybox, resources: {requests: {cpu: '1'}}}], restartPolicy: Never, nodeSelector: {pool: this-play}, schedulerName: default-scheduler, schedulingGroup: {podGroupName: pg}}}, completionMode: NonIndexed, suspend: false, podReplacementPolicy: TerminatingOrFailed}}}
  - {validate: Job.batch train, by: admin, changes: {metadata: {uid: 00000000-0000-4000-8000-000000000018, creationTimestamp: '2026-12-30T07:12:36Z'}, spec: {selector: {matchLabels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000018}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 00000000-0000-4000-8000-000000000018, batch.kubernetes.io/job-name: train, controller-uid: 00000000-0000-4000-8000-000000000018, job-name: train}}}}}}
