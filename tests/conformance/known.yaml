# Where gangkeeper is known to fall short of a demand in demands.py, and why. Keep it sorted.
# An entry that no longer holds fails the replay.
cluster-autoscaler-kueue--machines-are-too-few:
  finding: >-
    Each pod needs a machine to itself, and the group stops at two. The autoscaler's status gives no machine's size.
cluster-autoscaler-kueue--no-group-suits:
  finding: >-
    The pods select a label that the only group lacks. The autoscaler's status gives no group's labels.
cluster-autoscaler-volcano--stranded:
  finding: >-
    The gang would start if none of today's nodes were idle, so only `why` can report it.
kai--sound-job-whose-pods-get-its-group:
  why: >-
    Without gangkeeper the pods name no group, and no scheduler writes on them. `why` answers `unknown`.
karpenter-volcano--stranded:
  finding: >-
    The gang would start if none of today's nodes were idle, so only `why` can report it.
kubernetes-1.36--job-set-owns-a-group-for-each-role:
  prediction: >-
    The groups are created after the JobSet, so `check` can't know their minimums.
kubernetes-1.36--sound-indexed-job:
  prediction: >-
    No API shows that `WorkloadWithJob` is on, so no gang is foreseen until one Job of the namespace has got a PodGroup.
kubernetes-1.36--whole-job-loses-one-pod-to-a-plain-pod:
  purpose: >-
    Kubernetes 1.36 honours `disruptionMode` only when the preemptor is in a PodGroup too. A plain pod evicts one member.
yunikorn--placeholders-repel-their-own-pods:
  finding: >-
    A pod's required anti-affinity selects its own placeholders, and those fill every node. YuniKorn then can't swap
    any pod in. gangkeeper judges the pods and the placeholders against the nodes separately.
  why: >-
    The placeholders run, and nothing is written on the pods that can't replace them. `why` answers `unknown`.
yunikorn--replicas-above-resource-quota:
  prediction: >-
    The job's own pods use up the ResourceQuota, so the API server refuses the placeholders, and YuniKorn runs the pods
    without their gang. The job is warned of the quota, but `check --explain` still shows the gang.
