# The list functions that a 1.34 server refuses in a new CRD, so their answers cannot be recorded from it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: newers.odd.example.com}
spec:
  group: odd.example.com
  scope: Cluster
  names: {kind: Newer, plural: newers}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: array
            items: {type: integer}
            x-kubernetes-validations:
            - rule: "false"
              messageExpression: >-
                '%s %s %s %s %s %s %s'.format([self.sort(), self.sortBy(v, -v), self.distinct(),
                [self, [0]].flatten(), self.slice(1, 3), self.reverse(), lists.range(self[0])])
