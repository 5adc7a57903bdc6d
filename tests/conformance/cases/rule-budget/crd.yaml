apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: budgeteds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Budgeted, plural: budgeteds}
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
              # Each rule stays within its own budget, but together they can pass the object's.
              together:
                type: array
                maxItems: 99
                items: {type: integer}
                x-kubernetes-validations:
                - rule: "self.all(v1, sets.contains(self, self))"
                - rule: "self.all(v2, sets.contains(self, self))"
                - rule: "self.all(v3, sets.contains(self, self))"
                - rule: "self.all(v4, sets.contains(self, self))"
                - rule: "self.all(v5, sets.contains(self, self))"
                - rule: "self.all(v6, sets.contains(self, self))"
                - rule: "self.all(v7, sets.contains(self, self))"
                - rule: "self.all(v8, sets.contains(self, self))"
                - rule: "self.all(v9, sets.contains(self, self))"
                - rule: "self.all(v10, sets.contains(self, self))"
                - rule: "self.all(v11, sets.contains(self, self))"
              message:
                type: array
                maxItems: 110
                items: {type: integer}
                x-kubernetes-validations:
                - {rule: "false", messageExpression: "self.all(a, sets.contains(self, self)) ? 'yes' : 'no'"}
                - {rule: "size(self) == 0", message: next}
              # An error is absorbed by `||`, but running out of budget is not.
              absorbed:
                type: array
                maxItems: 110
                items: {type: integer}
                x-kubernetes-validations:
                - rule: "self.all(a, sets.contains(self, self)) || size(self) > 0"
