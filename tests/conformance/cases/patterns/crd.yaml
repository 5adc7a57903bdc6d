apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: patterneds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Patterned, plural: patterneds}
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
              digits: {type: string, pattern: '^\d{2,3}$'}
              anywhere: {type: string, pattern: 'x+y'}
              border: {type: string, pattern: '\bon\b'}
              quoted: {type: string, pattern: '^\Q1+1\E$'}
              braces: {type: string, pattern: '^{a,b}$'}
              folded: {type: string, pattern: '(?i)^ok$'}
              posix: {type: string, pattern: '^[[:upper:][:digit:]_-]+$'}
              lines: {type: string, pattern: '(?m)^b$'}
              end: {type: string, pattern: '^a$'}
              empty: {type: string, pattern: '^$|^z'}
              large: {type: string, pattern: '^\pL{1,300}$'}
