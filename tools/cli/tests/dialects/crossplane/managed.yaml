apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: piers.harbour.sea.example.com}
spec:
  group: harbour.sea.example.com
  scope: Namespaced
  names: {kind: Pier, plural: piers, categories: [crossplane, managed]}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            properties:
              forProvider:
                type: object
                properties:
                  bayId: &string {type: string}
                  bayIdRef: &reference
                    description: Reference to a Bay in coast to populate bayId.
                    type: object
                    properties:
                      name: *string
                      namespace: *string
                      policy: &policy {type: object, properties: {resolution: {type: string, default: Required}, resolve: *string}}
                  bayIdSelector: &selector
                    type: object
                    properties:
                      matchLabels: {type: object, additionalProperties: *string}
                      matchControllerRef: {type: boolean}
                      namespace: *string
                      policy: *policy
                  craneIds: {type: array, items: *string}
                  craneRefs:
                    description: |-
                      References to Crane
                      to populate craneIds.
                    type: array
                    items: *reference
                  liftSelector: {<<: *selector, description: Selector for a list of Crane to populate craneIds.}
                  keeperArn: *string
                  keeperArnRef: {<<: *reference, description: Reference to a Keeper in sea to populate keeperArn.}
                  tide: *string
                  tideRef: {<<: *reference, description: Points at the tide.}
                  codeSecretRef: {type: object, properties: {name: *string, key: *string}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bays.coast.sea.example.com}
spec:
  group: coast.sea.example.com
  scope: Namespaced
  names: {kind: Bay, plural: bays, categories: [crossplane, managed]}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            properties:
              forProvider: {type: object}
