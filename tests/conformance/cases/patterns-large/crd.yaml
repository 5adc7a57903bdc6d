apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: larges.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Large, plural: larges}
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
              # Counted Unicode classes, which are too large for a table.
              tag: {type: string, pattern: '^[\p{L}\p{Z}\p{N}_.:/=+\-@]{0,256}$'}
              long: {type: string, pattern: '^\pL{0,1000}\pL{0,1000}\pL{0,1000}\pL{0,1000}\pL{0,1000}\pL{0,1000}\pL{0,1000}\pL{0,1000}\pL{0,1000}\d$'}
              search:
                type: string
                maxLength: 20
                x-kubernetes-validations:
                - {rule: "false", messageExpression: "'first ' + self.find(r'\\pL{2,300}?\\b')"}
                - {rule: "self.findAll(r'(?i)\\p{Lu}{0,300}') == ['Éa', '', 'ßb']"}
              computed:
                type: object
                properties:
                  patterns: {type: array, maxItems: 4, items: {type: string, maxLength: 40}}
                  names: {type: array, maxItems: 4, items: {type: string, maxLength: 10}}
                x-kubernetes-validations:
                - rule: self.names.all(name, self.patterns.exists(pattern, name.matches(pattern)))
