apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ledgers.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Ledger, plural: ledgers}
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
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                x-crdc-immutable: true
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    note: {type: string, nullable: true}
                    numbers: {type: array, x-kubernetes-list-type: set, items: {type: integer}}
