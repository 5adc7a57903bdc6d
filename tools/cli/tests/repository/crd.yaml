apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sheds.garden.example.com}
spec:
  group: garden.example.com
  scope: Namespaced
  names: {kind: Shed, plural: sheds}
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
            required: [size]
            x-kubernetes-validations:
            - {rule: "!has(self.door) || self.door.path.startsWith('/')", message: the path must be absolute}
            - {rule: "!has(self.note) || self.size != 3", message: three has no note, fieldPath: .size}
            - {rule: "!has(self.tools) || self.tools.all(tool, tool.name.size() < 6)", message: a name is long}
            - {rule: "!has(self.tools) || self.tools.size() < 4", message: too many tools}
            properties:
              size: {type: integer, maximum: 5}
              plot: {type: string, x-crdc-immutable: true}
              note: {type: string}
              shown: {type: string, enum: [never]}
              door: {type: object, properties: {path: {type: string}}}
              tools:
                type: array
                items: {type: object, properties: {name: {type: string}, weight: {type: integer, maximum: 9}}}
              address:
                type: object
                properties: {type: {type: string}, value: {type: string}, note: {type: string}}
                oneOf:
                - {required: [type], properties: {type: {enum: [Name]}, note: {minLength: 0}}}
                - {required: [value], properties: {type: {enum: [IP]}, value: {format: ipv4}}}
