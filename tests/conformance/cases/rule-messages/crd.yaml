apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: explaineds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Explained, plural: explaineds}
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
              plain:
                type: integer
                x-kubernetes-validations:
                - rule: "self > 0"
                - {rule: self > 1, message: " too small "}
                - {rule: self > 2, reason: FieldValueForbidden, message: denied}
                - {rule: self > 3, reason: FieldValueDuplicate}
                - {rule: 6 / self > 0, reason: FieldValueRequired}
              computed:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "false", message: fallback, messageExpression: self}
              placed:
                type: object
                properties: {a-b: {type: integer}, map: {type: object, additionalProperties: {type: integer}}}
                x-kubernetes-validations:
                - {rule: self.a__dash__b == 1, fieldPath: "['a-b']"}
                - {rule: has(self.map), fieldPath: ".map['x.y']"}
              stopped:
                type: object
                properties: {a: {type: string, enum: [x]}, b: {type: integer, minimum: 1}}
                x-kubernetes-validations:
                - rule: "false"
              inMap:
                type: object
                maxProperties: 3
                additionalProperties:
                  type: integer
                  x-kubernetes-validations: [{rule: self > 0}]
              costly:
                type: array
                maxItems: 400
                items: {type: integer}
                x-kubernetes-validations:
                - rule: "self.all(a, self.all(b, a - b < 9))"
              unreadable:
                type: object
                properties:
                  map: {type: object, additionalProperties: {type: integer}}
                  key: {type: string, maxLength: 9}
                  list: {type: array, items: {type: integer}}
                x-kubernetes-validations:
                - rule: self.map[self.key] > 0
                - rule: self.list[?0].orValue(1) > 0
