apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pruneds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Pruned, plural: pruneds}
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
              known: {type: object, properties: {a: {type: integer}}}
              kept: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: object}}}
              untyped: {x-kubernetes-preserve-unknown-fields: true}
              keptItems: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
              open: {type: object, additionalProperties: true}
              values: {type: object, additionalProperties: {type: string}}
              filled:
                type: object
                properties:
                  size: {type: integer, default: 3}
                  note: {type: string, nullable: true, default: none}
                  inner: {type: object, default: {}, properties: {mode: {type: string, default: fast}}}
                  list: {type: array, items: {type: integer, default: 0}}
                  map: {type: object, additionalProperties: {type: integer, default: 1}}
              embedded: {type: object, x-kubernetes-embedded-resource: true, properties: {data: {type: string}}}
