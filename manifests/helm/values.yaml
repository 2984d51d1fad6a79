image:
  # A released chart names the released image. In a checkout, build one with `make image`, push it, and name it here.
  repository: gangkeeper
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

webhook:
  # false installs only watch, which needs no certificate and is in the path of no request.
  enabled: true

# `gangkeeper watch` says why a gang is stuck, in an Event on its job and in metrics. Its pods share these values with
# the webhook's: image, nodeSelector, tolerations, affinity.nodeAffinity, the labels, podAnnotations,
# priorityClassName, both security contexts, ports.metrics, networkPolicy.egress, policy and namespaces.
watch:
  enabled: true
  # One holds the Lease and reports. The others are ready to take over.
  replicas: 2
  resources:
    # For 500 nodes.
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 384Mi}
  # How long an answer must stay the same before it is reported.
  settleSeconds: 60
  # More variables for its container, as in a pod's `env`.
  extraEnv: []
  # Its metrics name tenants and their jobs, so only pods in Prometheus' namespace may read them.
  networkPolicy:
    enabled: true
    prometheusNamespace: monitoring

# The webhook's replicas and resources.
replicas: 2
resources:
  # For 100 gang pods a second and 12,000 jobs. docs/performance.md has other sizes.
  requests: {cpu: 100m, memory: 192Mi}
  # No CPU limit: throttling would add to the latency of every gang pod's creation.
  limits: {memory: 384Mi}

nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
topologySpreadConstraints:
- topologyKey: kubernetes.io/hostname
  maxSkew: 1
  whenUnsatisfiable: ScheduleAnyway
  matchLabelKeys: [pod-template-hash]
  labelSelector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper
podAnnotations: {}
podLabels: {}
# Labels for every object, and for the pods.
commonLabels: {}

# An existing PriorityClass for the pods. Empty means system-cluster-critical.
priorityClassName: ""

serviceAccount:
  annotations: {}

# More variables for the webhook's container, as in a pod's `env`.
extraEnv: []

# Each key replaces the same key of the default, and null removes it. No user is set, so OpenShift can assign one.
# The default is {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}.
podSecurityContext: {}
# The default is {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}.
securityContext: {}

# For a control plane that can't reach pods' addresses. Each replica then needs a node where both ports are free.
hostNetwork: false
# Where the container listens. The Service's ports stay 443 and 8080.
ports: {https: 8443, metrics: 8080}
# Empty means ClusterFirstWithHostNet with hostNetwork, and otherwise Kubernetes' default.
dnsPolicy: ""

# gangkeeper refuses calls from pods, but for those on the host network, in kube-system and in its own namespace.
# If your control plane calls through a proxy that runs in another namespace, name that here.
trustedNamespaces: []

networkPolicy:
  enabled: false
  # Who may call the webhook, as in an ingress rule's `from`. Empty means anyone, since the API server must.
  webhookFrom: []
  # Who may read the metrics. Empty means any pod in the cluster.
  metricsFrom: []
  # Egress rules. gangkeeper connects only to the API server. Empty means anywhere.
  egress: []

# The policy file, such as {rules: {queue-not-found: warn}}. A change needs no restart.
policy: {}

# A namespace labelled gangkeeper.io/mode=ignore is always left out. The webhook also skips kube-system and its own.
namespaces:
  # More names to leave out.
  exclude: []
  # A label selector. When set, only the namespaces that match it are covered.
  selector: {}

# Ignore admits gang jobs unchecked while gangkeeper is unreachable. Fail refuses them.
failurePolicy: Ignore
# How long the API server waits for an answer, from 1 to 30.
timeoutSeconds: 5
# A stamp spares a controller's pod its validating call. With false, every gang pod gets both calls.
stamp: true

registration:
  # false removes both webhook configurations and leaves the rest, which switches the webhook off.
  enabled: true

tls:
  # A kubernetes.io/tls Secret for gangkeeper.<namespace>.svc. Empty means that cert-manager issues one.
  existingSecret: ""
  # Your cert-manager issuer, such as {kind: ClusterIssuer, name: internal}. If empty, the chart makes a CA.
  issuerRef: {}
  # The CA of either, in PEM. Leave it empty if `gangkeeper certs` or cert-manager sets the caBundle.
  caBundle: ""
  # A CA in PEM. If set, only callers with a certificate from it are served, so the API server must present one.
  clientCA: ""

monitoring:
  # These three need the Prometheus Operator's CRDs. Use one of the two monitors.
  serviceMonitor: false
  podMonitor: false
  alerts: false
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: false
  # Labels for all of these, such as the one by which your Prometheus selects them.
  labels: {}
