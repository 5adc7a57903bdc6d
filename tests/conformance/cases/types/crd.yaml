apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: typeds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Typed, plural: typeds}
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
              text: {type: string}
              whole: {type: integer, format: int32}
              real: {type: number}
              flag: {type: boolean}
              either: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
              list: {type: array, items: {type: integer}}
              maybe: {type: string, nullable: true}
              pair: {type: object, required: [left, right], properties: {left: {type: string}, right: {type: string, nullable: true}}}
              colour: {type: string, enum: [red, green, B]}
              level: {type: number, enum: [2, 2.5]}
              corner: {type: array, items: {type: integer}, enum: [[0, 0]]}
