apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: potteryglazes.pottery.cnrm.cloud.google.com}
spec:
  group: pottery.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: PotteryGlaze, plural: potteryglazes}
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
              projectRef:
                type: object
                oneOf: [{required: [name]}, {required: [external]}]
                properties:
                  name: {type: string}
                  namespace: {type: string}
                  external:
                    type: string
                    description: 'The `projectID` field of a project, when not managed by Config Connector.'
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
              observedState: {type: object, properties: {gaugeID: {type: string}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: folders.resourcemanager.cnrm.cloud.google.com}
spec:
  group: resourcemanager.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: Folder, plural: folders}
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
              displayName: {type: string}
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: iampolicymembers.iam.cnrm.cloud.google.com}
spec:
  group: iam.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: IAMPolicyMember, plural: iampolicymembers}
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
              role: {type: string}
              resourceRef:
                type: object
                required: [kind]
                properties: {apiVersion: {type: string}, kind: {type: string}, name: {type: string}, external: {type: string}}
              memberFrom:
                type: object
                properties:
                  serviceAccountRef: {type: object, properties: {name: {type: string}}}
                  logSinkRef: {type: object, properties: {name: {type: string}}}
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
