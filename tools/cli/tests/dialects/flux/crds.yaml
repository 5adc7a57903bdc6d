apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kustomizations.kustomize.toolkit.fluxcd.io}
spec:
  group: kustomize.toolkit.fluxcd.io
  scope: Namespaced
  names: {kind: Kustomization, plural: kustomizations}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            properties:
              sourceRef:
                type: object
                properties:
                  kind: {type: string, enum: [GitRepository, Bucket, HelmRepository]}
                  name: &string {type: string}
                  namespace: *string
              dependsOn:
                type: array
                items: &named {type: object, properties: {name: *string, namespace: *string}}
              secretRef: *named
