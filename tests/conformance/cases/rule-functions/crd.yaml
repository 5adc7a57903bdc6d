apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: calleds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Called, plural: calleds}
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
              search:
                type: object
                properties:
                  text: {type: string, maxLength: 48}
                  part: {type: string, maxLength: 48}
                x-kubernetes-validations:
                - {rule: "[[self.text.contains(self.part), self.text.startsWith(self.part), self.text.endsWith(self.part)]].size() == 0", messageExpression: "'0: %s'.format([[self.text.contains(self.part), self.text.startsWith(self.part), self.text.endsWith(self.part)]])"}
                - {rule: "[[self.text.indexOf(self.part), self.text.lastIndexOf(self.part)]].size() == 0", messageExpression: "'1: %s'.format([[self.text.indexOf(self.part), self.text.lastIndexOf(self.part)]])"}
                - {rule: "[self.text.lowerAscii()].size() == 0", messageExpression: "'2: %s'.format([self.text.lowerAscii()])"}
                - {rule: "[self.text.replace(self.part, '-')].size() == 0", messageExpression: "'3: %s'.format([self.text.replace(self.part, '-')])"}
                - {rule: "[self.text.split(self.part)].size() == 0", messageExpression: "'4: %s'.format([self.text.split(self.part)])"}
                - {rule: "[self.text.substring(size(self.part))].size() == 0", messageExpression: "'5: %s'.format([self.text.substring(size(self.part))])"}
                - {rule: "[self.part.format([self.text])].size() == 0", messageExpression: "'6: %s'.format([self.part.format([self.text])])"}
              pattern:
                type: object
                properties:
                  text: {type: string, maxLength: 48}
                  pattern: {type: string, maxLength: 48}
                x-kubernetes-validations:
                - {rule: "[self.text.matches(self.pattern)].size() == 0", messageExpression: "'0: %s'.format([self.text.matches(self.pattern)])"}
                - {rule: "[matches(self.text, self.pattern)].size() == 0", messageExpression: "'1: %s'.format([matches(self.text, self.pattern)])"}
                - {rule: "[self.text.find(self.pattern)].size() == 0", messageExpression: "'2: %s'.format([self.text.find(self.pattern)])"}
                - {rule: "[self.text.findAll(self.pattern)].size() == 0", messageExpression: "'3: %s'.format([self.text.findAll(self.pattern)])"}
                - {rule: "[self.text.findAll(self.pattern, 1)].size() == 0", messageExpression: "'4: %s'.format([self.text.findAll(self.pattern, 1)])"}
              lists:
                type: object
                properties:
                  a: {type: array, maxItems: 9, items: {type: integer}}
                  b: {type: array, maxItems: 9, items: {type: integer}}
                  words: {type: array, maxItems: 9, items: {type: string, maxLength: 48}}
                  reals: {type: array, maxItems: 9, items: {type: number}}
                  waits: {type: array, maxItems: 9, items: {type: string, format: duration}}
                x-kubernetes-validations:
                - {rule: "[self.a.min()].size() == 0", messageExpression: "'0: %s'.format([self.a.min()])"}
                - {rule: "[self.a.indexOf(self.b[0])].size() == 0", messageExpression: "'1: %s'.format([self.a.indexOf(self.b[0])])"}
                - {rule: "[sets.contains(self.a, self.b)].size() == 0", messageExpression: "'2: %s'.format([sets.contains(self.a, self.b)])"}
                - {rule: "[sets.equivalent(self.a, self.b)].size() == 0", messageExpression: "'3: %s'.format([sets.equivalent(self.a, self.b)])"}
                - {rule: "[[self.words.min(), self.words.max(), string(self.words.isSorted())]].size() == 0", messageExpression: "'4: %s'.format([[self.words.min(), self.words.max(), string(self.words.isSorted())]])"}
                - {rule: "[[self.words.join(), self.words.join(self.words[0])]].size() == 0", messageExpression: "'5: %s'.format([[self.words.join(), self.words.join(self.words[0])]])"}
                - {rule: "[self.reals.sum()].size() == 0", messageExpression: "'6: %s'.format([self.reals.sum()])"}
                - {rule: "[self.waits.sum()].size() == 0", messageExpression: "'7: %s'.format([self.waits.sum()])"}
              url:
                type: string
                maxLength: 48
                x-kubernetes-validations:
                - {rule: "[url(self).getScheme()].size() == 0", messageExpression: "'0: %s'.format([url(self).getScheme()])"}
                - {rule: "[url(self).getPort()].size() == 0", messageExpression: "'1: %s'.format([url(self).getPort()])"}
              address:
                type: string
                maxLength: 48
                x-kubernetes-validations:
                - {rule: "[isIP(self)].size() == 0", messageExpression: "'0: %s'.format([isIP(self)])"}
                - {rule: "[string(ip(self))].size() == 0", messageExpression: "'1: %s'.format([string(ip(self))])"}
                - {rule: "[[ip(self).isUnspecified(), ip(self).isLoopback(), ip(self).isGlobalUnicast()]].size() == 0", messageExpression: "'2: %s'.format([[ip(self).isUnspecified(), ip(self).isLoopback(), ip(self).isGlobalUnicast()]])"}
                - {rule: "[[ip(self).isLinkLocalMulticast(), ip(self).isLinkLocalUnicast()]].size() == 0", messageExpression: "'3: %s'.format([[ip(self).isLinkLocalMulticast(), ip(self).isLinkLocalUnicast()]])"}
              networks:
                type: object
                properties:
                  outer: {type: string, maxLength: 48}
                  inner: {type: string, maxLength: 48}
                x-kubernetes-validations:
                - {rule: "[cidr(self.outer).prefixLength()].size() == 0", messageExpression: "'0: %s'.format([cidr(self.outer).prefixLength()])"}
                - {rule: "[cidr(self.outer).containsCIDR(self.inner)].size() == 0", messageExpression: "'1: %s'.format([cidr(self.outer).containsCIDR(self.inner)])"}
                - {rule: "[cidr(self.outer).containsCIDR(cidr(self.inner))].size() == 0", messageExpression: "'2: %s'.format([cidr(self.outer).containsCIDR(cidr(self.inner))])"}
                - {rule: "[cidr(self.outer).containsIP(self.inner)].size() == 0", messageExpression: "'3: %s'.format([cidr(self.outer).containsIP(self.inner)])"}
                - {rule: "[cidr(self.outer).containsIP(cidr(self.inner).ip())].size() == 0", messageExpression: "'4: %s'.format([cidr(self.outer).containsIP(cidr(self.inner).ip())])"}
              amounts:
                type: object
                properties:
                  a: {type: string, maxLength: 48}
                  b: {type: string, maxLength: 48}
                  count: {type: integer}
                x-kubernetes-validations:
                - {rule: "[[isQuantity(self.a), isQuantity(self.b)]].size() == 0", messageExpression: "'0: %s'.format([[isQuantity(self.a), isQuantity(self.b)]])"}
                - {rule: "[quantity(self.a).isInteger()].size() == 0", messageExpression: "'1: %s'.format([quantity(self.a).isInteger()])"}
                - {rule: "[quantity(self.a).add(quantity(self.b)).asApproximateFloat()].size() == 0", messageExpression: "'2: %s'.format([quantity(self.a).add(quantity(self.b)).asApproximateFloat()])"}
                - {rule: "[quantity(self.a).sub(quantity(self.b)).asApproximateFloat()].size() == 0", messageExpression: "'3: %s'.format([quantity(self.a).sub(quantity(self.b)).asApproximateFloat()])"}
                - {rule: "[quantity(self.a).sub(self.count).asInteger()].size() == 0", messageExpression: "'4: %s'.format([quantity(self.a).sub(self.count).asInteger()])"}
                - {rule: "[[quantity(self.a).isGreaterThan(quantity(self.b)), quantity(self.a).isLessThan(quantity(self.b))]].size() == 0", messageExpression: "'5: %s'.format([[quantity(self.a).isGreaterThan(quantity(self.b)), quantity(self.a).isLessThan(quantity(self.b))]])"}
              versions:
                type: object
                properties:
                  a: {type: string, maxLength: 48}
                  b: {type: string, maxLength: 48}
                x-kubernetes-validations:
                - {rule: "[[isSemver(self.a, false), isSemver(self.a, true)]].size() == 0", messageExpression: "'0: %s'.format([[isSemver(self.a, false), isSemver(self.a, true)]])"}
                - {rule: "[[semver(self.a).major(), semver(self.a).minor(), semver(self.a).patch()]].size() == 0", messageExpression: "'1: %s'.format([[semver(self.a).major(), semver(self.a).minor(), semver(self.a).patch()]])"}
                - {rule: "[semver(self.a, true).compareTo(semver(self.b))].size() == 0", messageExpression: "'2: %s'.format([semver(self.a, true).compareTo(semver(self.b))])"}
                - {rule: "[semver(self.a, true).isGreaterThan(semver(self.b))].size() == 0", messageExpression: "'3: %s'.format([semver(self.a, true).isGreaterThan(semver(self.b))])"}
              named:
                type: object
                properties:
                  name: {type: string, maxLength: 48}
                  text: {type: string, maxLength: 48}
                x-kubernetes-validations:
                - {rule: "[format.named(self.name).value().validate(self.text).orValue([])].size() == 0", messageExpression: "'0: %s'.format([format.named(self.name).value().validate(self.text).orValue([])])"}
              either:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - {rule: "[self.lowerAscii()].size() == 0", messageExpression: "'0: %s'.format([self.lowerAscii()])"}
                - {rule: "[isIP(self)].size() == 0", messageExpression: "'1: %s'.format([isIP(self)])"}
                - {rule: "[isQuantity(self)].size() == 0", messageExpression: "'2: %s'.format([isQuantity(self)])"}
                - {rule: "[isURL(self)].size() == 0", messageExpression: "'3: %s'.format([isURL(self)])"}
                - {rule: "[isSemver(self)].size() == 0", messageExpression: "'4: %s'.format([isSemver(self)])"}
                - {rule: "[cidr('10.0.0.0/8').containsCIDR(self)].size() == 0", messageExpression: "'5: %s'.format([cidr('10.0.0.0/8').containsCIDR(self)])"}
                - {rule: "[quantity('1').sub(self).asInteger()].size() == 0", messageExpression: "'6: %s'.format([quantity('1').sub(self).asInteger()])"}
                - {rule: "[size(self)].size() == 0", messageExpression: "'7: %s'.format([size(self)])"}
                - {rule: "[-self].size() == 0", messageExpression: "'8: %s'.format([-self])"}
