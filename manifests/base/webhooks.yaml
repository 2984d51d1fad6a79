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
  - name: skip-ordinary-pods
    expression: |-
      object.spec.schedulerName != 'default-scheduler' || has(object.spec.schedulingGroup) || has(object.spec.workloadRef) ||
      [object.?metadata.?labels.orValue({}), object.?metadata.?annotations.orValue({})].exists(m, m.size() > 256 || m.exists(k,
      k.substring(0, k.indexOf('/') + 1) in ['gangkeeper.io/', 'scheduling.volcano.sh/', 'volcano.sh/', 'kueue.x-k8s.io/', 'yunikorn.apache.org/', 'internal.yunikorn.apache.org/', 'scheduling.x-k8s.io/', 'kai.scheduler/', 'training.kubeflow.org/', 'trainer.kubeflow.org/', 'jobset.sigs.k8s.io/', 'ray.io/', 'sparkoperator.k8s.io/', 'leaderworkerset.sigs.k8s.io/', 'workload.codeflare.dev/'] ||
      k.startsWith('scheduling.k8s.io/group-name')))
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
    resources: [jobs, cronjobs]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [kubeflow.org]
    apiVersions: [v2beta1, v1]
    resources: [mpijobs]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [kubeflow.org]
    apiVersions: [v1]
    resources: [pytorchjobs, tfjobs, xgboostjobs, paddlejobs, jaxjobs]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [trainer.kubeflow.org]
    apiVersions: [v1alpha1]
    resources: [trainjobs]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [ray.io]
    apiVersions: [v1, v1alpha1]
    resources: [rayclusters, rayjobs, rayservices]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [sparkoperator.k8s.io]
    apiVersions: [v1beta2]
    resources: [sparkapplications, scheduledsparkapplications]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [jobset.x-k8s.io]
    apiVersions: [v1alpha2]
    resources: [jobsets]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [leaderworkerset.x-k8s.io]
    apiVersions: [v1]
    resources: [leaderworkersets]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [batch]
    apiVersions: [v1]
    resources: [jobs, cronjobs]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [ray.io]
    apiVersions: [v1]
    resources: [raycronjobs]
    operations: [CREATE]
    scope: Namespaced
  - apiGroups: [workload.codeflare.dev]
    apiVersions: [v1beta2]
    resources: [appwrappers]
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
  - name: skip-unmarked-groups
    expression: |-
      (request.resource.group == 'scheduling.volcano.sh' && request.resource.resource == 'podgroups' ? object.?metadata.?annotations[?'gangkeeper.io/pod-group'].hasValue() || object.?metadata.?labels[?'leaderworkerset.sigs.k8s.io/name'].hasValue() :
      request.resource.group == 'scheduling.k8s.io' && request.resource.resource == 'podgroups' ? object.?metadata.?annotations[?'gangkeeper.io/preemption'].hasValue() || has(object.metadata.ownerReferences) :
      true)
  - name: skip-ordinary-and-owned-jobs
    expression: |-
      !(request.resource.group in ['apps', 'batch']) ||
      !has(object.metadata.ownerReferences) && ((request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [object.spec.jobTemplate.spec.template] :
      [object.spec.template]).exists(t,
      t.spec.schedulerName != 'default-scheduler' || has(t.spec.schedulingGroup) || has(t.spec.workloadRef)) ||
      (request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [object, object.spec.jobTemplate, object.spec.jobTemplate.spec.template] :
      [object, object.spec.template]).exists(h,
      [h.?metadata.?labels.orValue({}), h.?metadata.?annotations.orValue({})].exists(m, m.size() > 256 || m.exists(k,
      k.substring(0, k.indexOf('/') + 1) in ['gangkeeper.io/', 'scheduling.volcano.sh/', 'volcano.sh/', 'kueue.x-k8s.io/', 'yunikorn.apache.org/', 'internal.yunikorn.apache.org/', 'scheduling.x-k8s.io/', 'kai.scheduler/', 'training.kubeflow.org/', 'trainer.kubeflow.org/', 'jobset.sigs.k8s.io/', 'ray.io/', 'sparkoperator.k8s.io/', 'leaderworkerset.sigs.k8s.io/', 'workload.codeflare.dev/'] ||
      k.startsWith('scheduling.k8s.io/group-name')))) ||
      object.?spec.?scheduling.hasValue() ||
      object.?spec.?jobTemplate.?spec.?scheduling.hasValue())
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
  - {name: skip-terminating, expression: '!has(object.metadata.deletionTimestamp)'}
  - {name: skip-groups-that-need-no-repair, expression: 'object.?metadata.?annotations[?''gangkeeper.io/pod-group''].hasValue() && object.?spec.?minResources.hasValue()'}
- name: restore.gangkeeper.io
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
    resources: [jobs, cronjobs]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [kubeflow.org]
    apiVersions: [v2beta1, v1]
    resources: [mpijobs]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [kubeflow.org]
    apiVersions: [v1]
    resources: [pytorchjobs, tfjobs, xgboostjobs, paddlejobs, jaxjobs]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [trainer.kubeflow.org]
    apiVersions: [v1alpha1]
    resources: [trainjobs]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [ray.io]
    apiVersions: [v1, v1alpha1]
    resources: [rayclusters, rayjobs, rayservices]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [sparkoperator.k8s.io]
    apiVersions: [v1beta2]
    resources: [sparkapplications, scheduledsparkapplications]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [jobset.x-k8s.io]
    apiVersions: [v1alpha2]
    resources: [jobsets]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [leaderworkerset.x-k8s.io]
    apiVersions: [v1]
    resources: [leaderworkersets]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [batch]
    apiVersions: [v1]
    resources: [jobs, cronjobs]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [ray.io]
    apiVersions: [v1]
    resources: [raycronjobs]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [workload.codeflare.dev]
    apiVersions: [v1beta2]
    resources: [appwrappers]
    operations: [UPDATE]
    scope: Namespaced
  - apiGroups: [scheduling.k8s.io]
    apiVersions: [v1beta1, v1alpha3, v1alpha2]
    resources: [podgroups]
    operations: [UPDATE]
    scope: Namespaced
  matchConditions:
  - {name: skip-terminating, expression: '!has(object.metadata.deletionTimestamp)'}
  - {name: skip-objects-with-no-injection, expression: 'oldObject.?metadata.?annotations[?''gangkeeper.io/injected''].hasValue()'}
  - {name: skip-status-and-finalizer-writes, expression: 'object.?spec != oldObject.?spec || object.metadata.?labels != oldObject.metadata.?labels || object.metadata.?annotations != oldObject.metadata.?annotations'}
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
  - name: skip-ordinary-pods
    expression: |-
      object.spec.schedulerName != 'default-scheduler' || has(object.spec.schedulingGroup) || has(object.spec.workloadRef) ||
      [object.?metadata.?labels.orValue({}), object.?metadata.?annotations.orValue({})].exists(m, m.size() > 256 || m.exists(k,
      k.substring(0, k.indexOf('/') + 1) in ['gangkeeper.io/', 'scheduling.volcano.sh/', 'volcano.sh/', 'kueue.x-k8s.io/', 'yunikorn.apache.org/', 'internal.yunikorn.apache.org/', 'scheduling.x-k8s.io/', 'kai.scheduler/', 'training.kubeflow.org/', 'trainer.kubeflow.org/', 'jobset.sigs.k8s.io/', 'ray.io/', 'sparkoperator.k8s.io/', 'leaderworkerset.sigs.k8s.io/', 'workload.codeflare.dev/'] ||
      k.startsWith('scheduling.k8s.io/group-name')))
  - name: skip-pods-that-passed-when-mutated
    expression: |-
      !has(object.metadata.selfLink) ||
      object.metadata.?managedFields[?0].?operation.orValue('') != 'Update' ||
      object.metadata.selfLink != ([dyn('gangkeeper-c8dd33c8'),
      object.?spec.?schedulerName.orValue(''),
      object.?spec.?priorityClassName.orValue(''),
      object.?spec.?schedulingGroup.?podGroupName.orValue(''),
      object.?spec.?workloadRef.?name.orValue(''),
      object.?spec.?workloadRef.?podGroup.orValue('')] +
      [object.metadata.?labels.orValue({})].map(m, [
      m[?'scheduling.volcano.sh/queue-name'].orValue(''),
      m[?'volcano.sh/queue-name'].orValue(''),
      m[?'scheduling.k8s.io/group-name'].orValue(''),
      m[?'kueue.x-k8s.io/queue-name'].orValue(''),
      m[?'kueue.x-k8s.io/priority-class'].orValue(''),
      m[?'kueue.x-k8s.io/pod-group-name'].orValue(''),
      m[?'yunikorn.apache.org/queue'].orValue(''),
      m[?'queue'].orValue(''),
      m[?'scheduling.x-k8s.io/pod-group'].orValue(''),
      m[?'kai.scheduler/queue'].orValue(''),
      m[?'kai.scheduler/node-pool'].orValue(''),
      m[?'priorityClassName'].orValue(''),
      m[?'kai.scheduler/preemptibility'].orValue(''),
      m[?'kai.scheduler/batch-min-member'].orValue('')].join('|')) +
      [object.metadata.?annotations.orValue({})].map(m, [
      m[?'scheduling.k8s.io/group-name'].orValue(''),
      m[?'scheduling.volcano.sh/queue-name'].orValue(''),
      m[?'volcano.sh/queue-name'].orValue(''),
      m[?'kueue.x-k8s.io/queue-name'].orValue(''),
      m[?'kueue.x-k8s.io/pod-group-name'].orValue(''),
      m[?'yunikorn.apache.org/queue'].orValue(''),
      m[?'yunikorn.apache.org/task-group-name'].orValue(''),
      m[?'pod-group-name'].orValue(''),
      m[?'kai.scheduler/skip-podgrouper'].orValue(''),
      m[?'kai.scheduler/batch-min-member'].orValue(''),
      m[?'kai.scheduler/topology'].orValue(''),
      m[?'kai.scheduler/topology-required-placement'].orValue(''),
      m[?'kai.scheduler/topology-preferred-placement'].orValue(''),
      m[?'kai.scheduler/queue'].orValue(''),
      m[?'scheduling.volcano.sh/group-name'].orValue(''),
      m[?'gangkeeper.io/pod-group'].orValue('')].join('|'))).join('|')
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
  - apiGroups: [kueue.x-k8s.io]
    apiVersions: [v1beta2, v1beta1]
    resources: [workloads]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [scheduling.x-k8s.io]
    apiVersions: [v1alpha1]
    resources: [podgroups]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [scheduling.run.ai]
    apiVersions: [v2alpha2]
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
  matchConditions:
  - {name: skip-terminating, expression: '!has(object.metadata.deletionTimestamp)'}
  - name: skip-updates-of-status-and-unread-fields
    expression: |-
      request.operation != 'UPDATE' ||
      object.?spec != oldObject.?spec &&
      [[object, oldObject].map(o, o.?spec.orValue({})), [object, oldObject].map(o, optional.ofNonZeroValue(o.?spec.?runPolicy.orValue({})).orValue({}))]
      .exists(pair, pair.exists(m, m.size() > 256 ||
      m.exists(k, !(k in ['suspend', 'active', 'priority', 'runPolicy']) && pair[0][?k].orValue('') != pair[1][?k].orValue('')))) ||
      ['labels', 'annotations'].exists(s, object.metadata[?s] != oldObject.metadata[?s] && [{
      'cluster-autoscaler.kubernetes.io/': ['safe-to-evict'],
      'gangkeeper.io/': ['pod-group', 'preemption'],
      '': ['gpu-fraction', 'gpu-fraction-num-devices', 'gpu-memory', 'pod-group-name', 'priorityClassName', 'project', 'queue'],
      'kai.scheduler/': ['batch-min-member', 'node-pool', 'preemptibility', 'queue', 'skip-podgrouper', 'top-owner-metadata', 'topology', 'topology-preferred-placement', 'topology-required-placement'],
      'karpenter.sh/': ['do-not-disrupt'],
      'kueue.x-k8s.io/': ['multikueue-origin', 'pod-group-name', 'pod-group-total-count', 'podset-preferred-topology', 'podset-required-topology', 'podset-slice-required-topology', 'podset-slice-required-topology-constraints', 'podset-slice-size', 'podset-unconstrained-topology', 'priority-class', 'queue-name'],
      'scheduling.k8s.io/': ['group-name'],
      'scheduling.volcano.sh/': ['group-min-member', 'group-name', 'queue-name'],
      'scheduling.x-k8s.io/': ['pod-group'],
      'volcano.sh/': ['preemptable', 'queue-name', 'task-spec'],
      'yunikorn.apache.org/': ['queue', 'task-group-name', 'task-groups']
      }].exists(read, read.exists(domain, read[domain].exists(name,
      object.metadata[?s][?(domain + name)] != oldObject.metadata[?s][?(domain + name)]))))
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
    resources: [jobs, cronjobs]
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
    resources: [rayclusters, rayjobs, rayservices]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [sparkoperator.k8s.io]
    apiVersions: [v1beta2]
    resources: [sparkapplications, scheduledsparkapplications]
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
  - apiGroups: [ray.io]
    apiVersions: [v1]
    resources: [raycronjobs]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  - apiGroups: [workload.codeflare.dev]
    apiVersions: [v1beta2]
    resources: [appwrappers]
    operations: [CREATE, UPDATE]
    scope: Namespaced
  matchConditions:
  - {name: skip-terminating, expression: '!has(object.metadata.deletionTimestamp)'}
  - name: skip-updates-of-status-and-unread-fields
    expression: |-
      request.operation != 'UPDATE' ||
      object.?spec != oldObject.?spec &&
      [[object, oldObject].map(o, o.?spec.orValue({})), [object, oldObject].map(o, optional.ofNonZeroValue(o.?spec.?runPolicy.orValue({})).orValue({}))]
      .exists(pair, pair.exists(m, m.size() > 256 ||
      m.exists(k, !(k in ['suspend', 'active', 'priority', 'runPolicy']) && pair[0][?k].orValue('') != pair[1][?k].orValue('')))) ||
      ['labels', 'annotations'].exists(s, object.metadata[?s] != oldObject.metadata[?s] && [{
      'alpha.jobset.sigs.k8s.io/': ['exclusive-topology', 'node-selector'],
      'cluster-autoscaler.kubernetes.io/': ['safe-to-evict'],
      'gangkeeper.io/': ['pod-group', 'preemption'],
      '': ['gpu-fraction', 'gpu-fraction-num-devices', 'gpu-memory', 'pod-group-name', 'priorityClassName', 'project', 'queue'],
      'kai.scheduler/': ['batch-min-member', 'node-pool', 'preemptibility', 'queue', 'skip-podgrouper', 'topology', 'topology-preferred-placement', 'topology-required-placement'],
      'karpenter.sh/': ['do-not-disrupt'],
      'kueue.x-k8s.io/': ['multikueue-origin', 'pod-group-name', 'pod-group-total-count', 'podset-preferred-topology', 'podset-required-topology', 'podset-slice-required-topology', 'podset-slice-required-topology-constraints', 'podset-slice-size', 'podset-unconstrained-topology', 'priority-class', 'queue-name'],
      'leaderworkerset.sigs.k8s.io/': ['exclusive-topology'],
      'ray.io/': ['gang-scheduling-enabled', 'priority-class-name', 'scheduler-name'],
      'scheduling.k8s.io/': ['group-name'],
      'scheduling.volcano.sh/': ['group-min-member', 'group-name', 'queue-name'],
      'scheduling.x-k8s.io/': ['pod-group'],
      'volcano.sh/': ['preemptable', 'queue-name', 'task-spec'],
      'yunikorn.apache.org/': ['app-id', 'queue', 'task-group-name', 'task-groups']
      }].exists(read, read.exists(domain, read[domain].exists(name,
      object.metadata[?s][?(domain + name)] != oldObject.metadata[?s][?(domain + name)]))))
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
  - {name: skip-terminating, expression: '!has(object.metadata.deletionTimestamp)'}
  - name: skip-ordinary-jobs
    expression: |-
      (request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [object.spec.jobTemplate.spec.template] :
      [object.spec.template]).exists(t,
      t.spec.schedulerName != 'default-scheduler' || has(t.spec.schedulingGroup) || has(t.spec.workloadRef)) ||
      (request.resource.group == 'batch' && request.resource.resource == 'cronjobs' ? [object, object.spec.jobTemplate, object.spec.jobTemplate.spec.template] :
      [object, object.spec.template]).exists(h,
      [h.?metadata.?labels.orValue({}), h.?metadata.?annotations.orValue({})].exists(m, m.size() > 256 || m.exists(k,
      k.substring(0, k.indexOf('/') + 1) in ['gangkeeper.io/', 'scheduling.volcano.sh/', 'volcano.sh/', 'kueue.x-k8s.io/', 'yunikorn.apache.org/', 'internal.yunikorn.apache.org/', 'scheduling.x-k8s.io/', 'kai.scheduler/', 'training.kubeflow.org/', 'trainer.kubeflow.org/', 'jobset.sigs.k8s.io/', 'ray.io/', 'sparkoperator.k8s.io/', 'leaderworkerset.sigs.k8s.io/', 'workload.codeflare.dev/'] ||
      k.startsWith('scheduling.k8s.io/group-name')))) ||
      object.?spec.?scheduling.hasValue() ||
      object.?spec.?jobTemplate.?spec.?scheduling.hasValue()
  - name: skip-updates-of-status-and-unread-fields
    expression: |-
      request.operation != 'UPDATE' ||
      object.?spec != oldObject.?spec &&
      [[object, oldObject].map(o, o.?spec.orValue({})), [object, oldObject].map(o, optional.ofNonZeroValue(o.?spec.?runPolicy.orValue({})).orValue({}))]
      .exists(pair, pair.exists(m, m.size() > 256 ||
      m.exists(k, !(k in ['suspend', 'active', 'priority', 'runPolicy']) && pair[0][?k].orValue('') != pair[1][?k].orValue('')))) ||
      ['labels', 'annotations'].exists(s, object.metadata[?s] != oldObject.metadata[?s] && [{
      'cluster-autoscaler.kubernetes.io/': ['safe-to-evict'],
      'gangkeeper.io/': ['pod-group', 'preemption'],
      '': ['gpu-fraction', 'gpu-fraction-num-devices', 'gpu-memory', 'pod-group-name', 'priorityClassName', 'project', 'queue'],
      'kai.scheduler/': ['batch-min-member', 'node-pool', 'preemptibility', 'queue', 'skip-podgrouper', 'topology', 'topology-preferred-placement', 'topology-required-placement'],
      'karpenter.sh/': ['do-not-disrupt'],
      'kueue.x-k8s.io/': ['job-min-parallelism', 'multikueue-origin', 'pod-group-name', 'pod-group-total-count', 'podset-preferred-topology', 'podset-required-topology', 'podset-slice-required-topology', 'podset-slice-required-topology-constraints', 'podset-slice-size', 'podset-unconstrained-topology', 'priority-class', 'queue-name'],
      'scheduling.k8s.io/': ['group-name'],
      'scheduling.volcano.sh/': ['group-min-member', 'group-name', 'queue-name'],
      'scheduling.x-k8s.io/': ['pod-group'],
      'volcano.sh/': ['preemptable', 'queue-name', 'task-spec'],
      'yunikorn.apache.org/': ['queue', 'task-group-name', 'task-groups']
      }].exists(read, read.exists(domain, read[domain].exists(name,
      object.metadata[?s][?(domain + name)] != oldObject.metadata[?s][?(domain + name)]))))
