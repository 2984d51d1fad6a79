{{- if include "gangkeeper.hasWatch" . }}
{{- $watch := .Values.watch | default dict }}
{{- $app := dict "app.kubernetes.io/name" "gangkeeper-watch" }}
{{- $port := include "gangkeeper.metricsPort" . | int }}
{{- $settle := dig "settleSeconds" 60 $watch | int }}
{{- $resources := dict "requests" (dict "cpu" "100m" "memory" "192Mi") "limits" (dict "memory" "384Mi") }}
{{- $selector := include "gangkeeper.namespaceSelector" (list . dict) | fromYaml }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gangkeeper-watch
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list . $app) }}
spec:
  replicas: {{ dig "replicas" 2 $watch }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{ toJson $app }}
  template:
    metadata:
      {{ include "gangkeeper.labels" (list . .Values.podLabels $app) }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: gangkeeper-watch
      {{- include "gangkeeper.podSpec" . | nindent 6 }}
      {{- /* A rule that keeps the webhook's replicas apart would keep these off every node that has one. */}}
      {{- with (.Values.affinity | default dict).nodeAffinity }}
      affinity:
        nodeAffinity: {{- toYaml . | nindent 10 }}
      {{- end }}
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels: {{ toJson $app }}
      containers:
      - name: gangkeeper
        {{- include "gangkeeper.container" . | nindent 8 }}
        args:
        - watch
        - --config=/etc/gangkeeper/policy/policy.yaml
        {{- if ne $port 8080 }}
        - --metrics-port={{ $port }}
        {{- end }}
        {{- if ne $settle 60 }}
        - --settle={{ $settle }}
        {{- end }}
        {{- if or $selector.matchLabels $selector.matchExpressions }}
        {{- $_ := set $selector "matchExpressions" ($selector.matchExpressions | default list) }}
        - {{ print "--namespace-selector=" (toJson $selector) | toJson }}
        {{- end }}
        {{- with $watch.extraEnv }}
        env: {{- toYaml . | nindent 8 }}
        {{- end }}
        ports:
        - {name: metrics, containerPort: {{ $port }}}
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
        resources: {{- dig "resources" $resources $watch | toYaml | nindent 10 }}
        # No subPath: the kubelet would stop updating the file.
        volumeMounts:
        - {name: policy, mountPath: /etc/gangkeeper/policy, readOnly: true}
      volumes:
      - name: policy
        configMap: {name: gangkeeper-policy}
{{- end }}
