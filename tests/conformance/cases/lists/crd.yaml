apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: listeds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Listed, plural: listeds}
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
              set: {type: array, x-kubernetes-list-type: set, items: {type: number}}
              objects: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer}, b: {type: integer}}}}
              keyed:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [id]
                items:
                  type: object
                  required: [id]
                  properties: {id: {type: string}, zone: {type: string, default: a}, size: {type: integer, maximum: 5}}
              twoKeys:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [zone, id]
                items:
                  type: object
                  required: [id]
                  properties: {id: {type: string}, zone: {type: string, default: a}, size: {type: integer, maximum: 5}}
