apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: docks.harbour.example.com}
spec:
  group: harbour.example.com
  scope: Namespaced
  names: {kind: Dock, plural: docks}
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
              zone: {type: string}
              size: {type: integer, default: 1}
              route: {type: array, items: {type: string}}
              tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              notes: {type: object, additionalProperties: {type: string}}
              crane: &crane
                type: object
                properties:
                  reach: {type: integer}
                  hook:
                    type: object
                    properties: {left: {type: string}, right: {type: string}}
              spares: {type: object, additionalProperties: *crane}
              pilot:
                type: object
                x-kubernetes-map-type: atomic
                properties: {first: {type: string}, last: {type: string}}
              berths:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [side, number]
                items:
                  type: object
                  required: [number]
                  properties:
                    number: {type: integer}
                    side: {type: string, default: a}
                    ship: {type: string}
                    crew:
                      type: array
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [name]
                      items:
                        type: object
                        required: [name]
                        properties: {name: {type: string}, rank: {type: integer}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
