apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: httproutes.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: unapproved}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {kind: HTTPRoute, plural: httproutes}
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
              hostnames: {type: array, items: &string {type: string}}
              parentRefs:
                type: array
                items:
                  type: object
                  properties:
                    group: {type: string, default: gateway.networking.k8s.io}
                    kind: {type: string, default: Gateway}
                    name: *string
                    namespace: *string
                    sectionName: *string
                    port: {type: integer}
              backendRefs:
                type: array
                items:
                  type: object
                  properties:
                    group: {type: string, default: ""}
                    kind: {type: string, default: Service}
                    name: *string
                    namespace: *string
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mirrors.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Mirror, plural: mirrors}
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
              serviceRef:
                type: object
                properties: {name: {type: string}, namespace: {type: string}}
                x-crdc-reference:
                  permission: grant
                  to: [{group: "", kind: Service}]
