apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: describeds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Described, plural: describeds}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
          spec:
            type: object
            properties:
              unused: {type: string}
