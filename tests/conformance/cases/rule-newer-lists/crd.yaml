# A 1.34 server refuses these functions in a new CRD, but runs them in one that is already stored.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: newers.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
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
            type: object
            properties:
              items:
                type: object
                properties:
                  list: {type: array, maxItems: 9, items: {x-kubernetes-int-or-string: true, maxLength: 9}}
                  start: {type: integer}
                  end: {type: integer}
                x-kubernetes-validations:
                - {rule: "[self.list.sort()].size() == 0", messageExpression: "'0: %s'.format([self.list.sort()])"}
                - {rule: "[self.list.sortBy(v, -size(string(v)))].size() == 0", messageExpression: "'1: %s'.format([self.list.sortBy(v, -size(string(v)))])"}
                - {rule: "[self.list.distinct()].size() == 0", messageExpression: "'2: %s'.format([self.list.distinct()])"}
                - {rule: "[self.list.reverse()].size() == 0", messageExpression: "'3: %s'.format([self.list.reverse()])"}
                - {rule: "[self.list.slice(self.start, self.end)].size() == 0", messageExpression: "'4: %s'.format([self.list.slice(self.start, self.end)])"}
                - {rule: "[[self.list, self.list].flatten()].size() == 0", messageExpression: "'5: %s'.format([[self.list, self.list].flatten()])"}
                - {rule: "[[[self.list], [self.list]].flatten(self.start)].size() == 0", messageExpression: "'6: %s'.format([[[self.list], [self.list]].flatten(self.start)])"}
                - {rule: "[lists.range(self.start)].size() == 0", messageExpression: "'7: %s'.format([lists.range(self.start)])"}
                - {rule: "[self.list.sortBy(v, v)].size() == 0", messageExpression: "'8: %s'.format([self.list.sortBy(v, v)])"}
