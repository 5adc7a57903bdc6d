# References in the forms that crds/ at the root does not show.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: links.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Link, plural: links}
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
              tier: {type: string, default: free}
              alias: {type: string}
              parentRef:
                type: object
                properties: {name: {type: string}, external: {type: string}}
                x-crdc-reference:
                  to:
                  - {kind: Link, field: [spec.alias, metadata.name], template: "{{parent}}/{{value}}"}
              owners:
                type: object
                additionalProperties:
                  type: object
                  properties: {kind: {type: string}, name: {type: string}, namespace: {type: string}}
                  x-crdc-reference:
                    to:
                    - group: ""
                      kind: ConfigMap
                      when: self.spec.tier == 'paid'
                      template: teams/{{team}}/{{value}}
                      variables: {team: [data.team, "metadata.labels[example.com/team]"]}
                    - {group: apps, kind: Deployment, ready: {Available: true, ReplicaFailure: false}}
              passwordRef:
                type: object
                properties: &keyed {kind: {type: string}, name: {type: string}, key: {type: string}}
                x-crdc-reference:
                  key: key
                  to: [{group: "", kind: Secret}, {group: "", kind: ConfigMap}]
              urlRef:
                type: object
                properties: *keyed
                x-crdc-reference:
                  to:
                  - {kind: Link, template: "db://me:{{password}}@{{value}}"}
              certificate:
                type: string
                x-crdc-reference:
                  to: [{group: "", kind: Secret, field: "data[tls.crt]"}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pickers.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Picker, plural: pickers}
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
              home: &string {type: string}
              homeRef:
                type: object
                properties: {name: *string, optional: {type: boolean}}
                x-crdc-reference:
                  to: [{group: "", kind: ConfigMap}]
                  literal: home
                  besideLiteral: true
                  selector: homeSelector
                  optionalIf: {optional: true}
                  required: true
              homeSelector: &selector
                type: object
                properties:
                  matchControllerRef: {type: boolean}
                  matchLabels: {type: object, additionalProperties: *string}
                  matchExpressions:
                    type: array
                    items: {type: object, properties: {key: *string, operator: *string, values: {type: array, items: *string}}}
              peers: {type: array, items: *string}
              peerRefs:
                type: array
                items:
                  type: string
                  x-crdc-reference: {to: [{group: "", kind: ConfigMap}], literal: peers, selector: peerSelector}
              peerSelector: *selector
