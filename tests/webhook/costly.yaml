# A kind whose objects can be small and yet slow to judge.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: grids.load.example.com}
spec:
  group: load.example.com
  scope: Namespaced
  names: {kind: Grid, plural: grids}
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
              rows:
                type: array
                maxItems: 10
                items:
                  type: array
                  maxItems: 300
                  items: {type: integer}
                  x-kubernetes-validations:
                  - rule: self.all(a, self.all(b, a - b < 9))
              cells:
                type: array
                items: {type: integer, minimum: 1}
