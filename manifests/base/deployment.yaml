apiVersion: apps/v1
kind: Deployment
metadata:
  name: gangkeeper
  namespace: gangkeeper-system
  labels:
    app.kubernetes.io/name: gangkeeper
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper
  template:
    metadata:
      labels:
        app.kubernetes.io/name: gangkeeper
    spec:
      serviceAccountName: gangkeeper
      # So that jobs can't preempt it. A class of gangkeeper's own would be open to every tenant.
      priorityClassName: system-cluster-critical
      # The Service's link would set GANGKEEPER_PORT=tcp://..., which is also the variable for --port.
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: gangkeeper
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: gangkeeper
        image: gangkeeper:0.2.0
        imagePullPolicy: IfNotPresent
        args:
        - serve
        - --tls-cert=/etc/gangkeeper/tls/tls.crt
        - --tls-key=/etc/gangkeeper/tls/tls.key
        - --config=/etc/gangkeeper/policy/policy.yaml
        ports:
        - {name: https, containerPort: 8443}
        - {name: metrics, containerPort: 8080}
        startupProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 2
          failureThreshold: 60
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: metrics}
          periodSeconds: 5
          timeoutSeconds: 3
        resources:
          # For 100 gang pods a second and 12,000 jobs. docs/performance.md has other sizes.
          requests: {cpu: 100m, memory: 192Mi}
          # No CPU limit: throttling would add to the latency of every gang pod's creation.
          limits: {memory: 384Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        # No subPath: the kubelet would stop updating the files.
        volumeMounts:
        - {name: tls, mountPath: /etc/gangkeeper/tls, readOnly: true}
        - {name: policy, mountPath: /etc/gangkeeper/policy, readOnly: true}
      volumes:
      - name: tls
        secret: {secretName: gangkeeper-tls}
      - name: policy
        configMap: {name: gangkeeper-policy}
