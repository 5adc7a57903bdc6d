# ConfigMaps and Secrets.

core.v1.ConfigMap:
  metadata: &metadata {properties: {name: {format: dns-subdomain}, finalizers: {items: {format: finalizer}}}}
  binaryData: &data {keys: config-key}
  data: *data
core.v1.Secret:
  metadata: *metadata
  data: *data
  stringData: *data
  type: {x-crdc-immutable: true}
