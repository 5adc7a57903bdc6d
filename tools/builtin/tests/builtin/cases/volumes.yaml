plural: podtemplates
object:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: web, namespace: default}
  template:
    spec:
      containers: [{name: web, image: web}]
      volumes: [{name: data}]
creates:
- template.spec.volumes[0].azureDisk: {diskName: a, diskURI: "https://a"}
- template.spec.volumes[0].azureDisk: {diskName: a, diskURI: "https://a", kind: Managed}
- template.spec.volumes[0].azureDisk: {diskName: a, diskURI: /subscriptions/a, kind: Managed}
- template.spec.volumes[0].cinder: {volumeID: a, secretRef: {}}
- template.spec.volumes[0].fc: {targetWWNs: [a]}
- template.spec.volumes[0].fc: {targetWWNs: [a], lun: 0}
- template.spec.volumes[0].fc: {targetWWNs: [a], lun: 256}
- template.spec.volumes[0].fc: {wwids: [a], lun: 256}
- template.spec.volumes[0].flexVolume: {driver: a, options: {x.K8s.io/a: b}}
- template.spec.volumes[0].flexVolume: {driver: a, options: {xk8s.io/a: b}}
- template.spec.volumes[0].flocker: {datasetName: a/b}
- template.spec.volumes[0].iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:disk"}
- template.spec.volumes[0].iscsi: {targetPortal: a, iqn: iqn.2001-04.com.example}
- template.spec.volumes[0].iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a b"}
- template.spec.volumes[0].iscsi: {targetPortal: a, iqn: eui.0123456789ABCDEF}
- template.spec.volumes[0].iscsi: {targetPortal: a, iqn: naa.0123456789ABCDEF}
- template.spec.volumes[0].iscsi: {targetPortal: a, iqn: eui.0123456789ABCDEF, chapAuthSession: true}
- template.spec.volumes[0].iscsi: {iqn: eui.0123456789ABCDEF, initiatorName: eui.0123456789ABCDEF}
  template.spec.volumes[0].iscsi.targetPortal: {repeat: [a, 59]}
- template.spec.volumes[0].iscsi: {iqn: eui.0123456789ABCDEF, initiatorName: eui.0123456789ABCDEF}
  template.spec.volumes[0].iscsi.targetPortal: {repeat: [a, 60]}
- template.spec.volumes[0].quobyte: {registry: "a:1,[::1]:2", volume: a}
- template.spec.volumes[0].quobyte: {registry: "a:1,b", volume: a}
- template.spec.volumes[0].storageos: {volumeName: a, volumeNamespace: A}
- template.spec.volumes[0].projected: {sources: [{secret: {name: a, items: [{key: a, path: a}]}}, {serviceAccountToken: {path: a}}]}
- template.spec.volumes[0].projected: {sources: [{serviceAccountToken: {path: ../a}}]}
- template.spec.volumes[0].projected: {sources: [{clusterTrustBundle: {}}, {podCertificate: {}}]}
- template.spec.volumes[0].downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: web, resource: limits.cpu, divisor: 1Mi}}]}
- template.spec.volumes[0].downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: web, resource: limits.cpu, divisor: 1000m}}]}
- template.spec.volumes[0].downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: web, resource: limits.memory, divisor: 1024Ki}}]}
- template.spec.volumes[0].downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: web, resource: limits.memory, divisor: 1024}}]}
- template.spec.volumes[0].image: {pullPolicy: Sometimes}
  template.spec.containers[0].volumeMounts: [{name: data}]
---
plural: pods
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: default}
  spec:
    containers: [{name: web, image: web, volumeDevices: [{name: data, devicePath: /dev/data}]}]
    volumes:
    - {name: data, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
    - {name: cache, emptyDir: {}}
creates:
- {}
- spec.volumes[0].ephemeral.volumeClaimTemplate.metadata: {name: data}
- spec.volumes[0].ephemeral.volumeClaimTemplate.metadata: {labels: {app: web}}
- spec.volumes[0].ephemeral.volumeClaimTemplate.spec.dataSource: {kind: Secret, name: a}
- spec.volumes[1]: {name: again, persistentVolumeClaim: {claimName: web-data}}
- spec.volumes[1].name: data
- metadata.name: {repeat: [a, 248]}
- metadata.name: {repeat: [a, 249]}
- spec.containers[0].volumeMounts: [{name: data, mountPath: /data}]
- spec.containers[0].volumeMounts: [{name: cache, mountPath: /dev/data}]
- spec.containers[0].volumeDevices[1]: {name: data, devicePath: /dev/other}
- spec.hostUsers: false
