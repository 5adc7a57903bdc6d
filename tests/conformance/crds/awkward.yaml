# Names and shapes that are hard to give Rust types.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: options.odd.example.com}
spec:
  group: odd.example.com
  scope: Cluster
  names: {kind: Option, plural: options}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        description: "Try:\n\n    this is not Rust\n\n```\nnor [this] <b>\n"
        properties:
          unfit: {type: string}
          spec:
            type: object
            required: [type]
            properties:
              type: {type: string, enum: ["", "<=", Unrecognized, a-b, aB]}
              self: {type: object, properties: {crate: {type: boolean}}}
              string: {type: object, properties: {vec: {type: array, items: {type: string}}}}
              std: {type: object, properties: {map: {type: object, additionalProperties: {type: number}}}}
              nodeIPs: {type: array, items: {type: string}}
              nodeId: {type: string}
              nodeID: {type: string}
              3d: {type: integer, nullable: true}
              größe: {x-kubernetes-int-or-string: true}
              quota: {type: object, properties: {cpu: {type: integer}}}
              limits: {type: object, properties: {max: {type: integer}}}
              steps:
                type: array
                items: {type: object, required: [id], properties: {id: {type: integer}, note: {type: string}}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: string}}}
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
