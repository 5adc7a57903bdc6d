apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: wrappers.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Wrapper, plural: wrappers}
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
              count: {type: integer, minimum: 1}
              bare: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              declared:
                type: object
                x-kubernetes-embedded-resource: true
                properties:
                  apiVersion: {type: string}
                  kind: {type: string}
                  metadata:
                    type: object
                    properties:
                      labels: {type: object, additionalProperties: {type: string}}
                      finalizers: {type: array, items: {type: string}}
              nullable:
                type: object
                x-kubernetes-embedded-resource: true
                properties:
                  kind: {type: string, nullable: true}
                  metadata: {type: object, nullable: true}
              defaulted:
                type: object
                x-kubernetes-embedded-resource: true
                properties:
                  apiVersion: {type: string, default: v1}
                  kind: {type: string, default: Note}
                  metadata:
                    type: object
                    default: {}
                    properties:
                      name: {type: string, default: first}
                      labels: {type: object, properties: {a: {type: string, default: none}}}
