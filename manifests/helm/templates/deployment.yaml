apiVersion: apps/v1
kind: Deployment
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
  labels:
    app.kubernetes.io/name: gangkeeper
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper
  template:
    metadata:
      labels:
        app.kubernetes.io/name: gangkeeper
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: gangkeeper
      priorityClassName: gangkeeper
      # The Service's link would set GANGKEEPER_PORT=tcp://..., which is also the variable for --port.
      enableServiceLinks: false
      {{- range $field := list "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
      {{- range . }}
      - name: {{ quote . }}
      {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: gangkeeper
        image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
        imagePullPolicy: {{ .Values.image.pullPolicy }}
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
        resources: {{- toYaml .Values.resources | nindent 10 }}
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
        secret:
          secretName: {{ .Values.tls.existingSecret | default "gangkeeper-tls" | quote }}
      - name: policy
        configMap: {name: gangkeeper-policy}
