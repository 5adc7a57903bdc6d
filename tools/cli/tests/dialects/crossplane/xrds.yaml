apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xferries.fleet.example.com}
spec:
  group: fleet.example.com
  names: {kind: XFerry, plural: xferries}
  claimNames: {kind: Ferry, plural: ferries}
  defaultCompositeDeletePolicy: Foreground
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          spec:
            required: [seats]
            x-kubernetes-validations: [{rule: self.seats != 13, message: unlucky}]
            properties:
              seats: {type: integer}
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: tugs.fleet.example.com}
spec:
  group: fleet.example.com
  names: {kind: Tug, plural: tugs}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              port: {type: string, x-crdc-immutable: true}
