apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: formatteds.cases.example.com}
spec:
  group: cases.example.com
  scope: Namespaced
  names: {kind: Formatted, plural: formatteds}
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
              bsonobjectid: {type: string, format: bsonobjectid}
              uri: {type: string, format: uri}
              email: {type: string, format: email}
              hostname: {type: string, format: hostname}
              ipv4: {type: string, format: ipv4}
              ipv6: {type: string, format: ipv6}
              cidr: {type: string, format: cidr}
              mac: {type: string, format: mac}
              uuid: {type: string, format: uuid}
              uuid3: {type: string, format: uuid3}
              uuid4: {type: string, format: uuid4}
              uuid5: {type: string, format: uuid5}
              isbn: {type: string, format: isbn}
              isbn10: {type: string, format: isbn10}
              isbn13: {type: string, format: isbn13}
              creditcard: {type: string, format: creditcard}
              ssn: {type: string, format: ssn}
              hexcolor: {type: string, format: hexcolor}
              rgbcolor: {type: string, format: rgbcolor}
              byte: {type: string, format: byte}
              password: {type: string, format: password}
              date: {type: string, format: date}
              duration: {type: string, format: duration}
              datetime: {type: string, format: date-time}
              unheardof: {type: string, format: unheard-of}
