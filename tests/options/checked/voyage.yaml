# Each sort of field that a checked view gives a type of its own.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: voyages.ships.example.com}
spec:
  group: ships.example.com
  scope: Namespaced
  names: {kind: Voyage, plural: voyages}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          checked: {type: object, properties: {by: {type: string}}}
          spec:
            type: object
            x-crdc-exclusive: [{fields: [engine, sails]}]
            properties:
              crew: {type: integer, minimum: 1, maximum: 100, default: 2}
              port: {type: integer, format: uint16}
              draught: {type: integer, format: int32, minimum: 0}
              trim: {type: integer, minimum: -128, maximum: 128, exclusiveMaximum: true}
              miles: {type: integer, minimum: 0}
              class: {type: string, enum: [cargo, ferry], default: cargo}
              note: {type: string, nullable: true, default: none}
              leaves: {type: string, format: date-time}
              booked: {type: string, format: date}
              lasts: {type: string, format: duration}
              seal: {type: string, format: byte}
              decks: {type: array, items: {type: integer, format: uint8}}
              load: {x-kubernetes-int-or-string: true, pattern: '^[0-9.]+([KMGTPE]i|m)?$'}
              selector:
                type: object
                properties:
                  matchLabels: {type: object, additionalProperties: {type: string}}
                  matchExpressions:
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string}
                        values: {type: array, items: {type: string}}
              engine: &engine {type: object, properties: {power: {type: integer, default: 10}}}
              spare: *engine
              sails: {type: array, items: {type: string}}
              # As kube-derive writes an enum with data.
              stops:
                type: array
                items:
                  type: object
                  oneOf: [{required: [harbour]}, {required: [buoy]}]
                  properties: {harbour: {type: string}, buoy: {type: integer}}
              # As a protobuf `oneof` is written.
              flag:
                type: object
                oneOf:
                - not: {anyOf: [{required: [country]}, {required: [company]}]}
                - required: [country]
                - required: [company]
                properties: {country: {type: string}, company: {type: string}, size: {type: integer}}
              # Both may be set here, since a branch also looks at a value.
              fuel:
                type: object
                oneOf:
                - {required: [coal], properties: {burns: {enum: [coal]}}}
                - {required: [oil], properties: {burns: {enum: [oil]}}}
                properties: {burns: {type: string}, coal: {type: integer}, oil: {type: integer}}
              escortRef:
                type: object
                properties: &reference {name: {type: string}, namespace: {type: string}, external: {type: string}}
                x-crdc-reference: {literal: escortId, to: [{kind: Voyage}]}
              escortId: {type: string}
              tugRefs:
                type: array
                items: {type: object, properties: *reference, x-crdc-reference: {to: [{kind: Voyage}]}}
              pilotRef:
                type: object
                properties: {from: {type: object, properties: {name: {type: string}}}}
                x-crdc-reference: {name: from.name, literal: pilotId, allowEmpty: true, to: [{kind: Voyage}]}
              pilotId: {type: string}
              cabins:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, deck]
                items:
                  type: object
                  required: [name]
                  properties: {name: {type: string}, deck: {type: integer, default: 1}, beds: {type: integer}}
              chores: {type: array, items: {type: object, properties: {name: {type: string}, hours: {type: integer}}}}
          status:
            type: object
            required: [phase]
            properties:
              phase: {type: string, enum: [Sailing, Moored]}
              conditions:
                type: array
                items:
                  type: object
                  required: [type, status]
                  properties: {type: {type: string}, status: {type: string}, lastTransitionTime: {type: string}}
