apiVersion: core.cnrm.cloud.google.com/v1alpha1
kind: ServiceMapping
metadata: {name: pottery.cnrm.cloud.google.com}
spec:
  resources:
  - kind: PotteryKiln
    locationality: regional
    containers: [{type: project}]
    resourceReferences:
    - tfField: glaze
      key: glazeRef
      gvk: {group: pottery.cnrm.cloud.google.com, kind: PotteryGlaze}
      valueTemplate: projects/{{project}}/regions/{{region}}/glazes/{{value}}
    - tfField: heat
      types:
      - {key: gaugeRef, targetField: gauge_id, gvk: {group: pottery.cnrm.cloud.google.com, kind: PotteryGlaze}}
      - {key: degrees, jsonSchemaType: string}
    - {tfField: chimney, key: chimneyRef, gvk: {group: pottery.cnrm.cloud.google.com, kind: PotteryChimney}}
  - kind: PotteryKiln
    locationality: global
    resourceReferences:
    - tfField: glaze
      key: glazeRef
      gvk: {group: pottery.cnrm.cloud.google.com, kind: PotteryGlaze}
      valueTemplate: projects/{{project}}/global/glazes/{{value}}
  - kind: PotteryWheel
    containers: [{type: project}]
  - kind: PotteryPot
    resourceReferences:
    - {tfField: lid, key: lidRef, targetField: name, gvk: {group: pottery.cnrm.cloud.google.com, kind: PotteryPot}}
  - kind: PotteryGlaze
    iamConfig: {policyName: glaze_iam_policy}
    idTemplate: projects/{{project}}/glazes/{{glaze_id}}
    resourceID: {targetField: glaze_id}
    containers: [{type: project}]
    hierarchicalReferences: [{type: project, key: projectRef}]
---
apiVersion: core.cnrm.cloud.google.com/v1alpha1
kind: ServiceMapping
metadata: {name: resourcemanager.cnrm.cloud.google.com}
spec:
  resources:
  - kind: Folder
    containers: [{type: folder}, {type: organization}]
