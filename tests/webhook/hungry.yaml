# A kind with many ways to take far more memory than its object has bytes. No server would install its rules.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pits.load.example.com}
spec:
  group: load.example.com
  scope: Namespaced
  names: {kind: Pit, plural: pits}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            properties:
              defaulted:
                type: array
                items:
                  type: object
                  properties:
                    a: {type: array, items: {type: integer}, default: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
              ruled:
                type: array
                x-kubernetes-list-type: set
                x-crdc-immutable: true
                items: {type: integer, x-kubernetes-validations: [{rule: self >= 0}]}
                x-kubernetes-validations: [{rule: "self[self.size() - 1] >= 0 && self == oldSelf"}]
              indexed:
                type: array
                x-crdc-immutable: {forbid: [add-item]}
                items: {type: integer, x-kubernetes-validations: [{rule: self >= 0}]}
                x-kubernetes-validations: [{rule: "self[self.size() - 1] == oldSelf[oldSelf.size() - 1] + 1"}]
              quoted: {x-kubernetes-preserve-unknown-fields: true, enum: [1]}
              matched: {type: string, pattern: ^a$, enum: [a], format: uuid}
              split: {type: string, x-kubernetes-validations: [{rule: "self.split('').size() > 0"}]}
              replaced: {type: string, x-kubernetes-validations: [{rule: "self.replace('a', self).size() > 0"}]}
              pattern: {type: string, x-kubernetes-validations: [{rule: "'a'.matches(self)"}]}
              url: {type: string, x-kubernetes-validations: [{rule: "url(self).getQuery().size() > 0"}]}
              loop:
                type: object
                properties:
                  turns: {type: array, items: {type: integer}}
                  formatted: {type: string}
                  decoded: {type: string, format: byte}
                  missing: {type: string}
                x-kubernetes-validations:
                - rule: "!has(self.formatted) || '%s'.format([self.turns.map(turn, self.formatted)]) != ''"
                - rule: "!has(self.decoded) || self.turns.all(turn, self.decoded.size() > 0)"
                - rule: "!has(self.missing) || self.turns.all(turn, {'a': 1}[self.missing] > 0)"
