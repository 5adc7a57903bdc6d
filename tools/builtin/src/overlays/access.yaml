# RBAC, whose names need only fit in a URL, and service accounts.

core.v1.ServiceAccount:
  metadata: {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}

rbac.v1.Role:
  metadata: &metadata {properties: {finalizers: {items: {format: finalizer}}}}
rbac.v1.ClusterRole:
  metadata: *metadata
rbac.v1.AggregationRule:
  clusterRoleSelectors: {required: true}
rbac.v1.PolicyRule:
  verbs: {required: true}

rbac.v1.RoleBinding:
  metadata: *metadata
  roleRef: {x-crdc-immutable: true, properties: {kind: {enum: [ClusterRole, Role]}}}
rbac.v1.ClusterRoleBinding:
  metadata: *metadata
  roleRef: {x-crdc-immutable: true, properties: {kind: {enum: [ClusterRole]}}}
rbac.v1.RoleRef:
  apiGroup: {enum: [rbac.authorization.k8s.io]}
  kind: {required: true}
  name: {required: true, format: path-segment}
rbac.v1.Subject:
  kind: {required: true, enum: [Group, ServiceAccount, User]}
  name: {required: true}
