# A pod's volumes, and the sources that persistent volumes share with them.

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
  .: {x-crdc-exclusive: [{fields: [secret, configMap, downwardAPI, serviceAccountToken, clusterTrustBundle, podCertificate]}]}
core.v1.ConfigMapProjection:
  name: *required
core.v1.SecretProjection:
  name: *required
core.v1.ServiceAccountTokenProjection:
  expirationSeconds: {minimum: 600, maximum: 4294967296}
  path: {required: true, format: file-path, legacy: TokenPaths}
core.v1.ClusterTrustBundleProjection:
  .: {x-crdc-exclusive: [{fields: [name, signerName], required: true}, {fields: [name, labelSelector]}]}
  name: {format: not-empty}
  path: *file
  signerName: {format: signer-name}
core.v1.PodCertificateProjection:
  certificateChainPath: {format: file-path}
  credentialBundlePath: {format: file-path}
  keyPath: {format: file-path}
  keyType: {required: true, enum: [ECDSAP256, ECDSAP384, ECDSAP521, ED25519, RSA3072, RSA4096]}
  maxExpirationSeconds: {minimum: 3600, maximum: 7862400}
  signerName: {required: true, format: signer-name}
core.v1.ImageVolumeSource:
  pullPolicy: *required
core.v1.EmptyDirVolumeSource:
  sizeLimit: {minimum: 0}
core.v1.EphemeralVolumeSource:
  volumeClaimTemplate: *required
core.v1.PersistentVolumeClaimTemplate:
  metadata:
    properties:
      labels: {keys: qualified-name, values: {format: label-value}}
      annotations: {keys: annotation-key, maxBytes: 262144}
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
core.v1.AzureFilePersistentVolumeSource: {<<: *azure-file, secretNamespace: {format: not-empty}}
core.v1.CephFSVolumeSource: &ceph {monitors: *required}
core.v1.CephFSPersistentVolumeSource: *ceph
core.v1.CinderVolumeSource:
  secretRef: &local-secret {properties: {name: *required}}
  volumeID: *required
core.v1.CinderPersistentVolumeSource:
  secretRef: &any-secret {properties: {name: *required, namespace: *required}}
  volumeID: *required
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
core.v1.FlexVolumeSource: &flex {driver: *required, options: {keys: flex-option}}
core.v1.FlexPersistentVolumeSource: *flex
core.v1.FlockerVolumeSource:
  .: {x-crdc-exclusive: [{fields: [datasetName, datasetUUID], required: true}]}
core.v1.GCEPersistentDiskVolumeSource: {pdName: *required, partition: *byte}
core.v1.GitRepoVolumeSource:
  repository: *required
  directory: {format: relative-path}
core.v1.GlusterfsVolumeSource: &gluster {endpoints: *required, path: *required}
core.v1.GlusterfsPersistentVolumeSource: {<<: *gluster, endpointsNamespace: {format: dns-label}}
core.v1.ISCSIVolumeSource: &iscsi
  initiatorName: {format: iscsi-name}
  iqn: {required: true, format: iscsi-name}
  lun: *byte
  targetPortal: *required
core.v1.ISCSIPersistentVolumeSource: {<<: *iscsi, secretRef: *local-secret}
core.v1.LocalVolumeSource:
  path: {required: true, format: path-without-parent}
core.v1.NFSVolumeSource:
  server: *required
  path: {required: true, format: absolute-path}
core.v1.PhotonPersistentDiskVolumeSource: {pdID: *required}
core.v1.PortworxVolumeSource: {volumeID: *required}
core.v1.QuobyteVolumeSource: {registry: {required: true, format: host-ports}, tenant: {maxLength: 64}, volume: *required}
core.v1.RBDVolumeSource: &rbd {monitors: *required, image: *required}
core.v1.RBDPersistentVolumeSource: *rbd
core.v1.ScaleIOVolumeSource: &scale-io {gateway: *required, system: *required, volumeName: *required}
core.v1.ScaleIOPersistentVolumeSource: *scale-io
core.v1.StorageOSVolumeSource: &storage-os
  secretRef: *local-secret
  volumeName: {required: true, format: dns-label}
  volumeNamespace: {format: dns-label}
core.v1.StorageOSPersistentVolumeSource: {<<: *storage-os, secretRef: *any-secret}
core.v1.VsphereVirtualDiskVolumeSource: {volumePath: *required}
