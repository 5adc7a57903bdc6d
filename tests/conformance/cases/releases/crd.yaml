# What changed between releases. Every one of them installs it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: revisions.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Revision, plural: revisions}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status:
            type: object
            required: [phase]
            maxProperties: 4
            properties:
              phase: {type: string, maxLength: 1}
              count: {type: integer, format: int32, x-kubernetes-validations: [{rule: self != 13}]}
              either: {type: string, anyOf: [{enum: [a]}, {enum: [b]}]}
              tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              note: {type: string}
          spec:
            type: object
            properties:
              plain: {type: integer}
              narrow: {type: integer, format: int32, maximum: 100}
              wide: {type: integer, format: int64}
              single: {type: number, format: float}
              double: {type: number, format: double}
              mismatched: {type: number, format: int32}
              dated: {type: integer, format: date}
              datedFlag: {type: boolean, format: date}
              overNarrow: {type: integer, format: int32, minimum: -4294967296, maximum: 4294967295}
              overWide: {type: integer, format: int64, maximum: 9223372036854775807}
              halves: {type: integer, minimum: 1.5, multipleOf: 2.5}
              overSingle: {type: number, format: float, maximum: 1.0e+39}
              port:
                x-kubernetes-int-or-string: true
                anyOf: [{type: integer}, {type: string}]
                x-kubernetes-validations: [{rule: "type(self) == int ? self > 0 : self != ''"}]
              short: {type: string, format: k8s-short-name}
              long: {type: string, format: k8s-long-name}
              letter: {type: string, maxLength: 1}
              one: {type: array, maxItems: 1, items: {type: string}}
              chosen: {x-kubernetes-preserve-unknown-fields: true, nullable: true, enum: [a]}
              rows:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, port]
                maxItems: 4
                items: {type: object, required: [name, port], properties: {name: {type: string, maxLength: 9}, port: {type: integer}}}
              inner: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              text: {type: string, x-kubernetes-validations: [{rule: self == 'a'}, {rule: self == 'b', reason: FieldValueDuplicate}]}
              ratio: {type: number, x-kubernetes-validations: [{rule: self < 1.0, messageExpression: "'too much'"}]}
              flag: {type: boolean, x-kubernetes-validations: [{rule: self}]}
              failing: {type: integer, x-kubernetes-validations: [{rule: 1 / self > 0}]}
              pair:
                type: object
                properties: {left: {type: integer}}
                x-kubernetes-validations:
                - {rule: self.left > 0, fieldPath: .left}
                - {rule: self.left > 1, reason: FieldValueDuplicate}
                - {rule: self.left > 2, reason: FieldValueForbidden}
              untyped: {x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: integer}}, type: object, x-kubernetes-validations: [{rule: self.a == 1}]}
              set:
                type: array
                x-kubernetes-list-type: set
                maxItems: 4
                items: {type: integer}
                x-kubernetes-validations:
                - {rule: "self != [1, 1]"}
                - {rule: "self + [3, 1] != [3, 2, 1]"}
              numbers:
                type: array
                x-kubernetes-list-type: set
                maxItems: 4
                items: {type: number}
                x-kubernetes-validations: [{rule: "self == [2.0, 1.0]"}]
              objects:
                type: array
                x-kubernetes-list-type: set
                maxItems: 4
                items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer}}}
                x-kubernetes-validations: [{rule: self == self}]
              keyed:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [a]
                maxItems: 4
                items: {type: object, required: [a], properties: {a: {type: integer}}}
                x-kubernetes-validations: [{rule: "self != [self[0], self[0]]"}]
              waits:
                type: array
                maxItems: 4
                items: {type: string, format: duration}
                x-kubernetes-validations: [{rule: "(self + self)[1] == duration('1s')"}]
              times:
                type: array
                maxItems: 4
                items: {type: string, format: date-time}
                x-kubernetes-validations: [{rule: "(self + self)[1] == self[0]"}]
              blobs:
                type: array
                maxItems: 4
                items: {type: string, format: byte, maxLength: 8}
                x-kubernetes-validations: [{rule: "(self + self)[1] == self[0]"}]
              searched:
                type: string
                maxLength: 9
                x-kubernetes-validations:
                - {rule: "self.indexOf('a') == 7"}
                - {rule: "self.lastIndexOf('a') == 7"}
                - {rule: "self.lastIndexOf('long') == 7"}
                - {rule: "self.indexOf('', 7) == 7"}
                - {rule: "self.lastIndexOf('', -1) == 7"}
