# Three versions in a chain. Between the last two stands a hook.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.ships.example.com}
spec:
  group: ships.example.com
  scope: Namespaced
  names: {kind: Route, plural: routes}
  versions:
  - name: v1alpha1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              via: {type: string}
              pilot: {type: string}
  - name: v1beta1
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              stops: {type: string}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [stops]
            properties:
              stops: {type: array, items: {type: string}, x-crdc-immutable: true}
              tonnage: {type: integer}
---
apiVersion: crdc/v1
kind: Conversion
crd: routes.ships.example.com
from: v1alpha1
to: v1beta1
fields:
- {from: spec.via, to: spec.stops}
- {from: spec.pilot}
---
apiVersion: crdc/v1
kind: Conversion
crd: routes.ships.example.com
from: v1beta1
to: v1
fields:
- {from: spec.stops, to: spec.stops, hook: crate::stops}
- {to: spec.tonnage}
