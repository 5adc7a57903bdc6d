apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: potterywheels.pottery.cnrm.cloud.google.com
  labels: {cnrm.cloud.google.com/managed-by-kcc: "true"}
spec:
  group: pottery.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: PotteryWheel, plural: potterywheels}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              resourceID: {type: string}
              speed: {type: integer, description: Immutable.}
              potRef:
                type: object
                properties:
                  name: {type: string}
                  external:
                    type: string
                    description: 'A reference to an externally managed PotteryPot resource. Should be in the format "projects/{{projectID}}/glazes/{{glazeID}}/pots/{{potID}}".'
              twinRef:
                type: object
                properties:
                  name: {type: string}
                  external:
                    type: string
                    description: 'A reference to an externally managed PotteryWheel resource. Should be in the format "projects/{{projectID}}/wheels/{{wheelID}}".'
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
              externalRef: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: potterypots.pottery.cnrm.cloud.google.com
  labels: {cnrm.cloud.google.com/managed-by-kcc: "true", cnrm.cloud.google.com/tf2crd: "true"}
spec:
  group: pottery.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: PotteryPot, plural: potterypots}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              resourceID: {type: string}
              glazeRef:
                type: object
                properties:
                  name: {type: string}
                  external:
                    type: string
                    description: 'Allowed value: The `name` field of a `PotteryGlaze` resource.'
              lidRef:
                type: object
                properties:
                  name: {type: string}
                  external: {type: string}
              stamp:
                type: object
                description: Immutable.
                properties:
                  value: {type: string}
                  valueFrom:
                    type: object
                    properties:
                      secretKeyRef: {type: object, properties: {name: {type: string}, key: {type: string}}}
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
              externalRef: {type: string}
              name: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: spannerdatabases.spanner.cnrm.cloud.google.com
  labels: {cnrm.cloud.google.com/managed-by-kcc: "true", cnrm.cloud.google.com/tf2crd: "true"}
spec:
  group: spanner.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: SpannerDatabase, plural: spannerdatabases}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              instanceRef:
                type: object
                properties:
                  name: {type: string}
                  external:
                    type: string
                    description: 'Allowed value: The `name` field of a `SpannerInstance` resource.'
              encryptionConfig:
                type: object
                properties:
                  kmsKeyRef:
                    type: object
                    properties:
                      name: {type: string}
                      external:
                        type: string
                        description: 'Allowed value: The `selfLink` field of a `KMSCryptoKey` resource.'
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: logginglogmetrics.logging.cnrm.cloud.google.com
  labels: {cnrm.cloud.google.com/managed-by-kcc: "true"}
spec:
  group: logging.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: LoggingLogMetric, plural: logginglogmetrics}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              resourceID: {type: string}
              filter: {type: string, description: Immutable.}
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
