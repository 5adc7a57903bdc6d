apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: scaleds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Scaled, plural: scaleds}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, properties: {replicas: {type: integer, maximum: 10}, selector: {type: string}}}
          spec:
            type: object
            properties:
              replicas: {type: integer}
