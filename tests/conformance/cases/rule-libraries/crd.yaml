apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: computeds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Computed, plural: computeds}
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
              text:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "[self.charAt(1)].size() == 0", messageExpression: "'0: %s'.format([self.charAt(1)])"}
                - {rule: "[self.indexOf('n', 3)].size() == 0", messageExpression: "'1: %s'.format([self.indexOf('n', 3)])"}
                - {rule: "[self.lastIndexOf('a', 2)].size() == 0", messageExpression: "'2: %s'.format([self.lastIndexOf('a', 2)])"}
                - {rule: "[self.upperAscii().trim()].size() == 0", messageExpression: "'3: %s'.format([self.upperAscii().trim()])"}
                - {rule: "[self.replace('', '-', 3)].size() == 0", messageExpression: "'4: %s'.format([self.replace('', '-', 3)])"}
                - {rule: "[self.split('a', 2)].size() == 0", messageExpression: "'5: %s'.format([self.split('a', 2)])"}
                - {rule: "[self.substring(1, 4)].size() == 0", messageExpression: "'6: %s'.format([self.substring(1, 4)])"}
                - {rule: "[strings.quote(self)].size() == 0", messageExpression: "'7: %s'.format([strings.quote(self)])"}
                - {rule: "[self.findAll('[an]+', 2)].size() == 0", messageExpression: "'8: %s'.format([self.findAll('[an]+', 2)])"}
                - {rule: "[self.find('\u00f1.')].size() == 0", messageExpression: "'9: %s'.format([self.find('\u00f1.')])"}
                - {rule: "[size(bytes(self))].size() == 0", messageExpression: "'10: %s'.format([size(bytes(self))])"}
                - {rule: "['%x|%s'.format([self, [self]])].size() == 0", messageExpression: "'11: %s'.format(['%x|%s'.format([self, [self]])])"}
              number:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "[int(self)].size() == 0", messageExpression: "'0: %s'.format([int(self)])"}
                - {rule: "[uint(self)].size() == 0", messageExpression: "'1: %s'.format([uint(self)])"}
                - {rule: "[double(self)].size() == 0", messageExpression: "'2: %s'.format([double(self)])"}
                - {rule: "[bool(self)].size() == 0", messageExpression: "'3: %s'.format([bool(self)])"}
                - {rule: "['%.1f %e'.format([double(self), double(self)])].size() == 0", messageExpression: "'4: %s'.format(['%.1f %e'.format([double(self), double(self)])])"}
              list:
                type: array
                maxItems: 9
                items: {type: integer}
                x-kubernetes-validations:
                - {rule: "[self.isSorted()].size() == 0", messageExpression: "'0: %s'.format([self.isSorted()])"}
                - {rule: "[self.sum()].size() == 0", messageExpression: "'1: %s'.format([self.sum()])"}
                - {rule: "[self.max()].size() == 0", messageExpression: "'2: %s'.format([self.max()])"}
                - {rule: "[self.lastIndexOf(2)].size() == 0", messageExpression: "'3: %s'.format([self.lastIndexOf(2)])"}
                - {rule: "[sets.intersects(self, [2])].size() == 0", messageExpression: "'4: %s'.format([sets.intersects(self, [2])])"}
                - {rule: "[self.first().orValue(0)].size() == 0", messageExpression: "'5: %s'.format([self.first().orValue(0)])"}
                - {rule: "[self.transformMap(i, v, v > 1, 4 / v)].size() == 0", messageExpression: "'6: %s'.format([self.transformMap(i, v, v > 1, 4 / v)])"}
                - {rule: "[self.transformMapEntry(i, v, {v: i})].size() == 0", messageExpression: "'7: %s'.format([self.transformMapEntry(i, v, {v: i})])"}
                - {rule: "[self.exists_one(v, 4 % v == 0)].size() == 0", messageExpression: "'8: %s'.format([self.exists_one(v, 4 % v == 0)])"}
                - {rule: "[self[?2].optMap(v, v * 2).orValue(-1)].size() == 0", messageExpression: "'9: %s'.format([self[?2].optMap(v, v * 2).orValue(-1)])"}
              url:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "[url(self).getHost()].size() == 0", messageExpression: "'0: %s'.format([url(self).getHost()])"}
                - {rule: "[url(self).getHostname()].size() == 0", messageExpression: "'1: %s'.format([url(self).getHostname()])"}
                - {rule: "[url(self).getEscapedPath()].size() == 0", messageExpression: "'2: %s'.format([url(self).getEscapedPath()])"}
                - {rule: "[url(self).getQuery()].size() == 0", messageExpression: "'3: %s'.format([url(self).getQuery()])"}
                - {rule: "[isURL(self)].size() == 0", messageExpression: "'4: %s'.format([isURL(self)])"}
              address:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "[isCIDR(self)].size() == 0", messageExpression: "'0: %s'.format([isCIDR(self)])"}
                - {rule: "[string(cidr(self).masked())].size() == 0", messageExpression: "'1: %s'.format([string(cidr(self).masked())])"}
                - {rule: "[cidr(self).containsIP('192.0.2.9')].size() == 0", messageExpression: "'2: %s'.format([cidr(self).containsIP('192.0.2.9')])"}
                - {rule: "[cidr(self).ip().isGlobalUnicast()].size() == 0", messageExpression: "'3: %s'.format([cidr(self).ip().isGlobalUnicast()])"}
                - {rule: "[ip(self).family()].size() == 0", messageExpression: "'4: %s'.format([ip(self).family()])"}
                - {rule: "[ip.isCanonical(self)].size() == 0", messageExpression: "'5: %s'.format([ip.isCanonical(self)])"}
              amount:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "[quantity(self).asInteger()].size() == 0", messageExpression: "'0: %s'.format([quantity(self).asInteger()])"}
                - {rule: "[quantity(self).add(1).asApproximateFloat()].size() == 0", messageExpression: "'1: %s'.format([quantity(self).add(1).asApproximateFloat()])"}
                - {rule: "[quantity(self).compareTo(quantity('1Ki'))].size() == 0", messageExpression: "'2: %s'.format([quantity(self).compareTo(quantity('1Ki'))])"}
                - {rule: "[sign(quantity(self))].size() == 0", messageExpression: "'3: %s'.format([sign(quantity(self))])"}
              version:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "[isSemver(self)].size() == 0", messageExpression: "'0: %s'.format([isSemver(self)])"}
                - {rule: "[semver(self, true).minor()].size() == 0", messageExpression: "'1: %s'.format([semver(self, true).minor()])"}
                - {rule: "[semver(self).isLessThan(semver('1.2.3'))].size() == 0", messageExpression: "'2: %s'.format([semver(self).isLessThan(semver('1.2.3'))])"}
              named:
                type: string
                maxLength: 40
                x-kubernetes-validations:
                - {rule: "[format.dns1035Label().validate(self).orValue([])].size() == 0", messageExpression: "'0: %s'.format([format.dns1035Label().validate(self).orValue([])])"}
                - {rule: "[format.named('uuid').value().validate(self).hasValue()].size() == 0", messageExpression: "'1: %s'.format([format.named('uuid').value().validate(self).hasValue()])"}
              moment:
                type: string
                format: date-time
                x-kubernetes-validations:
                - {rule: "[self.getDayOfWeek()].size() == 0", messageExpression: "'0: %s'.format([self.getDayOfWeek()])"}
                - {rule: "[self.getHours('Australia/Adelaide')].size() == 0", messageExpression: "'1: %s'.format([self.getHours('Australia/Adelaide')])"}
                - {rule: "[self.getDate('-09:30')].size() == 0", messageExpression: "'2: %s'.format([self.getDate('-09:30')])"}
                - {rule: "[self + duration('36h')].size() == 0", messageExpression: "'3: %s'.format([self + duration('36h')])"}
                - {rule: "[self - timestamp('2000-01-01T00:00:00Z')].size() == 0", messageExpression: "'4: %s'.format([self - timestamp('2000-01-01T00:00:00Z')])"}
              either:
                x-kubernetes-int-or-string: true
                maxLength: 9
                x-kubernetes-validations:
                - {rule: "[type(self) == int].size() == 0", messageExpression: "'0: %s'.format([type(self) == int])"}
                - {rule: "[self > 5].size() == 0", messageExpression: "'1: %s'.format([self > 5])"}
                - {rule: "[self.endsWith('%')].size() == 0", messageExpression: "'2: %s'.format([self.endsWith('%')])"}
                - {rule: "[self == 7].size() == 0", messageExpression: "'3: %s'.format([self == 7])"}
              sets:
                type: object
                properties:
                  a: {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: integer}}
                  b: {type: array, maxItems: 5, items: {type: integer}}
                x-kubernetes-validations:
                - {rule: "[self.a == self.b].size() == 0", messageExpression: "'0: %s'.format([self.a == self.b])"}
                - {rule: "[self.b == self.a].size() == 0", messageExpression: "'1: %s'.format([self.b == self.a])"}
                - {rule: "[self.a + self.b].size() == 0", messageExpression: "'2: %s'.format([self.a + self.b])"}
                - {rule: "[self.b + self.a].size() == 0", messageExpression: "'3: %s'.format([self.b + self.a])"}
