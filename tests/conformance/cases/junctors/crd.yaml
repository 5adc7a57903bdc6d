apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: joineds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Joined, plural: joineds}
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
              one:
                type: object
                properties: {a: {type: integer}, b: {type: integer}}
                oneOf: [{required: [a]}, {required: [b]}]
              any:
                type: object
                properties: {a: {type: integer}, b: {type: integer}}
                anyOf:
                - {required: [b]}
                - {properties: {a: {minimum: 5}}}
              all: {type: string, allOf: [{minLength: 2}, {pattern: ^a}]}
              none: {type: integer, not: {enum: [13]}}
              each: {type: array, items: {type: string}, anyOf: [{items: {format: ipv4}}, {items: {format: ipv6}}]}
              nested:
                type: object
                properties: {a: {type: integer}, b: {type: integer}}
                oneOf:
                - not: {anyOf: [{required: [a]}, {required: [b]}]}
                - required: [a]
                - required: [b]
