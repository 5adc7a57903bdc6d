# Shapes that another group has too, and names that the options' own could clash with.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: depots.land.example.com}
spec:
  group: land.example.com
  scope: Cluster
  names: {kind: Depot, plural: depots}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          namespace: {type: string}
          partialDepot: &thing {type: object, properties: {size: {type: integer}}}
          partialSpec: *thing
          spec:
            type: object
            properties:
              gate:
                type: object
                properties:
                  side: {type: string, enum: [port, starboard]}
                  number: {type: integer, minimum: 1}
              # Its default is another value, so it is another type.
              side: {type: string, enum: [port, starboard], default: starboard}
              resources:
                type: object
                properties:
                  limits: &quantities
                    type: object
                    additionalProperties: {x-kubernetes-int-or-string: true, pattern: '^[0-9.]+([KMGTPE]i|m)?$'}
                  requests: *quantities
              3d: &nest {type: object, properties: {into: *thing, self: *thing, name: {type: string}}}
              option: *nest
              shared: {type: object, properties: {string: *thing, crdcRuntime: *nest, intoIterator: {type: array, items: *thing}}}
              grid: {type: array, items: {type: array, nullable: true, items: {type: number}}}
              open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: string}}}
              empty: {type: object}
