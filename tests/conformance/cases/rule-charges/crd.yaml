apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: chargeds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Charged, plural: chargeds}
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
              # Each rule runs 10,000 times on a text of 1,000 characters, or a list of 100. That passes the budget only if the
              # server charges by size, which it does not where a `dyn` leaves it a choice of overloads.
              rule: {type: string}
              count: {type: array, items: {type: integer}}
              text: {type: string}
              encoded: {type: string, format: byte}
              pattern: {type: string}
            x-kubernetes-validations:
            - rule: "self.rule != 'globalMatch' || self.count.all(a, self.count.all(b, matches(self.text, '^[a-z]+$')))"
            - rule: "self.rule != 'globalComputedMatch' || self.count.all(a, self.count.all(b, matches(self.text, self.pattern)))"
            - rule: "self.rule != 'methodMatch' || self.count.all(a, self.count.all(b, self.text.matches('^[a-z]+$')))"
            - rule: "self.rule != 'inDyn' || self.count.all(a, self.count.all(b, a in dyn(self.count)))"
            - rule: "self.rule != 'dynInList' || self.count.all(a, self.count.all(b, dyn(a) in self.count))"
            - rule: "self.rule != 'dynPlusDyn' || self.count.all(a, self.count.all(b, dyn(self.text) + dyn(self.text) != ''))"
            - rule: "self.rule != 'dynPlusString' || self.count.all(a, self.count.all(b, dyn(self.text) + self.text != ''))"
            - rule: "self.rule != 'dynAtMostDyn' || self.count.all(a, self.count.all(b, dyn(self.text) <= dyn(self.text)))"
            - rule: "self.rule != 'dynAtMostString' || self.count.all(a, self.count.all(b, dyn(self.text) <= self.text))"
            - rule: "self.rule != 'bytesOfDyn' || self.count.all(a, self.count.all(b, bytes(dyn(self.text)) != b''))"
            - rule: "self.rule != 'bytesOfString' || self.count.all(a, self.count.all(b, bytes(self.text) != b''))"
            - rule: "self.rule != 'stringOfDyn' || self.count.all(a, self.count.all(b, string(dyn(self.encoded)) != ''))"
            - rule: "self.rule != 'stringOfBytes' || self.count.all(a, self.count.all(b, string(self.encoded) != ''))"
            - rule: "self.rule != 'formatBytes' || self.count.all(a, self.count.all(b, '%s'.format([self.encoded]) != ''))"
            - rule: "self.rule != 'containsDyn' || self.count.all(a, self.count.all(b, cidr('10.0.0.0/8').containsIP(dyn(self.text)) || true))"
            - rule: "self.rule != 'constants' || self.count.all(a, self.count.all(b, [timestamp('2024-01-01T00:00:00Z')] != [] && [[{'a': 1}], [{'a': 2}], [{'a': 3}], [{'a': 4}], [{'a': 5}], [{'a': 6}], [{'a': 7}], [{'a': 8}], [{'a': 9}]] != []))"
            - rule: "self.rule != 'prefix' || self.count.all(a, self.count.all(b, self.text.startsWith('a')))"
            # With no loop, one search of a long text can pass the budget.
            - rule: "self.rule != 'search' || self.text.contains(self.text)"
