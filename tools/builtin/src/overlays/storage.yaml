# Claims, persistent volumes, their classes, and what CSI drivers keep.

core.v1.PersistentVolumeClaim:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
core.v1.PersistentVolumeClaimSpec:
  accessModes: &required {required: true}
  dataSource: {properties: {kind: *required, name: *required}}
  dataSourceRef: {properties: {kind: *required, name: *required, namespace: {format: dns-label, mayBeEmpty: true}}}
  storageClassName: {format: dns-subdomain, mayBeEmpty: true}
  volumeAttributesClassName: {format: dns-subdomain, mayBeEmpty: true, checkedSince: VolumeAttributesClasses}

core.v1.PersistentVolume:
  metadata: *metadata
  spec:
    properties:
      capacity: {required: true, maxItems: 1, values: {minimum: 1}}
      volumeAttributesClassName: {format: dns-subdomain, checkedSince: VolumeAttributesClasses}
core.v1.PersistentVolumeSpec:
  accessModes: *required
  storageClassName: {format: dns-subdomain}
core.v1.VolumeNodeAffinity:
  required: *required

storage.v1.StorageClass:
  metadata: *metadata
  parameters: &parameters {keys: not-empty, maxItems: 512, maxBytes: 262144, x-crdc-immutable: true}
  provisioner: &driver {required: true, format: annotation-key, x-crdc-immutable: true}
  reclaimPolicy: {enum: ["", Delete, Retain], x-crdc-immutable: true}
  volumeBindingMode: &immutable {x-crdc-immutable: true}
core.v1.TopologySelectorTerm:
  matchLabelExpressions: {uniqueBy: key}
core.v1.TopologySelectorLabelRequirement:
  key: {required: true, format: qualified-name}
  values: {required: true, uniqueItems: true}
storage.v1.VolumeAttributesClass:
  metadata: *metadata
  driverName: *driver
  parameters: {<<: *parameters, required: true}

storage.v1.CSIDriver:
  metadata: *metadata
storage.v1.CSIDriverSpec:
  attachRequired: *immutable
  fsGroupPolicy: {enum: [File, None, ReadWriteOnceWithFSType]}
  nodeAllocatableUpdatePeriodSeconds: {minimum: 10}
  volumeLifecycleModes: {x-crdc-immutable: true, items: {enum: [Ephemeral, Persistent]}}
storage.v1.TokenRequest:
  expirationSeconds: {minimum: 600, maximum: 4294967296}

storage.v1.CSINode:
  metadata: *metadata
storage.v1.CSINodeSpec:
  drivers: {uniqueBy: name}
storage.v1.CSINodeDriver:
  name: {required: true, format: csi-driver}
  nodeID: {required: true, maxLength: 256}
  topologyKeys: {uniqueItems: true, items: {format: qualified-name}}
storage.v1.VolumeNodeResources:
  count: {minimum: 0}

storage.v1.CSIStorageCapacity:
  metadata: *metadata
  capacity: {minimum: 0}
  nodeTopology: *immutable
  storageClassName: {required: true, format: dns-subdomain, x-crdc-immutable: true}

storage.v1.VolumeAttachment:
  metadata: *metadata
  spec: {x-crdc-immutable: true, ratchets: true}
storage.v1.VolumeAttachmentSpec:
  attacher: {required: true, format: csi-driver}
  nodeName: {required: true, format: dns-subdomain}
storage.v1.VolumeAttachmentSource:
  .: {x-crdc-exclusive: [{fields: [persistentVolumeName, inlineVolumeSpec], required: true}]}
  inlineVolumeSpec:
    properties:
      csi: *required
      persistentVolumeReclaimPolicy: {enum: [Retain]}
      volumeMode: {enum: [Filesystem]}
  persistentVolumeName: {format: dns-subdomain}
