apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kilns.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.burners, statusReplicasPath: .status.burners}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 12}}}
          spec:
            type: object
            required: [serial, fuel]
            x-crdc-exclusive: [{fields: [glaze, stain, slip], required: true}]
            x-kubernetes-validations:
            - {rule: "(self.fuel == 'gas') == has(self.pressure)", message: only gas has a pressure}
            - {rule: "!has(self.cool) || !has(self.hot) || self.cool < self.hot", message: cool must be below hot}
            properties:
              serial: {type: string, pattern: '^[A-Z]{2}-[0-9]+$', maxLength: 9, x-crdc-immutable: true}
              fuel: {type: string, enum: [gas, wood, coal]}
              pressure: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 2.5}
              glaze: {type: string, format: hexcolor}
              stain: {type: string, anyOf: [{format: ipv4}, {format: date}]}
              slip: {x-kubernetes-int-or-string: true}
              cool: {type: integer, minimum: 20, maximum: 900, multipleOf: 10}
              hot: {type: integer, minimum: 20, maximum: 1300}
              burners: {type: integer}
              firings: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf, message: firings only grow}]}
              log: {type: string, maxLength: 80, x-kubernetes-validations: [{rule: "isURL(self) && url(self).getScheme() == 'https'"}]}
              door:
                type: object
                oneOf: [{required: [hinge]}, {required: [rail]}]
                properties: {hinge: {type: boolean}, rail: {type: string, nullable: true}}
              shelves:
                type: array
                maxItems: 6
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [level]
                items:
                  type: object
                  required: [level]
                  properties: {level: {type: integer}, soak: {type: string, format: duration}}
              tags:
                type: object
                maxProperties: 4
                additionalProperties: {type: string}
                x-kubernetes-validations: [{rule: "self.all(key, key.startsWith('kiln/'))"}]
              probe: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties: {burners: {type: integer}}
