apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: potterykilns.pottery.cnrm.cloud.google.com}
spec:
  group: pottery.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: PotteryKiln, plural: potterykilns}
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
              resourceID: {type: string}
              location: {type: string}
              note: {type: string}
              fuel: {type: string, description: Optional. Immutable. What it burns.}
              colour: {type: string, description: Paint. Immutable.}
              ownRule: {type: string, description: Immutable., x-crdc-immutable: false}
              vents: {type: array, description: Immutable., items: {type: string}}
              door:
                type: object
                description: Immutable.
                properties:
                  hinge: {type: string, description: Immutable.}
                  handle: {type: string}
              shelves:
                type: array
                description: Immutable.
                items:
                  type: object
                  properties:
                    height: {type: integer, description: Immutable.}
              projectRef:
                type: object
                description: Immutable.
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  kind: {type: string, description: The kind of the Project resource.}
                  external:
                    type: string
                    description: 'The `projectID` field of a project, when not managed by Config Connector.'
              glazeRef:
                type: object
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  external:
                    type: string
                    description: 'The external name of the referenced resource'
              spareRef:
                type: object
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  external:
                    type: string
                    description: 'A reference to an externally-managed PotteryGlaze resource. Should be in the format "projects/{{projectID}}/glazes/{{glazeID}}".'
              accountRef:
                type: object
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  external:
                    type: string
                    description: 'Allowed value: The `email` field of an `IAMServiceAccount` resource.'
              topicRef:
                type: object
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  external:
                    type: string
                    description: 'Allowed value: The Google Cloud resource name of a `PubSubLiteTopic` resource (format: `projects/{{project}}/topics/{{name}}`).'
              ownerRef:
                type: object
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  kind: {type: string, description: What owns the kiln. Defaults to Project.}
                  external:
                    type: string
                    description: 'The `projectID` field of a project, when not managed by Config Connector.'
              mysteryRef:
                type: object
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  external:
                    type: string
                    description: 'Something else.'
              heat:
                type: object
                properties:
                  gaugeRef:
                    type: object
                    oneOf: [{required: [name]}, {required: [external]}]
                    properties:
                      name: {type: string}
                      namespace: {type: string}
                      external:
                        type: string
                        description: 'The external name of the referenced resource'
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
