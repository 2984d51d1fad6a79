{{- if include "gangkeeper.hasWebhook" . }}
{{- $ports := dict "https" (dig "https" 8443 (.Values.ports | default dict)) "metrics" (include "gangkeeper.metricsPort" .) }}
{{- if eq (int $ports.https) (int $ports.metrics) }}
  {{- fail "ports.https and ports.metrics must differ" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list . (dict "app.kubernetes.io/name" "gangkeeper")) }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    {{- if .Values.hostNetwork }}
    # A new pod can't start on a node until the old one has freed the ports, and there may be no other node.
    rollingUpdate: {maxUnavailable: 1, maxSurge: 1}
    {{- else }}
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
    {{- end }}
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper
  template:
    metadata:
      {{ include "gangkeeper.labels" (list . .Values.podLabels (dict "app.kubernetes.io/name" "gangkeeper")) }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: gangkeeper
      {{- include "gangkeeper.podSpec" . | nindent 6 }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      {{- end }}
      {{- with .Values.dnsPolicy | default (.Values.hostNetwork | default false | ternary "ClusterFirstWithHostNet" "") }}
      dnsPolicy: {{ . }}
      {{- end }}
      {{- range $field := list "affinity" "topologySpreadConstraints" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      containers:
      - name: gangkeeper
        {{- include "gangkeeper.container" . | nindent 8 }}
        args:
        - serve
        - --tls-cert=/etc/gangkeeper/tls/tls.crt
        - --tls-key=/etc/gangkeeper/tls/tls.key
        - --config=/etc/gangkeeper/policy/policy.yaml
        {{- if ne (int $ports.https) 8443 }}
        - --port={{ $ports.https }}
        {{- end }}
        {{- if ne (int $ports.metrics) 8080 }}
        - --metrics-port={{ $ports.metrics }}
        {{- end }}
        {{- if eq (toString .Values.stamp) "false" }}
        - --no-stamp
        {{- end }}
        {{- range .Values.trustedNamespaces }}
        - --trusted-namespace={{ . }}
        {{- end }}
        {{- if .Values.tls.clientCA }}
        - --client-ca=/etc/gangkeeper/client-ca/ca.crt
        {{- end }}
        {{- with .Values.extraEnv }}
        env: {{- toYaml . | nindent 8 }}
        {{- end }}
        ports:
        - {name: https, containerPort: {{ $ports.https }}}
        - {name: metrics, containerPort: {{ $ports.metrics }}}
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
        # No subPath: the kubelet would stop updating the files.
        volumeMounts:
        - {name: tls, mountPath: /etc/gangkeeper/tls, readOnly: true}
        - {name: policy, mountPath: /etc/gangkeeper/policy, readOnly: true}
        {{- if .Values.tls.clientCA }}
        - {name: client-ca, mountPath: /etc/gangkeeper/client-ca, readOnly: true}
        {{- end }}
      volumes:
      - name: tls
        secret:
          secretName: {{ .Values.tls.existingSecret | default "gangkeeper-tls" | quote }}
      - name: policy
        configMap: {name: gangkeeper-policy}
      {{- if .Values.tls.clientCA }}
      - name: client-ca
        configMap: {name: gangkeeper-client-ca}
      {{- end }}
{{- end }}
