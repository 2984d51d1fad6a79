apiVersion: apps/v1
kind: Deployment
metadata:
  name: gangkeeper-watch
  namespace: gangkeeper-system
  labels:
    app.kubernetes.io/name: gangkeeper-watch
spec:
  # One holds the Lease and reports. The other is ready to take over.
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper-watch
  template:
    metadata:
      labels:
        app.kubernetes.io/name: gangkeeper-watch
    spec:
      serviceAccountName: gangkeeper-watch
      # It is needed most when the cluster is full, so jobs must not be able to preempt it.
      priorityClassName: system-cluster-critical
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
            app.kubernetes.io/name: gangkeeper-watch
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: gangkeeper
        image: gangkeeper:0.2.0
        imagePullPolicy: IfNotPresent
        args:
        - watch
        - --config=/etc/gangkeeper/policy/policy.yaml
        ports:
        - {name: metrics, containerPort: 8080}
        startupProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 2
          timeoutSeconds: 5
          failureThreshold: 60
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          timeoutSeconds: 5
          failureThreshold: 6
        readinessProbe:
          httpGet: {path: /readyz, port: metrics}
          timeoutSeconds: 5
        resources:
          # For 500 nodes.
          requests: {cpu: 100m, memory: 192Mi}
          limits: {memory: 384Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        # No subPath: the kubelet would stop updating the file.
        volumeMounts:
        - {name: policy, mountPath: /etc/gangkeeper/policy, readOnly: true}
      volumes:
      - name: policy
        configMap: {name: gangkeeper-policy}
