apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: boundeds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Bounded, plural: boundeds}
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
              word: {type: string, minLength: 2, maxLength: 4, pattern: "^\\pL+$"}
              one: {type: string, maxLength: 1}
              count: {type: integer, minimum: 2, maximum: 9}
              share: {type: number, minimum: 0.5, maximum: 3, exclusiveMinimum: true, exclusiveMaximum: true}
              step: {type: number, multipleOf: 2.5}
              cent: {type: number, multipleOf: 0.01}
              few: {type: array, minItems: 1, maxItems: 2, items: {type: integer}}
              small: {type: object, minProperties: 1, maxProperties: 1, additionalProperties: {type: integer, maximum: 3}}
              closed: {type: object, additionalProperties: false}
