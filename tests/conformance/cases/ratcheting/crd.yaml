apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ratcheteds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Ratcheted, plural: ratcheteds}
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
              size: {type: integer, maximum: 5}
              keyed:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [id]
                items:
                  type: object
                  required: [id]
                  properties: {id: {type: string}, zone: {type: string, default: a}, size: {type: integer, maximum: 5}}
              plain: {type: array, items: {type: integer, maximum: 5}}
              open: {type: object, x-kubernetes-preserve-unknown-fields: true, required: [a]}
              ruled:
                type: integer
                x-kubernetes-validations:
                - rule: "self < 5"
              growing:
                type: integer
                x-kubernetes-validations:
                - {rule: self > oldSelf, messageExpression: "'was %d'.format([oldSelf])"}
              first:
                type: integer
                x-kubernetes-validations:
                - {rule: self == oldSelf.orValue(1), optionalOldSelf: true}
              same:
                type: array
                maxItems: 9
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [id]
                items:
                  type: object
                  required: [id]
                  properties: {id: {type: string, maxLength: 9}, zone: {type: string, default: a}, size: {type: integer, maximum: 5}}
                x-kubernetes-validations:
                - rule: "self == oldSelf"
