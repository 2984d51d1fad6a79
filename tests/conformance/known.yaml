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
