# The webhook for the CRDs in crds/. Set the image and the rules for your own; see docs/webhook.md.
apiVersion: v1
kind: Namespace
metadata:
  name: crdc
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: crdc-webhook
  namespace: crdc
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: crdc-webhook}
  template:
    metadata:
      labels: {app.kubernetes.io/name: crdc-webhook}
    spec:
      # The webhook never calls the API server.
      automountServiceAccountToken: false
      # More than --drain-delay and --drain-timeout together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/name: crdc-webhook}
      containers:
      - name: webhook
        # Yours: an image whose entry point is the program that `crdc build` wrote.
        image: crdc-webhook:0.1.0
        args:
        - serve
        - --listen=0.0.0.0:8443
        - --tls-cert=/tls/tls.crt
        - --tls-key=/tls/tls.key
        - --drain-delay=5s
        # These three keep the worst case within the memory limit below; see docs/webhook.md.
        - --max-body-bytes=8388608
        - --max-buffered-bytes=67108864
        - --max-connections=250
        env:
        # Has glibc give large blocks back at once, where each thread would keep its own.
        - {name: MALLOC_MMAP_THRESHOLD_, value: "262144"}
        ports:
        - {name: https, containerPort: 8443}
        readinessProbe:
          httpGet: {path: /readyz, port: https, scheme: HTTPS}
          periodSeconds: 2
        livenessProbe:
          httpGet: {path: /healthz, port: https, scheme: HTTPS}
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          requests: {cpu: 100m, memory: 64Mi}
          limits: {memory: 512Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        # The whole Secret: the kubelet never updates a subPath mount.
        - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
      - name: tls
        secret: {secretName: crdc-webhook-tls, defaultMode: 0440}
---
# `crdc export` names this Service, and the Certificate of the same name, in each CRD that has conversions.
apiVersion: v1
kind: Service
metadata:
  name: crdc-webhook
  namespace: crdc
spec:
  selector: {app.kubernetes.io/name: crdc-webhook}
  ports:
  - {name: https, port: 443, targetPort: https}
---
# The webhook calls nobody, and takes connections on its one port.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: crdc-webhook
  namespace: crdc
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: crdc-webhook}
  policyTypes: [Ingress, Egress]
  ingress:
  - ports:
    - {protocol: TCP, port: 8443}
    # Yours: who may connect. No portable selector names the API server; see docs/webhook.md.
    # from:
    # - ipBlock: {cidr: 192.0.2.0/28}
    # - namespaceSelector:
    #     matchLabels: {kubernetes.io/metadata.name: kube-system}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: crdc-webhook
  namespace: crdc
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: crdc-webhook}
---
# A long-lived authority signs the serving certificate, so that renewing that one leaves the caBundle as it is.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: self-signed
  namespace: crdc
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: crdc-webhook-ca
  namespace: crdc
spec:
  isCA: true
  commonName: crdc-webhook-ca
  duration: 87600h
  secretName: crdc-webhook-ca
  privateKey: {algorithm: ECDSA, rotationPolicy: Never}
  issuerRef: {name: self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: crdc-webhook-ca
  namespace: crdc
spec:
  ca: {secretName: crdc-webhook-ca}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: crdc-webhook
  namespace: crdc
spec:
  dnsNames: [crdc-webhook.crdc.svc]
  secretName: crdc-webhook-tls
  privateKey: {algorithm: ECDSA}
  issuerRef: {name: crdc-webhook-ca}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: crdc-webhook
  annotations:
    cert-manager.io/inject-ca-from: crdc/crdc-webhook
webhooks:
- name: validate.crdc.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  timeoutSeconds: 10
  clientConfig:
    service: {namespace: crdc, name: crdc-webhook, path: /validate}
  # No DELETE: the webhook would admit it, and this way deleting works while the webhook is down.
  # A subresource that a kind lacks matches nothing, so list both for each.
  rules:
  - apiGroups: [messaging.example.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources:
      [queues, queues/status, queues/scale, subscriptions, subscriptions/status, subscriptions/scale,
       topics, topics/status, topics/scale]
  - apiGroups: [accounts.example.com]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [tenants, tenants/status, tenants/scale]
# Writes through any other version, converted to v1 so that v1's extensions judge them too. A CRD whose conversion
# webhook is not this one needs one such entry for each version that has extensions.
- name: v1.validate.crdc.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  timeoutSeconds: 10
  clientConfig:
    service: {namespace: crdc, name: crdc-webhook, path: /validate}
  matchPolicy: Equivalent
  matchConditions:
  - name: converted
    expression: object.apiVersion != request.requestResource.group + '/' + request.requestResource.version
  rules:
  - apiGroups: [messaging.example.com]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [topics, topics/status, subscriptions, subscriptions/status]
  - apiGroups: [accounts.example.com]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [tenants, tenants/status]
