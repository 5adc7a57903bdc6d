apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: operateds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Operated, plural: operateds}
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
              ints:
                type: object
                properties:
                  a: {type: integer}
                  b: {type: integer}
                x-kubernetes-validations:
                - {rule: "[self.a + self.b].size() == 0", messageExpression: "'0: %s'.format([self.a + self.b])"}
                - {rule: "[self.a - self.b].size() == 0", messageExpression: "'1: %s'.format([self.a - self.b])"}
                - {rule: "[self.a * self.b].size() == 0", messageExpression: "'2: %s'.format([self.a * self.b])"}
                - {rule: "[self.a / self.b].size() == 0", messageExpression: "'3: %s'.format([self.a / self.b])"}
                - {rule: "[self.a % self.b].size() == 0", messageExpression: "'4: %s'.format([self.a % self.b])"}
                - {rule: "[-self.a].size() == 0", messageExpression: "'5: %s'.format([-self.a])"}
                - {rule: "[uint(self.a) + uint(self.b) + uint(self.b)].size() == 0", messageExpression: "'6: %s'.format([uint(self.a) + uint(self.b) + uint(self.b)])"}
                - {rule: "[uint(self.a) - uint(self.b)].size() == 0", messageExpression: "'7: %s'.format([uint(self.a) - uint(self.b)])"}
                - {rule: "[uint(self.a) * uint(self.b)].size() == 0", messageExpression: "'8: %s'.format([uint(self.a) * uint(self.b)])"}
                - {rule: "[uint(self.a) / uint(self.b)].size() == 0", messageExpression: "'9: %s'.format([uint(self.a) / uint(self.b)])"}
                - {rule: "[uint(self.a) % uint(self.b)].size() == 0", messageExpression: "'10: %s'.format([uint(self.a) % uint(self.b)])"}
                - {rule: "[int(uint(self.a) + 1u)].size() == 0", messageExpression: "'11: %s'.format([int(uint(self.a) + 1u)])"}
                - {rule: "[[double(self.a), double(uint(self.a))]].size() == 0", messageExpression: "'12: %s'.format([[double(self.a), double(uint(self.a))]])"}
                - {rule: "[[string(self.a), string(uint(self.a)), string(bool(self.a > 0))]].size() == 0", messageExpression: "'13: %s'.format([[string(self.a), string(uint(self.a)), string(bool(self.a > 0))]])"}
                - {rule: "[timestamp(self.a)].size() == 0", messageExpression: "'14: %s'.format([timestamp(self.a)])"}
                - {rule: "[dyn(self.a) == dyn(double(self.b))].size() == 0", messageExpression: "'15: %s'.format([dyn(self.a) == dyn(double(self.b))])"}
                - {rule: "[type(dyn(self.a))].size() == 0", messageExpression: "'16: %s'.format([type(dyn(self.a))])"}
              doubles:
                type: object
                properties:
                  a: {type: number}
                  b: {type: number}
                x-kubernetes-validations:
                - {rule: "[string(self.a + self.b)].size() == 0", messageExpression: "'0: %s'.format([string(self.a + self.b)])"}
                - {rule: "[string(self.a - self.b)].size() == 0", messageExpression: "'1: %s'.format([string(self.a - self.b)])"}
                - {rule: "[string(self.a * self.b)].size() == 0", messageExpression: "'2: %s'.format([string(self.a * self.b)])"}
                - {rule: "[string(self.a / self.b)].size() == 0", messageExpression: "'3: %s'.format([string(self.a / self.b)])"}
                - {rule: "[string(-self.a)].size() == 0", messageExpression: "'4: %s'.format([string(-self.a)])"}
                - {rule: "[int(self.a)].size() == 0", messageExpression: "'5: %s'.format([int(self.a)])"}
                - {rule: "[uint(self.a)].size() == 0", messageExpression: "'6: %s'.format([uint(self.a)])"}
              texts:
                type: object
                properties:
                  a: {type: string, maxLength: 48}
                  b: {type: string, format: byte, maxLength: 48}
                x-kubernetes-validations:
                - {rule: "[self.a + self.a].size() == 0", messageExpression: "'0: %s'.format([self.a + self.a])"}
                - {rule: "[[size(bytes(self.a) + self.b), size(bytes(self.b))]].size() == 0", messageExpression: "'1: %s'.format([[size(bytes(self.a) + self.b), size(bytes(self.b))]])"}
                - {rule: "[string(self.b)].size() == 0", messageExpression: "'2: %s'.format([string(self.b)])"}
                - {rule: "[[self.a.size(), self.b.size()]].size() == 0", messageExpression: "'3: %s'.format([[self.a.size(), self.b.size()]])"}
                - {rule: "[duration(self.a)].size() == 0", messageExpression: "'4: %s'.format([duration(self.a)])"}
                - {rule: "[timestamp(self.a)].size() == 0", messageExpression: "'5: %s'.format([timestamp(self.a)])"}
              times:
                type: object
                properties:
                  at: {type: string, format: date-time}
                  wait: {type: string, format: duration}
                  zone: {type: string, maxLength: 48}
                x-kubernetes-validations:
                - {rule: "[self.at - self.wait].size() == 0", messageExpression: "'0: %s'.format([self.at - self.wait])"}
                - {rule: "[self.wait + self.at].size() == 0", messageExpression: "'1: %s'.format([self.wait + self.at])"}
                - {rule: "[self.wait + self.wait].size() == 0", messageExpression: "'2: %s'.format([self.wait + self.wait])"}
                - {rule: "[duration('1s') - duration(self.wait) - self.wait].size() == 0", messageExpression: "'3: %s'.format([duration('1s') - duration(self.wait) - self.wait])"}
                - {rule: "[[int(timestamp(self.at)), int(self.wait)]].size() == 0", messageExpression: "'4: %s'.format([[int(timestamp(self.at)), int(self.wait)]])"}
                - {rule: "[[string(self.at), string(self.wait)]].size() == 0", messageExpression: "'5: %s'.format([[string(self.at), string(self.wait)]])"}
                - {rule: "[[self.at.getFullYear(), self.at.getMonth(), self.at.getDate(), self.at.getDayOfMonth(), self.at.getDayOfYear()]].size() == 0", messageExpression: "'6: %s'.format([[self.at.getFullYear(), self.at.getMonth(), self.at.getDate(), self.at.getDayOfMonth(), self.at.getDayOfYear()]])"}
                - {rule: "[[self.at.getHours(), self.at.getMinutes(), self.at.getSeconds(), self.at.getMilliseconds()]].size() == 0", messageExpression: "'7: %s'.format([[self.at.getHours(), self.at.getMinutes(), self.at.getSeconds(), self.at.getMilliseconds()]])"}
                - {rule: "[[self.wait.getHours(), self.wait.getMinutes(), self.wait.getSeconds(), self.wait.getMilliseconds()]].size() == 0", messageExpression: "'8: %s'.format([[self.wait.getHours(), self.wait.getMinutes(), self.wait.getSeconds(), self.wait.getMilliseconds()]])"}
                - {rule: "[[self.at.getFullYear(self.zone), self.at.getMonth(self.zone), self.at.getDate(self.zone)]].size() == 0", messageExpression: "'9: %s'.format([[self.at.getFullYear(self.zone), self.at.getMonth(self.zone), self.at.getDate(self.zone)]])"}
                - {rule: "[[self.at.getDayOfMonth(self.zone), self.at.getDayOfYear(self.zone), self.at.getDayOfWeek(self.zone)]].size() == 0", messageExpression: "'10: %s'.format([[self.at.getDayOfMonth(self.zone), self.at.getDayOfYear(self.zone), self.at.getDayOfWeek(self.zone)]])"}
                - {rule: "[[self.at.getHours(self.zone), self.at.getMinutes(self.zone)]].size() == 0", messageExpression: "'11: %s'.format([[self.at.getHours(self.zone), self.at.getMinutes(self.zone)]])"}
                - {rule: "[[self.at.getSeconds(self.zone), self.at.getMilliseconds(self.zone)]].size() == 0", messageExpression: "'12: %s'.format([[self.at.getSeconds(self.zone), self.at.getMilliseconds(self.zone)]])"}
              optionals:
                type: object
                properties:
                  a: {type: integer}
                  b: {type: integer}
                  list: {type: array, maxItems: 9, items: {type: integer}}
                x-kubernetes-validations:
                - {rule: "[self.?a.value()].size() == 0", messageExpression: "'0: %s'.format([self.?a.value()])"}
                - {rule: "[self.?a.hasValue()].size() == 0", messageExpression: "'1: %s'.format([self.?a.hasValue()])"}
                - {rule: "[self.?a.or(self.?b).orValue(-1)].size() == 0", messageExpression: "'2: %s'.format([self.?a.or(self.?b).orValue(-1)])"}
                - {rule: "[self.?a.or(optional.of(self.b)).value()].size() == 0", messageExpression: "'3: %s'.format([self.?a.or(optional.of(self.b)).value()])"}
                - {rule: "[self.?a.orValue(self.b)].size() == 0", messageExpression: "'4: %s'.format([self.?a.orValue(self.b)])"}
                - {rule: "[optional.ofNonZeroValue(self.a).hasValue()].size() == 0", messageExpression: "'5: %s'.format([optional.ofNonZeroValue(self.a).hasValue()])"}
                - {rule: "[(has(self.a) ? optional.of(self.a) : optional.none()).orValue(-1)].size() == 0", messageExpression: "'6: %s'.format([(has(self.a) ? optional.of(self.a) : optional.none()).orValue(-1)])"}
                - {rule: "[optional.unwrap([self.?a, self.?b])].size() == 0", messageExpression: "'7: %s'.format([optional.unwrap([self.?a, self.?b])])"}
                - {rule: "[[self.?b, self.?a].unwrapOpt()].size() == 0", messageExpression: "'8: %s'.format([[self.?b, self.?a].unwrapOpt()])"}
                - {rule: "[self.list.last().value()].size() == 0", messageExpression: "'9: %s'.format([self.list.last().value()])"}
                - {rule: "[self.?list.optFlatMap(list, list.first()).orValue(-1)].size() == 0", messageExpression: "'10: %s'.format([self.?list.optFlatMap(list, list.first()).orValue(-1)])"}
