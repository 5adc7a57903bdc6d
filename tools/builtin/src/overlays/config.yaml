# ConfigMaps and Secrets.

core.v1.ConfigMap:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
  binaryData: &data {keys: config-key}
  data: *data
core.v1.Secret:
  metadata: *metadata
  data: *data
  stringData: *data
  type: {x-crdc-immutable: true}
