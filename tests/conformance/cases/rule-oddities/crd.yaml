apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: odditys.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Oddity, plural: odditys}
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
              # A list from the object, unlike one that a rule makes, takes only an int as its index.
              indexes:
                type: array
                maxItems: 4
                items: {type: integer}
                x-kubernetes-validations:
                - rule: "self[dyn(0.0)] == 1"
                - rule: "self[dyn(0u)] == 1"
                - rule: "self[dyn(0.5)] == 1"
                - rule: "self[dyn(7.0)] == 1"
                - rule: "(self + [2])[dyn(0.0)] == 1"
                - rule: "([2] + self)[dyn(0.0)] == 1"
                - rule: "([2] + self)[dyn(1.0)] == 2"
                - rule: "self.map(x, x)[dyn(0.0)] == 2"
                - rule: "!self[?dyn(0.0)].hasValue()"
                - rule: "self[?dyn(0.0)].value() == 1"
                - rule: "self[?dyn(7u)].hasValue()"
                - rule: "self[dyn(1e19)] == 1"
                - rule: "self[dyn(18446744073709551615u)] == 1"
              # After an empty optional no key is evaluated, so none can fail.
              lazy:
                type: object
                properties:
                  list: {type: array, maxItems: 4, items: {type: integer}}
                  at: {type: integer}
                x-kubernetes-validations:
                - rule: "self.?list[self.at].orValue(1) == 1"
                - rule: "self.?list[?self.at].orValue(1) == 1"
                - rule: "has((has(self.at) ? self : self).list)"
              # To a rule, 1.0 is no integer. An optional holds that error until its value is used.
              unreadable:
                type: array
                maxItems: 4
                items: {type: integer}
                x-kubernetes-validations:
                - rule: "!self[?0].hasValue()"
                - rule: "self[?0].value() == 2"
                - rule: "self[?0].orValue(2) == 3"
                - rule: "!self[?0].or(optional.none()).hasValue()"
                - rule: "self[?0] == optional.of(1)"
                - rule: "optional.of(1) == self[?0]"
                - rule: "self[?0] == optional.none()"
                - rule: "self[?0] != optional.of(1)"
                - rule: "self[?0].optMap(x, x + 1).hasValue() == false"
                - rule: "self[?0].optMap(x, 5) == optional.none()"
                - rule: "self[?0].optFlatMap(x, optional.of(x)) == optional.none()"
                - rule: "self[?0].optFlatMap(x, optional.of(5)) == optional.none()"
                - rule: "!self.first().hasValue()"
                - rule: "self.last().value() == 2"
                - rule: "size([?self[?0]]) == 0"
                - rule: "[?self[?0]][0] == 2"
                - rule: "size({?'a': self[?0]}) == 0"
                - rule: "{?'a': self[?0]}.a == 2"
                - rule: "size(optional.unwrap([self[?0]])) == 0"
                - rule: "dyn(self)[?0].a.hasValue()"
              # An object or a list cannot be compared with null, except by `==` itself.
              objects:
                type: array
                maxItems: 4
                items: {type: object, nullable: true, properties: {a: {type: integer}}}
                x-kubernetes-validations:
                - rule: "null in self"
                - rule: "!(null in self)"
                - rule: "null in self + self"
                - rule: "null in self.filter(x, true)"
                - rule: "self[0] == null"
                - rule: "self == [null]"
                - rule: "[null] == self"
                - rule: "self.indexOf(null) == 0"
                - rule: "sets.contains(self, [null])"
                - rule: "sets.intersects([null], self)"
                - rule: "self[0] in [null]"
              lists:
                type: array
                maxItems: 4
                items: {type: array, maxItems: 4, items: {type: integer}}
                x-kubernetes-validations:
                - rule: "dyn(null) in self"
                - rule: "dyn(1) in self"
                - rule: "dyn(self) == {'a': 1}"
                - rule: "dyn(self + self) == 1"
              map:
                type: object
                maxProperties: 4
                additionalProperties: {type: object, nullable: true, properties: {a: {type: integer}}}
                x-kubernetes-validations:
                - rule: "self == {'a': null}"
                - rule: "{'a': null} == self"
              notFinite:
                type: string
                maxLength: 12
                x-kubernetes-validations:
                - {rule: "size(self) == 10", messageExpression: "'<%e>'.format([double(self)])"}
                - {rule: "size(self) == 20", messageExpression: "'<%.9e>'.format([double(self)])"}
                - {rule: "size(self) == 30", messageExpression: "'<%.1e>'.format([double(self)])"}
                - {rule: "size(self) == 40", messageExpression: "'<%f>'.format([double(self)])"}
                - {rule: "size(self) == 50", messageExpression: "'<%.9f>'.format([double(self)])"}
                - {rule: "size(self) == 60", messageExpression: "'[%e]'.format([self])"}
                - {rule: "size(self) == 70", messageExpression: "'[%f]'.format([self])"}
                - {rule: "size(self) == 80", messageExpression: "'<%s>'.format([double(self)])"}
              noneOfThese:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - rule: "!isIP(self) && !isCIDR(self) && !isURL(self) && !isQuantity(self) && !isSemver(self)"
              # Long enough for compiled code to split it into functions.
              long:
                type: array
                maxItems: 4
                items: {type: integer}
                x-kubernetes-validations:
                - message: too small
                  rule: >-
                    self.all(i, x,
                    self[i] != 0 && x != 0 && self[i] != 1 && x != 1 && self[i] != 2 && x != 2 &&
                    self[i] != 3 && x != 3 && self[i] != 4 && x != 4 && self[i] != 5 && x != 5 &&
                    self[i] != 6 && x != 6 && self[i] != 7 && x != 7 && self[i] != 8 && x != 8 &&
                    self[i] != 9 && x != 9 && self[i] != 10 && x != 10 && self[i] != 11 && x != 11 &&
                    self[i] != 12 && x != 12 && self[i] != 13 && x != 13 && self[i] != 14 && x != 14 &&
                    self[i] != 15 && x != 15 && self[i] != 16 && x != 16 && self[i] != 17 && x != 17 &&
                    self[i] != 18 && x != 18 && self[i] != 19 && x != 19 && self[i] != 20 && x != 20 &&
                    self[i] != 21 && x != 21 && self[i] != 22 && x != 22 && self[i] != 23 && x != 23 &&
                    self[i] != 24 && x != 24 && self[i] != 25 && x != 25 && self[i] != 26 && x != 26 &&
                    self[i] != 27 && x != 27 && self[i] != 28 && x != 28 && self[i] != 29 && x != 29 &&
                    self[i] != 30 && x != 30 && self[i] != 31 && x != 31 && self[i] != 32 && x != 32 &&
                    self[i] != 33 && x != 33 && self[i] != 34 && x != 34 && self[i] != 35 && x != 35 &&
                    self[i] != 36 && x != 36 && self[i] != 37 && x != 37 && self[i] != 38 && x != 38 &&
                    self[i] != 39 && x != 39 && self[i] != 40 && x != 40 && self[i] != 41 && x != 41 &&
                    self[i] != 42 && x != 42 && self[i] != 43 && x != 43 && self[i] != 44 && x != 44 &&
                    self[i] != 45 && x != 45 && self[i] != 46 && x != 46 && self[i] != 47 && x != 47 &&
                    self[i] != 48 && x != 48 && self[i] != 49 && x != 49 && self[i] != 50 && x != 50 &&
                    self[i] != 51 && x != 51 && self[i] != 52 && x != 52 && self[i] != 53 && x != 53 &&
                    self[i] != 54 && x != 54 && self[i] != 55 && x != 55 && self[i] != 56 && x != 56 &&
                    self[i] != 57 && x != 57 && self[i] != 58 && x != 58 && self[i] != 59 && x != 59 &&
                    true)
