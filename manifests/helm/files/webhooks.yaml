# Generated from the registries by `make generate`. Don't edit.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: gangkeeper}
webhooks:
- name: pods.gangkeeper.io
  admissionReviewVersions: [v1]
  clientConfig:
    service: {name: gangkeeper, namespace: gangkeeper-system, path: /mutate, port: 443}
  failurePolicy: Ignore
  timeoutSeconds: 5
  sideEffects: None
  matchPolicy: Equivalent
  reinvocationPolicy: IfNeeded
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gangkeeper-system]
    - key: gangkeeper.io/mode
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: ['']
    apiVersions: [v1]
    resources: [pods]
    operations: [CREATE]
    scope: Namespaced
  matchConditions:
  - name: gang-pod
    expression: |-
      object.spec.schedulerName != 'default-scheduler' || has(object.spec.schedulingGroup) || has(object.spec.workloadRef) ||
      object.?metadata.?labels.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)')) ||
      object.?metadata.?annotations.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)'))
- name: gangs.gangkeeper.io
  admissionReviewVersions: [v1]
  clientConfig:
    service: {name: gangkeeper, namespace: gangkeeper-system, path: /mutate, port: 443}
  failurePolicy: Ignore
  timeoutSeconds: 5
  sideEffects: None
  matchPolicy: Equivalent
  reinvocationPolicy: IfNeeded
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gangkeeper-system]
    - key: gangkeeper.io/mode
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: [batch.volcano.sh]
    apiVersions: [v1alpha1]
    resources: [jobs]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [scheduling.volcano.sh]
    apiVersions: [v1beta1]
    resources: [podgroups]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [scheduling.k8s.io]
    apiVersions: [v1beta1, v1alpha3, v1alpha2]
    resources: [podgroups]
    operations: [CREATE]
    scope: Namespaced
  matchConditions:
  - name: may-change
    expression: |-
      (request.resource.group == 'scheduling.volcano.sh' && request.resource.resource == 'podgroups' ? object.?metadata.?annotations[?'gangkeeper.io/pod-group'].hasValue() || object.?metadata.?labels[?'leaderworkerset.sigs.k8s.io/name'].hasValue() :
      request.resource.group == 'scheduling.k8s.io' && request.resource.resource == 'podgroups' ? object.?metadata.?annotations[?'gangkeeper.io/preemption'].hasValue() :
      true)
- name: repair.gangkeeper.io
  admissionReviewVersions: [v1]
  clientConfig:
    service: {name: gangkeeper, namespace: gangkeeper-system, path: /mutate, port: 443}
  failurePolicy: Ignore
  timeoutSeconds: 5
  sideEffects: None
  matchPolicy: Equivalent
  reinvocationPolicy: IfNeeded
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gangkeeper-system]
    - key: gangkeeper.io/mode
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: [scheduling.volcano.sh]
    apiVersions: [v1beta1]
    resources: [podgroups]
    operations: [UPDATE]
    scope: Namespaced
  matchConditions:
  - {name: still-reserves, expression: 'object.?metadata.?annotations[?''gangkeeper.io/pod-group''].hasValue() && object.?spec.?minResources.hasValue() && !has(object.metadata.deletionTimestamp)'}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: gangkeeper}
webhooks:
- name: pods.gangkeeper.io
  admissionReviewVersions: [v1]
  clientConfig:
    service: {name: gangkeeper, namespace: gangkeeper-system, path: /validate, port: 443}
  failurePolicy: Ignore
  timeoutSeconds: 5
  sideEffects: NoneOnDryRun
  matchPolicy: Equivalent
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gangkeeper-system]
    - key: gangkeeper.io/mode
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: ['']
    apiVersions: [v1]
    resources: [pods]
    operations: [CREATE]
    scope: Namespaced
  matchConditions:
  - name: gang-pod
    expression: |-
      object.spec.schedulerName != 'default-scheduler' || has(object.spec.schedulingGroup) || has(object.spec.workloadRef) ||
      object.?metadata.?labels.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)')) ||
      object.?metadata.?annotations.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)'))
- name: groups.gangkeeper.io
  admissionReviewVersions: [v1]
  clientConfig:
    service: {name: gangkeeper, namespace: gangkeeper-system, path: /validate, port: 443}
  failurePolicy: Ignore
  timeoutSeconds: 5
  sideEffects: NoneOnDryRun
  matchPolicy: Equivalent
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gangkeeper-system]
    - key: gangkeeper.io/mode
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: [scheduling.volcano.sh]
    apiVersions: [v1beta1]
    resources: [podgroups]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [scheduling.x-k8s.io]
    apiVersions: [v1alpha1]
    resources: [podgroups]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [scheduling.k8s.io]
    apiVersions: [v1beta1, v1alpha3, v1alpha2]
    resources: [podgroups]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [scheduling.k8s.io]
    apiVersions: [v1beta1, v1alpha3, v1alpha2, v1alpha1]
    resources: [workloads]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [kueue.x-k8s.io]
    apiVersions: [v1beta2, v1beta1]
    resources: [workloads]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  matchConditions:
  - {name: live, expression: '!has(object.metadata.deletionTimestamp)'}
  - name: changed
    expression: |-
      request.operation != 'UPDATE' ||
      (object.?spec != oldObject.?spec || object.?metadata.?labels != oldObject.?metadata.?labels || object.?metadata.?annotations != oldObject.?metadata.?annotations) &&
      [[object, oldObject].map(o,
      [dyn([dyn(['scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group'].map(n, o.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin'].map(n, o.?metadata.?labels[?n]))])] +
      (request.resource.group == 'scheduling.volcano.sh' && request.resource.resource == 'podgroups' ? [dyn([dyn(o.?spec.?minMember), dyn(o.?spec.?minTaskMember), dyn(o.?spec.?minResources), dyn(o.?spec.?queue), dyn(o.?spec.?priorityClassName), dyn(o.?spec.?networkTopology), dyn(o.?spec.?subGroupPolicy)])] :
      request.resource.group == 'scheduling.x-k8s.io' && request.resource.resource == 'podgroups' ? [dyn([dyn(o.?spec.?minMember), dyn(o.?spec.?minResources)])] :
      request.resource.group == 'scheduling.k8s.io' && request.resource.resource == 'podgroups' ? [dyn([dyn(o.?spec.?schedulingPolicy), dyn(o.?spec.?priorityClassName)])] :
      request.resource.group == 'scheduling.k8s.io' && request.resource.resource == 'workloads' ? [dyn([dyn(o.?spec.?podGroups), dyn(o.?spec.?podGroupTemplates), dyn(o.?spec.?compositePodGroupTemplates)])] :
      request.resource.group == 'kueue.x-k8s.io' && request.resource.resource == 'workloads' ? [dyn([dyn(o.?spec.?queueName), dyn(o.?spec.?priorityClassRef), dyn(o.?spec.?priorityClassName), dyn(optional.ofNonZeroValue(o.?spec.?podSets.orValue([])).orValue([]).map(i0, [dyn(i0.?name), dyn(i0.?count), dyn(i0.?minCount)]))])] :
      []) +
      (request.resource.group == 'kueue.x-k8s.io' && request.resource.resource == 'workloads' ? [dyn([dyn(0), dyn(optional.ofNonZeroValue(o.?spec.?podSets.orValue([])).orValue([]).map(i, dyn(i.?template.orValue({}))))])] :
      []).map(g,
      dyn([dyn(g[0]), dyn(g[1].map(t, [dyn(t.?spec.?schedulerName), dyn(t.?spec.?priorityClassName), dyn(t.?spec.?resources), dyn(t.?spec.?overhead), dyn(t.?spec.?activeDeadlineSeconds), dyn(t.?spec.?schedulingGroup), dyn(t.?spec.?workloadRef), dyn(['scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group', 'yunikorn.apache.org/task-groups', 'yunikorn.apache.org/task-group-name', 'volcano.sh/task-spec', 'volcano.sh/preemptable'].map(n, t.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin', 'volcano.sh/task-spec', 'volcano.sh/preemptable'].map(n, t.?metadata.?labels[?n])), dyn(optional.ofNonZeroValue(t.?spec.?containers.orValue([])).orValue([]).map(i0, [dyn(i0.?resources)])), dyn(optional.ofNonZeroValue(t.?spec.?initContainers.orValue([])).orValue([]).map(i0, [dyn(i0.?resources), dyn(i0.?restartPolicy)]))]))]))
      )].exists(p, p[0].size() != p[1].size() || p[0].exists(x, !(x in p[1])) || p[1].exists(x, !(x in p[0])))
- name: jobs.gangkeeper.io
  admissionReviewVersions: [v1]
  clientConfig:
    service: {name: gangkeeper, namespace: gangkeeper-system, path: /validate, port: 443}
  failurePolicy: Ignore
  timeoutSeconds: 5
  sideEffects: NoneOnDryRun
  matchPolicy: Equivalent
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gangkeeper-system]
    - key: gangkeeper.io/mode
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: [batch.volcano.sh]
    apiVersions: [v1alpha1]
    resources: [jobs]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [kubeflow.org]
    apiVersions: [v2beta1, v1]
    resources: [mpijobs]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [kubeflow.org]
    apiVersions: [v1]
    resources: [pytorchjobs, tfjobs, xgboostjobs, paddlejobs, jaxjobs]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [trainer.kubeflow.org]
    apiVersions: [v1alpha1]
    resources: [trainjobs]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [ray.io]
    apiVersions: [v1, v1alpha1]
    resources: [rayclusters, rayjobs]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [sparkoperator.k8s.io]
    apiVersions: [v1beta2]
    resources: [sparkapplications]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [jobset.x-k8s.io]
    apiVersions: [v1alpha2]
    resources: [jobsets]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [leaderworkerset.x-k8s.io]
    apiVersions: [v1]
    resources: [leaderworkersets]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  matchConditions:
  - {name: live, expression: '!has(object.metadata.deletionTimestamp)'}
  - name: changed
    expression: |-
      request.operation != 'UPDATE' ||
      (object.?spec != oldObject.?spec || object.?metadata.?labels != oldObject.?metadata.?labels || object.?metadata.?annotations != oldObject.?metadata.?annotations) &&
      [[object, oldObject].map(o,
      [dyn([dyn(['scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group'].map(n, o.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin'].map(n, o.?metadata.?labels[?n]))])] +
      (request.resource.group == 'batch.volcano.sh' && request.resource.resource == 'jobs' ? [dyn([dyn(o.?spec.?minAvailable), dyn(o.?spec.?queue), dyn(o.?spec.?priorityClassName), dyn(o.?spec.?schedulerName), dyn(o.?spec.?policies), dyn(o.?spec.?maxRetry), dyn(o.?spec.?networkTopology), dyn(optional.ofNonZeroValue(o.?spec.?tasks.orValue([])).orValue([]).map(i0, [dyn(i0.?name), dyn(i0.?replicas), dyn(i0.?minAvailable), dyn(i0.?dependsOn), dyn(i0.?partitionPolicy), dyn(i0.?policies)]))])] :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'mpijobs' ? [dyn([dyn(o.?spec.?runPolicy.?schedulingPolicy.?minAvailable), dyn(o.?spec.?runPolicy.?schedulingPolicy.?minResources), dyn(o.?spec.?runPolicy.?schedulingPolicy.?priorityClass), dyn(o.?spec.?runPolicy.?schedulingPolicy.?queue), dyn(o.?spec.?launcherCreationPolicy)])] + optional.ofNonZeroValue(o.?spec.?mpiReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn(o.spec.mpiReplicaSpecs[k].?replicas)])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'pytorchjobs' ? [dyn([dyn(o.?spec.?runPolicy.?schedulingPolicy.?minAvailable), dyn(o.?spec.?runPolicy.?schedulingPolicy.?minResources), dyn(o.?spec.?runPolicy.?schedulingPolicy.?priorityClass), dyn(o.?spec.?runPolicy.?schedulingPolicy.?queue), dyn(o.?spec.?elasticPolicy)])] + optional.ofNonZeroValue(o.?spec.?pytorchReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn(o.spec.pytorchReplicaSpecs[k].?replicas)])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'tfjobs' ? [dyn([dyn(o.?spec.?runPolicy.?schedulingPolicy.?minAvailable), dyn(o.?spec.?runPolicy.?schedulingPolicy.?minResources), dyn(o.?spec.?runPolicy.?schedulingPolicy.?priorityClass), dyn(o.?spec.?runPolicy.?schedulingPolicy.?queue), dyn(o.?spec.?elasticPolicy)])] + optional.ofNonZeroValue(o.?spec.?tfReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn(o.spec.tfReplicaSpecs[k].?replicas)])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'xgboostjobs' ? [dyn([dyn(o.?spec.?runPolicy.?schedulingPolicy.?minAvailable), dyn(o.?spec.?runPolicy.?schedulingPolicy.?minResources), dyn(o.?spec.?runPolicy.?schedulingPolicy.?priorityClass), dyn(o.?spec.?runPolicy.?schedulingPolicy.?queue), dyn(o.?spec.?elasticPolicy)])] + optional.ofNonZeroValue(o.?spec.?xgbReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn(o.spec.xgbReplicaSpecs[k].?replicas)])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'paddlejobs' ? [dyn([dyn(o.?spec.?runPolicy.?schedulingPolicy.?minAvailable), dyn(o.?spec.?runPolicy.?schedulingPolicy.?minResources), dyn(o.?spec.?runPolicy.?schedulingPolicy.?priorityClass), dyn(o.?spec.?runPolicy.?schedulingPolicy.?queue), dyn(o.?spec.?elasticPolicy)])] + optional.ofNonZeroValue(o.?spec.?paddleReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn(o.spec.paddleReplicaSpecs[k].?replicas)])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'jaxjobs' ? [dyn([dyn(o.?spec.?runPolicy.?schedulingPolicy.?minAvailable), dyn(o.?spec.?runPolicy.?schedulingPolicy.?minResources), dyn(o.?spec.?runPolicy.?schedulingPolicy.?priorityClass), dyn(o.?spec.?runPolicy.?schedulingPolicy.?queue), dyn(o.?spec.?elasticPolicy)])] + optional.ofNonZeroValue(o.?spec.?jaxReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn(o.spec.jaxReplicaSpecs[k].?replicas)])) :
      request.resource.group == 'trainer.kubeflow.org' && request.resource.resource == 'trainjobs' ? [dyn([dyn(o.?spec.?runtimeRef), dyn(o.?spec.?trainer.?numNodes), dyn(o.?spec.?trainer.?resourcesPerNode), dyn(['scheduling.volcano.sh/queue-name'].map(n, o.?spec.?annotations[?n])), dyn(optional.ofNonZeroValue(o.?spec.?runtimePatches.orValue([])).orValue([]).map(i0, [dyn(['scheduling.volcano.sh/queue-name'].map(n, i0.?trainingRuntimeSpec.?template.?metadata.?annotations[?n]))]))])] :
      request.resource.group == 'ray.io' && request.resource.resource == 'rayclusters' ? [dyn([dyn(o.?spec.?enableInTreeAutoscaling), dyn(['volcano.sh/queue-name', 'ray.io/priority-class-name', 'ray.io/gang-scheduling-enabled', 'ray.io/scheduler-name', 'yunikorn.apache.org/app-id'].map(n, o.?metadata.?labels[?n])), dyn(optional.ofNonZeroValue(o.?spec.?workerGroupSpecs.orValue([])).orValue([]).map(i0, [dyn(i0.?groupName), dyn(i0.?replicas), dyn(i0.?minReplicas), dyn(i0.?maxReplicas), dyn(i0.?numOfHosts), dyn(i0.?suspend)]))])] :
      request.resource.group == 'ray.io' && request.resource.resource == 'rayjobs' ? [dyn([dyn(o.?spec.?rayClusterSpec.?enableInTreeAutoscaling), dyn(o.?spec.?submissionMode), dyn(o.?spec.?clusterSelector), dyn(['volcano.sh/queue-name', 'ray.io/priority-class-name', 'ray.io/gang-scheduling-enabled', 'ray.io/scheduler-name', 'yunikorn.apache.org/app-id'].map(n, o.?metadata.?labels[?n])), dyn(optional.ofNonZeroValue(o.?spec.?rayClusterSpec.?workerGroupSpecs.orValue([])).orValue([]).map(i0, [dyn(i0.?groupName), dyn(i0.?replicas), dyn(i0.?minReplicas), dyn(i0.?maxReplicas), dyn(i0.?numOfHosts), dyn(i0.?suspend)]))])] :
      request.resource.group == 'sparkoperator.k8s.io' && request.resource.resource == 'sparkapplications' ? [dyn([dyn(o.?spec.?mode), dyn(o.?spec.?batchScheduler), dyn(o.?spec.?dynamicAllocation), dyn(o.?spec.?sparkConf), dyn(o.?spec.?batchSchedulerOptions.?queue), dyn(o.?spec.?batchSchedulerOptions.?priorityClassName), dyn(o.?spec.?batchSchedulerOptions.?resources), dyn(o.?spec.?memoryOverheadFactor), dyn(o.?spec.?executor.?instances), dyn(o.?spec.?driver.?cores), dyn(o.?spec.?driver.?coreRequest), dyn(o.?spec.?driver.?coreLimit), dyn(o.?spec.?driver.?memory), dyn(o.?spec.?driver.?memoryOverhead), dyn(o.?spec.?driver.?gpu), dyn(o.?spec.?driver.?labels), dyn(o.?spec.?driver.?annotations), dyn(o.?spec.?driver.?schedulerName), dyn(o.?spec.?driver.?priorityClassName), dyn(o.?spec.?executor.?cores), dyn(o.?spec.?executor.?coreRequest), dyn(o.?spec.?executor.?coreLimit), dyn(o.?spec.?executor.?memory), dyn(o.?spec.?executor.?memoryOverhead), dyn(o.?spec.?executor.?gpu), dyn(o.?spec.?executor.?labels), dyn(o.?spec.?executor.?annotations), dyn(o.?spec.?executor.?schedulerName), dyn(o.?spec.?executor.?priorityClassName)])] :
      request.resource.group == 'jobset.x-k8s.io' && request.resource.resource == 'jobsets' ? [dyn([dyn(o.?spec.?startupPolicy), dyn(optional.ofNonZeroValue(o.?spec.?replicatedJobs.orValue([])).orValue([]).map(i0, [dyn(i0.?name), dyn(i0.?replicas), dyn(i0.?dependsOn), dyn(i0.?template.?spec.?parallelism), dyn(i0.?template.?spec.?completions), dyn(i0.?template.?spec.?scheduling), dyn(['scheduling.volcano.sh/group-min-member', 'kueue.x-k8s.io/job-min-parallelism', 'scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group'].map(n, i0.?template.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin'].map(n, i0.?template.?metadata.?labels[?n]))]))])] :
      request.resource.group == 'leaderworkerset.x-k8s.io' && request.resource.resource == 'leaderworkersets' ? [dyn([dyn(o.?spec.?replicas), dyn(o.?spec.?startupPolicy), dyn(o.?spec.?leaderWorkerTemplate.?size)])] :
      []) +
      (request.resource.group == 'batch.volcano.sh' && request.resource.resource == 'jobs' ? [dyn([dyn(0), dyn(optional.ofNonZeroValue(o.?spec.?tasks.orValue([])).orValue([]).map(i, dyn(i.?template.orValue({}))))])] :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'mpijobs' ? optional.ofNonZeroValue(o.?spec.?mpiReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn([dyn(o.spec.mpiReplicaSpecs[k].?template.orValue({}))])])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'pytorchjobs' ? optional.ofNonZeroValue(o.?spec.?pytorchReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn([dyn(o.spec.pytorchReplicaSpecs[k].?template.orValue({}))])])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'tfjobs' ? optional.ofNonZeroValue(o.?spec.?tfReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn([dyn(o.spec.tfReplicaSpecs[k].?template.orValue({}))])])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'xgboostjobs' ? optional.ofNonZeroValue(o.?spec.?xgbReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn([dyn(o.spec.xgbReplicaSpecs[k].?template.orValue({}))])])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'paddlejobs' ? optional.ofNonZeroValue(o.?spec.?paddleReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn([dyn(o.spec.paddleReplicaSpecs[k].?template.orValue({}))])])) :
      request.resource.group == 'kubeflow.org' && request.resource.resource == 'jaxjobs' ? optional.ofNonZeroValue(o.?spec.?jaxReplicaSpecs.orValue({})).orValue({}).map(k, dyn([dyn(k), dyn([dyn(o.spec.jaxReplicaSpecs[k].?template.orValue({}))])])) :
      request.resource.group == 'ray.io' && request.resource.resource == 'rayclusters' ? [dyn([dyn(0), dyn([dyn(o.?spec.?headGroupSpec.?template.orValue({}))])])] + [dyn([dyn(1), dyn(optional.ofNonZeroValue(o.?spec.?workerGroupSpecs.orValue([])).orValue([]).map(i, dyn(i.?template.orValue({}))))])] :
      request.resource.group == 'ray.io' && request.resource.resource == 'rayjobs' ? [dyn([dyn(0), dyn([dyn(o.?spec.?rayClusterSpec.?headGroupSpec.?template.orValue({}))])])] + [dyn([dyn(1), dyn(optional.ofNonZeroValue(o.?spec.?rayClusterSpec.?workerGroupSpecs.orValue([])).orValue([]).map(i, dyn(i.?template.orValue({}))))])] + [dyn([dyn(2), dyn([dyn(o.?spec.?submitterPodTemplate.orValue({}))])])] :
      request.resource.group == 'sparkoperator.k8s.io' && request.resource.resource == 'sparkapplications' ? [dyn([dyn(0), dyn([dyn(o.?spec.?driver.?template.orValue({}))])])] + [dyn([dyn(1), dyn([dyn(o.?spec.?executor.?template.orValue({}))])])] :
      request.resource.group == 'jobset.x-k8s.io' && request.resource.resource == 'jobsets' ? [dyn([dyn(0), dyn(optional.ofNonZeroValue(o.?spec.?replicatedJobs.orValue([])).orValue([]).map(i, dyn(i.?template.?spec.?template.orValue({}))))])] :
      request.resource.group == 'leaderworkerset.x-k8s.io' && request.resource.resource == 'leaderworkersets' ? [dyn([dyn(0), dyn([dyn(o.?spec.?leaderWorkerTemplate.?leaderTemplate.orValue({}))])])] + [dyn([dyn(1), dyn([dyn(o.?spec.?leaderWorkerTemplate.?workerTemplate.orValue({}))])])] :
      []).map(g,
      dyn([dyn(g[0]), dyn(g[1].map(t, [dyn(t.?spec.?schedulerName), dyn(t.?spec.?priorityClassName), dyn(t.?spec.?resources), dyn(t.?spec.?overhead), dyn(t.?spec.?activeDeadlineSeconds), dyn(t.?spec.?schedulingGroup), dyn(t.?spec.?workloadRef), dyn(['scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group', 'yunikorn.apache.org/task-groups', 'yunikorn.apache.org/task-group-name', 'volcano.sh/task-spec', 'volcano.sh/preemptable'].map(n, t.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin', 'volcano.sh/task-spec', 'volcano.sh/preemptable'].map(n, t.?metadata.?labels[?n])), dyn(optional.ofNonZeroValue(t.?spec.?containers.orValue([])).orValue([]).map(i0, [dyn(i0.?resources)])), dyn(optional.ofNonZeroValue(t.?spec.?initContainers.orValue([])).orValue([]).map(i0, [dyn(i0.?resources), dyn(i0.?restartPolicy)]))]))]))
      )].exists(p, p[0].size() != p[1].size() || p[0].exists(x, !(x in p[1])) || p[1].exists(x, !(x in p[0])))
- name: built-in-jobs.gangkeeper.io
  admissionReviewVersions: [v1]
  clientConfig:
    service: {name: gangkeeper, namespace: gangkeeper-system, path: /validate, port: 443}
  failurePolicy: Ignore
  timeoutSeconds: 5
  sideEffects: NoneOnDryRun
  matchPolicy: Equivalent
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [kube-system, gangkeeper-system]
    - key: gangkeeper.io/mode
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: [batch]
    apiVersions: [v1]
    resources: [jobs, cronjobs]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  matchConditions:
  - {name: live, expression: '!has(object.metadata.deletionTimestamp)'}
  - name: gang-job
    expression: |-
      (request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [object.spec.jobTemplate.spec.template] :
      [object.spec.template]).exists(t,
      t.spec.schedulerName != 'default-scheduler' || has(t.spec.schedulingGroup) || has(t.spec.workloadRef) ||
      t.?metadata.?labels.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)')) ||
      t.?metadata.?annotations.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)'))) ||
      (request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [object, object.spec.jobTemplate] :
      [object]).exists(h,
      h.?metadata.?labels.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)')) ||
      h.?metadata.?annotations.orValue({}).exists(k, k.matches('^(gangkeeper[.]io/|scheduling[.]k8s[.]io/group-name|scheduling[.]volcano[.]sh/|volcano[.]sh/|kueue[.]x-k8s[.]io/|yunikorn[.]apache[.]org/|internal[.]yunikorn[.]apache[.]org/|scheduling[.]x-k8s[.]io/|training[.]kubeflow[.]org/|trainer[.]kubeflow[.]org/|jobset[.]sigs[.]k8s[.]io/|ray[.]io/|sparkoperator[.]k8s[.]io/|leaderworkerset[.]sigs[.]k8s[.]io/)'))) ||
      (request.resource.group == 'batch' && request.resource.resource == 'jobs' ? has(object.spec.scheduling) :
      request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? has(object.spec.jobTemplate.spec.scheduling) :
      false)
  - name: changed
    expression: |-
      request.operation != 'UPDATE' ||
      (object.?spec != oldObject.?spec || object.?metadata.?labels != oldObject.?metadata.?labels || object.?metadata.?annotations != oldObject.?metadata.?annotations) &&
      [[object, oldObject].map(o,
      [dyn([dyn(['scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group'].map(n, o.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin'].map(n, o.?metadata.?labels[?n]))])] +
      (request.resource.group == 'batch' && request.resource.resource == 'jobs' ? [dyn([dyn(o.?spec.?parallelism), dyn(o.?spec.?completions), dyn(o.?spec.?scheduling), dyn(['scheduling.volcano.sh/group-min-member', 'kueue.x-k8s.io/job-min-parallelism'].map(n, o.?metadata.?annotations[?n]))])] :
      request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [dyn([dyn(o.?spec.?jobTemplate.?spec.?parallelism), dyn(o.?spec.?jobTemplate.?spec.?completions), dyn(o.?spec.?jobTemplate.?spec.?scheduling), dyn(['scheduling.volcano.sh/group-min-member', 'kueue.x-k8s.io/job-min-parallelism', 'scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group'].map(n, o.?spec.?jobTemplate.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin'].map(n, o.?spec.?jobTemplate.?metadata.?labels[?n]))])] :
      request.resource.group == 'apps' && request.resource.resource == 'deployments' ? [dyn([dyn(o.?spec.?replicas), dyn(o.?spec.?strategy), dyn(['scheduling.volcano.sh/group-min-member'].map(n, o.?metadata.?annotations[?n]))])] :
      request.resource.group == 'apps' && request.resource.resource == 'statefulsets' ? [dyn([dyn(o.?spec.?replicas), dyn(['scheduling.volcano.sh/group-min-member'].map(n, o.?metadata.?annotations[?n]))])] :
      []) +
      (request.resource.group == 'batch' && request.resource.resource == 'jobs' ? [dyn([dyn(0), dyn([dyn(o.?spec.?template.orValue({}))])])] :
      request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [dyn([dyn(0), dyn([dyn(o.?spec.?jobTemplate.?spec.?template.orValue({}))])])] :
      request.resource.group == 'apps' && request.resource.resource == 'deployments' ? [dyn([dyn(0), dyn([dyn(o.?spec.?template.orValue({}))])])] :
      request.resource.group == 'apps' && request.resource.resource == 'statefulsets' ? [dyn([dyn(0), dyn([dyn(o.?spec.?template.orValue({}))])])] :
      []).map(g,
      dyn([dyn(g[0]), dyn(g[1].map(t, [dyn(t.?spec.?schedulerName), dyn(t.?spec.?priorityClassName), dyn(t.?spec.?resources), dyn(t.?spec.?overhead), dyn(t.?spec.?activeDeadlineSeconds), dyn(t.?spec.?schedulingGroup), dyn(t.?spec.?workloadRef), dyn(['scheduling.k8s.io/group-name', 'scheduling.volcano.sh/queue-name', 'yunikorn.apache.org/queue', 'scheduling.volcano.sh/group-name', 'gangkeeper.io/preemption', 'gangkeeper.io/pod-group', 'yunikorn.apache.org/task-groups', 'yunikorn.apache.org/task-group-name', 'volcano.sh/task-spec', 'volcano.sh/preemptable'].map(n, t.?metadata.?annotations[?n])), dyn(['scheduling.x-k8s.io/pod-group', 'kueue.x-k8s.io/queue-name', 'yunikorn.apache.org/queue', 'queue', 'kueue.x-k8s.io/priority-class', 'kueue.x-k8s.io/multikueue-origin', 'volcano.sh/task-spec', 'volcano.sh/preemptable'].map(n, t.?metadata.?labels[?n])), dyn(optional.ofNonZeroValue(t.?spec.?containers.orValue([])).orValue([]).map(i0, [dyn(i0.?resources)])), dyn(optional.ofNonZeroValue(t.?spec.?initContainers.orValue([])).orValue([]).map(i0, [dyn(i0.?resources), dyn(i0.?restartPolicy)]))]))]))
      )].exists(p, p[0].size() != p[1].size() || p[0].exists(x, !(x in p[1])) || p[1].exists(x, !(x in p[0])))
