apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kilns.pottery.example.com}
spec:
  group: pottery.example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        x-crdc-exempt-users: ['potter-\d+']
        properties:
          metadata:
            type: object
            properties:
              labels:
                type: object
                properties:
                  example.com/studio: {type: string, x-crdc-immutable: true}
          spec:
            type: object
            x-crdc-exclusive: [{fields: [gas, wood, coils], fixed: true}]
            properties:
              gas: {type: string}
              wood: {type: string}
              coils: {type: array, items: {type: string}}
              model: {type: string, nullable: true, x-crdc-immutable: true}
              volume: {type: number, x-crdc-immutable: {forbid: [change]}}
              vented: {type: boolean, x-crdc-immutable: {forbid: [set]}}
              serial: {type: string, x-crdc-immutable: {forbid: [unset], message: 'it''s "stamped" \ on'}}
              colour: {type: string, x-crdc-immutable: {action: warn, message: repainting is slow}}
              "it's \"odd\"\\ é": {type: string, x-crdc-immutable: true}
              in: {type: string, x-crdc-immutable: true}
              cones: {type: array, items: {type: integer}, x-crdc-immutable: {forbid: [remove-item]}}
              notes: {type: object, additionalProperties: {type: string}, x-crdc-immutable: {forbid: [add-item]}}
              glazes: {type: array, items: {type: string}, x-kubernetes-list-type: set, x-crdc-immutable: true}
              door:
                type: object
                x-crdc-exclusive: [{fields: [hinge, rail], required: true}]
                properties:
                  hinge: {type: string, x-crdc-immutable: true}
                  rail: {type: string}
              lining:
                type: object
                x-crdc-immutable: true
                properties:
                  maker: {type: string, nullable: true}
                  extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  sizes:
                    type: array
                    x-kubernetes-list-type: set
                    items: {type: object, x-kubernetes-map-type: atomic, properties: {w: {type: integer, nullable: true}}}
                  layers:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    items:
                      type: object
                      required: [name]
                      properties:
                        name: {type: string}
                        tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
              shelves:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [side, level]
                x-crdc-immutable: {forbid: [remove-item]}
                items:
                  type: object
                  required: [side, level]
                  properties:
                    side: {type: string}
                    level: {type: integer}
                    load: {type: integer}
                    width: {type: integer, x-crdc-immutable: true}
                    pots:
                      type: object
                      additionalProperties:
                        type: array
                        items:
                          type: object
                          properties:
                            clay: {type: string, x-crdc-immutable: true}
              ownerID: {type: string}
              ownerRef:
                type: object
                properties: {name: {type: string}, namespace: {type: string}, external: {type: string}, kind: {type: string}}
                x-crdc-reference: {to: [{kind: Potter}], literal: ownerID, crossNamespace: false}
              clay:
                type: object
                properties:
                  pit: {type: string}
                  pitRef: {type: string, x-crdc-reference: {literal: pit, selector: pitSelector, required: true}}
                  pitSelector: {type: object, properties: {matchLabels: {type: object, additionalProperties: {type: string}}}}
                  mill: {type: string}
                  millRef: {type: string, x-crdc-reference: {literal: mill, besideLiteral: true}}
              fuelSecrets:
                type: array
                items: {type: string, x-crdc-reference: {to: [{group: "", kind: Secret}]}}
          status:
            type: object
            properties:
              id: {type: string, x-crdc-immutable: {forbid: [unset, change]}}
