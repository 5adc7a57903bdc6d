apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fences.fences.services.k8s.aws}
spec:
  group: fences.services.k8s.aws
  scope: Namespaced
  names: {kind: Fence, plural: fences}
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
              fieldName: {type: string}
              fieldRef: &reference
                type: object
                properties:
                  from: {type: object, properties: {name: {type: string}}}
              neighbourID: {type: string}
              neighbourRef: *reference
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
