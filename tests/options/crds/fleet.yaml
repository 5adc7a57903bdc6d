# Every list and map type, and Kubernetes' types as older and newer releases have them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fleets.ships.example.com}
spec:
  group: ships.example.com
  scope: Namespaced
  names: {kind: Fleet, plural: fleets}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [endpoints, selector]
            properties:
              sampleLimit: {type: integer, minimum: 0}
              ratio: {type: number}
              note: {type: string, nullable: true}
              endpoints:
                type: array
                items:
                  type: object
                  required: [port]
                  properties:
                    port: {type: string}
                    scheme: {type: string, enum: [http, https]}
              selector: &selector
                type: object
                x-kubernetes-map-type: atomic
                properties:
                  matchLabels: {type: object, additionalProperties: {type: string}}
                  matchExpressions:
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string}
                        values: &strings {type: array, items: {type: string}}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [port]
                  properties:
                    port: {type: integer}
                    protocol: {type: string, default: TCP}
                    name: {type: string}
                    zones: &set {type: array, x-kubernetes-list-type: set, items: {type: string}}
              tags: {<<: *set, nullable: true}
              weights: {type: object, nullable: true, additionalProperties: {type: integer}}
              limits: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: integer}}
              crews: {type: object, additionalProperties: *set}
              extra: &free {type: object, x-kubernetes-preserve-unknown-fields: true}
              child: {<<: *free, x-kubernetes-embedded-resource: true}
              gates:
                type: array
                items:
                  description: Berth is where a ship may dock.
                  type: object
                  properties:
                    gate: &gate
                      type: object
                      properties:
                        number: {type: integer, minimum: 1, maximum: 9}
                        side: {type: string, enum: [port, starboard]}
              # Before `claims`.
              resources:
                type: object
                properties:
                  limits: &quantities
                    type: object
                    additionalProperties: {x-kubernetes-int-or-string: true, pattern: '^[0-9.]+([KMGTPE]i|m)?$'}
                  requests: *quantities
              # With a field of some later release.
              tolerations:
                type: array
                items:
                  type: object
                  properties:
                    effect: {type: string}
                    key: {type: string}
                    operator: {type: string}
                    value: {type: string}
                    tolerationSeconds: {type: integer, format: int64}
                    graceSeconds: {type: integer}
              token:
                type: object
                required: [key]
                properties: &key_selector
                  key: {type: string}
                  name: {type: string}
                  optional: {type: boolean}
              bannerConfigMap: {type: object, properties: *key_selector}
              # A vendor's own, which only looks like Kubernetes'.
              remoteToken: {type: object, properties: {<<: *key_selector, namespace: {type: string}}}
              spread: &spread
                type: object
                required: [topologyKey]
                properties:
                  labelSelector: *selector
                  maxSkew: {type: integer}
                  minDomains: {type: integer}
                  topologyKey: {type: string}
                  whenUnsatisfiable: {type: string}
              spreads: {type: array, items: *spread}
              # The server admits anything in its unchecked parts, and k8s-openapi's type could not hold that.
              template:
                type: object
                properties:
                  metadata: *free
                  spec:
                    type: object
                    properties:
                      affinity: *free
                      containers: &objects {type: array, items: *free}
                      dnsPolicy: {type: string}
                      hostNetwork: {type: boolean}
                      imagePullSecrets: *objects
                      initContainers: *objects
                      nodeSelector: {type: object, additionalProperties: {type: string}}
                      restartPolicy: {type: string}
                      securityContext: *free
                      serviceAccountName: {type: string}
                      tolerations: *objects
                      volumes: *objects
          status:
            type: object
            properties:
              ready: {type: integer}
              seenBy: *set
  - name: v1beta1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              sampleLimit: {type: integer}
              gate: *gate
              depot: {type: string, x-crdc-reference: {to: [{kind: Depot, group: land.example.com}]}}
---
# Its versions differ only to give the generator different types.
apiVersion: crdc/v1
kind: Conversion
crd: fleets.ships.example.com
elsewhere: true
