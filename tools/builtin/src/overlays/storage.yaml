# A pod's volumes, claims, persistent volumes and their classes.

core.v1.Volume:
  # With no source it is an emptyDir.
  .:
    x-crdc-exclusive:
    - fields: [
        awsElasticBlockStore, azureDisk, azureFile, cephfs, cinder, configMap, csi, downwardAPI, emptyDir, ephemeral, fc,
        flexVolume, flocker, gcePersistentDisk, gitRepo, glusterfs, hostPath, image, iscsi, nfs, persistentVolumeClaim,
        photonPersistentDisk, portworxVolume, projected, quobyte, rbd, scaleIO, secret, storageos, vsphereVolume]
  name: {required: true, format: dns-label}
core.v1.ConfigMapVolumeSource:
  name: &required {required: true}
  defaultMode: &default-mode {minimum: 0, maximum: 511}
core.v1.SecretVolumeSource:
  secretName: *required
  defaultMode: *default-mode
core.v1.KeyToPath:
  key: *required
  path: &file {required: true, format: file-path}
  mode: &mode {minimum: 0, maximum: 511}
core.v1.DownwardAPIVolumeSource:
  defaultMode: *default-mode
core.v1.DownwardAPIVolumeFile:
  .: {x-crdc-exclusive: [{fields: [fieldRef, resourceFieldRef], required: true}]}
  path: *file
  mode: *mode
  resourceFieldRef: {properties: {containerName: *required}}
core.v1.ProjectedVolumeSource:
  defaultMode: *default-mode
core.v1.VolumeProjection:
  .: {x-crdc-exclusive: [{fields: [secret, configMap, downwardAPI, serviceAccountToken]}]}
core.v1.ConfigMapProjection:
  name: *required
core.v1.SecretProjection:
  name: *required
core.v1.ServiceAccountTokenProjection:
  expirationSeconds: {minimum: 600, maximum: 4294967296}
  path: *file
core.v1.EmptyDirVolumeSource:
  sizeLimit: {minimum: 0}
core.v1.EphemeralVolumeSource:
  volumeClaimTemplate: *required
core.v1.PersistentVolumeClaimTemplate:
  metadata:
    properties:
      labels: {keys: qualified-name, values: {format: label-value}}
      annotations: {keys: annotation-key}
core.v1.HostPathVolumeSource:
  path: {required: true, format: path-without-parent}
core.v1.PersistentVolumeClaimVolumeSource:
  claimName: *required

# Drivers

core.v1.AWSElasticBlockStoreVolumeSource:
  volumeID: *required
  partition: &byte {minimum: 0, maximum: 255}
core.v1.AzureDiskVolumeSource: {diskName: *required, diskURI: *required}
core.v1.AzureFileVolumeSource: &azure-file {secretName: *required, shareName: *required}
core.v1.AzureFilePersistentVolumeSource: *azure-file
core.v1.CephFSVolumeSource: &ceph {monitors: *required}
core.v1.CephFSPersistentVolumeSource: *ceph
core.v1.CinderVolumeSource: &by-id {volumeID: *required}
core.v1.CinderPersistentVolumeSource: *by-id
core.v1.CSIVolumeSource:
  driver: &csi-driver {required: true, format: csi-driver}
  nodePublishSecretRef: {properties: {name: {required: true, format: dns-subdomain}}}
core.v1.CSIPersistentVolumeSource:
  driver: *csi-driver
  volumeHandle: *required
  controllerExpandSecretRef: &secret
    properties:
      name: {required: true, format: dns-subdomain}
      namespace: {required: true, format: dns-label}
  controllerPublishSecretRef: *secret
  nodeExpandSecretRef: *secret
  nodePublishSecretRef: *secret
core.v1.FCVolumeSource:
  .: {x-crdc-exclusive: [{fields: [targetWWNs, wwids], required: true}]}
core.v1.FlexVolumeSource: &flex {driver: *required}
core.v1.FlexPersistentVolumeSource: *flex
core.v1.FlockerVolumeSource:
  .: {x-crdc-exclusive: [{fields: [datasetName, datasetUUID], required: true}]}
core.v1.GCEPersistentDiskVolumeSource: {pdName: *required, partition: *byte}
core.v1.GitRepoVolumeSource:
  repository: *required
  directory: {format: relative-path}
core.v1.GlusterfsVolumeSource: &gluster {endpoints: *required, path: *required}
core.v1.GlusterfsPersistentVolumeSource: *gluster
core.v1.ISCSIVolumeSource: &iscsi {targetPortal: *required, iqn: *required, lun: *byte}
core.v1.ISCSIPersistentVolumeSource: *iscsi
core.v1.LocalVolumeSource:
  path: {required: true, format: path-without-parent}
core.v1.NFSVolumeSource:
  server: *required
  path: {required: true, format: absolute-path}
core.v1.PhotonPersistentDiskVolumeSource: {pdID: *required}
core.v1.PortworxVolumeSource: *by-id
core.v1.QuobyteVolumeSource: {registry: *required, volume: *required}
core.v1.RBDVolumeSource: &rbd {monitors: *required, image: *required}
core.v1.RBDPersistentVolumeSource: *rbd
core.v1.ScaleIOVolumeSource: &scale-io {gateway: *required, system: *required, volumeName: *required}
core.v1.ScaleIOPersistentVolumeSource: *scale-io
core.v1.StorageOSVolumeSource: &storage-os {volumeName: {required: true, format: dns-label}}
core.v1.StorageOSPersistentVolumeSource: *storage-os
core.v1.VsphereVirtualDiskVolumeSource: {volumePath: *required}

# Claims and volumes

core.v1.PersistentVolumeClaim:
  spec:
    properties:
      accessModes: &immutable {x-crdc-immutable: true}
      selector: *immutable
      volumeMode: *immutable
  status: {unchecked: true}
core.v1.PersistentVolumeClaimSpec:
  accessModes: *required
  dataSourceRef: {properties: {kind: *required, name: *required}}
  storageClassName: {format: dns-subdomain, mayBeEmpty: true}
  volumeAttributesClassName: {format: dns-subdomain, mayBeEmpty: true}

core.v1.PersistentVolume:
  metadata: &metadata {properties: {name: {format: dns-subdomain}, finalizers: {items: {format: finalizer}}}}
core.v1.PersistentVolumeSpec:
  .:
    x-crdc-exclusive:
    - required: true
      fields: [
        awsElasticBlockStore, azureDisk, azureFile, cephfs, cinder, csi, fc, flexVolume, flocker, gcePersistentDisk,
        glusterfs, hostPath, iscsi, local, nfs, photonPersistentDisk, portworxVolume, quobyte, rbd, scaleIO, storageos,
        vsphereVolume]
  accessModes: *required
  capacity: {required: true, maxItems: 1, values: {minimum: 1}}
  hostPath: *immutable
  local: *immutable
  nfs: *immutable
  csi: {properties: {driver: *immutable, volumeHandle: *immutable, volumeAttributes: *immutable}}
  storageClassName: {format: dns-subdomain, mayBeEmpty: true}
  volumeMode: {x-crdc-immutable: true}
core.v1.VolumeNodeAffinity:
  required: *required

storage.v1.StorageClass:
  metadata: *metadata
  parameters: *immutable
  provisioner: {required: true, format: annotation-key, x-crdc-immutable: true}
  reclaimPolicy: {enum: [Delete, Retain], x-crdc-immutable: true}
  volumeBindingMode: {x-crdc-immutable: true}
core.v1.TopologySelectorTerm:
  matchLabelExpressions: {uniqueBy: key}
core.v1.TopologySelectorLabelRequirement:
  key: {required: true, format: qualified-name}
  values: {required: true, uniqueItems: true}
storage.v1.CSIDriver:
  metadata: *metadata
storage.v1.CSIDriverSpec:
  attachRequired: {x-crdc-immutable: true}
  fsGroupPolicy: {enum: [File, None, ReadWriteOnceWithFSType]}
  volumeLifecycleModes: {items: {enum: [Ephemeral, Persistent]}}
storage.v1.VolumeAttributesClass:
  metadata: *metadata
  driverName: {required: true, format: csi-driver, x-crdc-immutable: true}
  parameters: {required: true, x-crdc-immutable: true}
