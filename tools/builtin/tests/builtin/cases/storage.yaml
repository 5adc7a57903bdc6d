# With a UID an object stands for a stored one, and not for an earlier manifest.
plural: storageclasses
object:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: growing, uid: 5d3a2f0e-0000-4000-8000-000000000000}
  provisioner: example.com/Disk
  allowVolumeExpansion: true
  allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a, b]}]}]
creates:
- parameters: {"": a}
- parameters.size: {repeat: [a, 262140]}
- parameters.size: {repeat: [a, 262141]}
- reclaimPolicy: ""
- allowedTopologies[1]: {matchLabelExpressions: [{key: zone, values: [b, a]}]}
- allowedTopologies[1]: {matchLabelExpressions: [{key: zone, values: [a]}]}
- allowedTopologies[1]: {}
updates:
- allowedTopologies: []
- parameters: {}
- volumeBindingMode: WaitForFirstConsumer
---
plural: persistentvolumeclaims
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: pending, namespace: default, uid: 5d3a2f0e-0000-4000-8000-000000000000}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
creates:
- spec.dataSource: {kind: Secret, name: a}
- spec.dataSource: {kind: PersistentVolumeClaim}
- spec.dataSourceRef: {kind: Secret, name: a}
- spec.dataSourceRef: {kind: Secret, name: a, namespace: other}
- spec.dataSourceRef: {apiGroup: Example.com, kind: Backup, name: a}
- spec.dataSourceRef: {apiGroup: example.com, kind: Backup, name: a}
- {spec.dataSource: {kind: PersistentVolumeClaim, name: a}, spec.dataSourceRef: {kind: PersistentVolumeClaim, name: b}}
- spec.volumeAttributesClassName: Fast
- spec.volumeAttributesClassName: ""
updates:
- spec.resources.requests.storage: 2048Mi
- spec.resources.requests.storage: 1Gi
- spec.storageClassName: growing
- spec.volumeName: disk
- spec.volumeAttributesClassName: fast
- spec.dataSource: {kind: PersistentVolumeClaim, name: a}
- metadata.annotations: {volume.beta.kubernetes.io/storage-class: growing}
---
plural: persistentvolumeclaims
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: annotated, namespace: default, annotations: {volume.beta.kubernetes.io/storage-class: growing}}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
updates:
- spec.storageClassName: growing
- {spec.storageClassName: growing, metadata.annotations: {}}
- spec.storageClassName: other
- metadata.annotations: {}
---
plural: persistentvolumeclaims
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: bound, namespace: default}
  spec:
    {accessModes: [ReadWriteOnce], resources: {requests: {storage: 3Gi}}, storageClassName: growing, volumeName: disk, volumeAttributesClassName: slow}
  status: {phase: Bound, capacity: {storage: 1Gi}, currentVolumeAttributesClassName: slow}
updates:
- spec.resources.requests.storage: 4Gi
- spec.resources.requests.storage: 2Gi
- spec.resources.requests.storage: 1Gi
- spec.resources.requests.cpu: 1
- spec.resources.limits: {storage: 9Gi}
- spec.storageClassName: null
- spec.volumeName: null
- spec.volumeAttributesClassName: fast
- spec.volumeAttributesClassName: ""
- spec.selector: {}
---
plural: persistentvolumes
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: zonal}
  spec:
    accessModes: [ReadWriteOnce]
    capacity: {storage: 1Gi}
    csi: {driver: disk.example.com, volumeHandle: a}
    volumeAttributesClassName: slow
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: In, values: [linux]}]}]}}
creates:
- spec.volumeAttributesClassName: ""
- {spec.csi: null, spec.nfs: {server: a, path: /}}
- {spec.csi: null, spec.volumeAttributesClassName: null, spec.hostPath: {path: /.}, spec.persistentVolumeReclaimPolicy: Recycle}
- {spec.csi: null, spec.volumeAttributesClassName: null, spec.hostPath: {path: /a}, spec.persistentVolumeReclaimPolicy: Recycle}
- {spec.csi: null, spec.volumeAttributesClassName: null, spec.hostPath: {path: /a}, spec.flexVolume: {driver: a}}
- spec.flexVolume: {driver: a}
- {spec.csi: null, spec.volumeAttributesClassName: null, spec.cinder: {volumeID: a, secretRef: {name: a}}}
- {spec.csi: null, spec.volumeAttributesClassName: null, spec.glusterfs: {endpoints: a, path: a, endpointsNamespace: ""}}
- {spec.csi: null, spec.volumeAttributesClassName: null, spec.azureFile: {secretName: a, shareName: a, secretNamespace: ""}}
updates:
- spec.capacity.storage: 2Gi
- spec.csi.fsType: xfs
- spec.csi.controllerExpandSecretRef: {name: a, namespace: a}
- spec.csi.nodeExpandSecretRef: {name: a, namespace: a}
- spec.volumeAttributesClassName: null
- spec.volumeMode: Block
- spec.nodeAffinity: null
- spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key: kubernetes.io/os
- spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].values: [windows]
---
plural: volumeattributesclasses
object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: fast}, driverName: example.com/disk, parameters: {iops: "9"}}
creates:
- {}
- parameters: {}
updates:
- parameters.iops: "10"
---
plural: csidrivers
object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disk.example.com}, spec: {tokenRequests: [{audience: ""}]}}
creates:
- spec.tokenRequests[1]: {}
- spec.tokenRequests[1]: {audience: a, expirationSeconds: 600}
- spec.tokenRequests[0].expirationSeconds: 599
- spec.nodeAllocatableUpdatePeriodSeconds: 1
updates:
- spec.podInfoOnMount: true
- spec.attachRequired: false
- spec.volumeLifecycleModes: [Ephemeral]
---
plural: csinodes
object:
  apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata: {name: one}
  spec: {drivers: [{name: disk.example.com, nodeID: a, topologyKeys: [zone], allocatable: {count: 1}}]}
creates:
- spec.drivers[0].nodeID: {repeat: [a, 256]}
- spec.drivers[0].nodeID: {repeat: [a, 257]}
- spec.drivers[0].topologyKeys: [zone, zone]
- spec.drivers[0].allocatable.count: -1
- spec.drivers[1]: {name: disk.example.com, nodeID: b}
updates:
- spec.drivers: [{name: other.example.com, nodeID: b}]
- spec.drivers[0].nodeID: b
- spec.drivers[0].allocatable.count: 2
---
plural: csistoragecapacities
object: {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: a, namespace: default}, storageClassName: growing, capacity: 1Gi}
creates:
- capacity: -1
- maximumVolumeSize: -1
- storageClassName: null
updates:
- capacity: 2Gi
- nodeTopology: {}
- storageClassName: other
---
plural: volumeattachments
object:
  apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata: {name: a}
  spec: {attacher: disk.example.com, nodeName: one, source: {inlineVolumeSpec: {accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a}}}}
creates:
- {}
- spec.attacher: example.com/disk
- spec.source: {}
- spec.source: {persistentVolumeName: disk}
- spec.source.persistentVolumeName: disk
- spec.source.inlineVolumeSpec.capacity: {storage: 1Gi}
- spec.source.inlineVolumeSpec.storageClassName: growing
- spec.source.inlineVolumeSpec.volumeMode: Block
updates:
- spec.nodeName: two
statuses:
- status.attachError.message: {repeat: [a, 1025]}
