# Kinds whose extensions stand in v1 alone, with other versions and subresources to write through.
# Every version has the same object.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: dams.river.example.com}
spec:
  group: river.example.com
  scope: Namespaced
  names: {kind: Dam, plural: dams}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      scale: {specReplicasPath: .spec.gates, statusReplicasPath: .status.gates}
    schema:
      openAPIV3Schema:
        type: object
        x-crdc-exempt-users: [engineer]
        properties:
          spec:
            type: object
            x-crdc-exclusive: [{fields: [earth, concrete]}]
            properties:
              gates: {type: integer, x-crdc-immutable: true}
              turbines: {type: integer, x-crdc-immutable: {action: warn}}
              site: {type: string, x-crdc-immutable: true}
              wall:
                type: object
                properties:
                  height: {type: integer, x-crdc-immutable: true}
              earth: {type: boolean}
              concrete: {type: boolean}
          status:
            type: object
            properties:
              id: {type: string, x-crdc-immutable: {forbid: [unset, change]}}
  # It keeps anything, has /status, and scales another field.
  - name: v1beta1
    served: true
    storage: false
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.turbines, statusReplicasPath: .status.turbines}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
  # It lacks the marked fields.
  - name: v1alpha1
    served: true
    storage: false
    schema:
      openAPIV3Schema: {type: object}
---
# Only a version without extensions has /scale, and the mark is on a parent of the replicas.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: weirs.river.example.com}
spec:
  group: river.example.com
  scope: Namespaced
  names: {kind: Weir, plural: weirs}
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
            x-crdc-exclusive: [{fields: [boards, automatic]}]
            properties:
              boards: {type: integer}
              automatic: {type: boolean}
              steps: {type: object, properties: {count: {type: integer}}, x-crdc-immutable: true}
  - name: v1beta1
    served: true
    storage: false
    subresources:
      scale: {specReplicasPath: .spec.steps.count, statusReplicasPath: .status.count}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
  - name: v1alpha1
    served: true
    storage: false
    subresources:
      scale: {specReplicasPath: .spec.boards, statusReplicasPath: .status.count}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
# A converter puts `old` before the name of each member of v1beta1's spec and status.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mills.river.example.com}
spec:
  group: river.example.com
  scope: Namespaced
  names: {kind: Mill, plural: mills}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {url: "https://converter.example.com"}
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
              wheels: {type: integer, x-crdc-immutable: true}
              site: {type: string, x-crdc-immutable: true}
              grain: {type: string, maxLength: 5}
          status:
            type: object
            properties:
              id: {type: string, x-crdc-immutable: {forbid: [unset, change]}}
  - name: v1beta1
    served: true
    storage: false
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.oldwheels, statusReplicasPath: .status.oldwheels}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
