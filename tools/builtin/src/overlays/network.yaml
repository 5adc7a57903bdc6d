# Services, their endpoints and addresses, ingresses and network policies.

core.v1.Service:
  metadata: {named: service-name, properties: {finalizers: {items: {format: finalizer}}}}
core.v1.ServiceSpec:
  clusterIPs: {maxItems: 2}
  externalIPs: {items: {format: ip}}
  healthCheckNodePort: {format: port}
  ipFamilies: {uniqueItems: true, items: {enum: [IPv4, IPv6]}}
  loadBalancerClass: {format: qualified-name}
  ports: {uniqueBy: name}
  selector: {keys: qualified-name, values: {format: label-value}}
core.v1.ServicePort:
  appProtocol: {format: qualified-name}
  name: {format: dns-label}
  port: &port {required: true, format: port}
  targetPort: {format: port}

core.v1.Endpoints:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
  subsets: {ratchets: true}
core.v1.EndpointAddress:
  hostname: {format: dns-label}
  ip: {required: true, format: ip}
  nodeName: {format: dns-subdomain}
core.v1.EndpointPort:
  appProtocol: {format: qualified-name}
  name: {format: dns-label}
  port: *port
discovery.v1.EndpointSlice:
  metadata: *metadata
  addressType: {required: true, x-crdc-immutable: true}
  endpoints: {maxItems: 1000, ratchets: true}
  ports: {maxItems: 20000, uniqueBy: name}
discovery.v1.Endpoint:
  addresses: {required: true, maxItems: 100}
  hostname: {format: dns-label}
  nodeName: {format: dns-subdomain}
discovery.v1.EndpointHints:
  forNodes: {maxItems: 8, uniqueBy: name}
  forZones: {maxItems: 8}
discovery.v1.ForNode:
  name: {required: true, format: dns-subdomain}
discovery.v1.ForZone:
  name: {format: label-value}
discovery.v1.EndpointPort:
  appProtocol: {format: qualified-name}
  name: {format: dns-label, mayBeEmpty: true}

networking.v1.Ingress:
  metadata: *metadata
networking.v1.IngressSpec:
  ingressClassName: {format: dns-subdomain}
networking.v1.IngressRule:
  host: {format: host}
networking.v1.IngressTLS:
  hosts: {items: {format: host}}
  secretName: {format: dns-subdomain, legacy: TlsSecretNames}
networking.v1.HTTPIngressRuleValue:
  paths: {required: true}
networking.v1.HTTPIngressPath:
  path: {format: absolute-path}
  pathType: {required: true}
networking.v1.IngressBackend:
  .: {x-crdc-exclusive: [{fields: [service, resource], required: true}]}
  resource: &local-object
    properties:
      apiGroup: {format: dns-subdomain}
      kind: {required: true, format: path-segment}
      name: {required: true, format: path-segment}
networking.v1.IngressServiceBackend:
  name: {required: true, format: service-name}
networking.v1.ServiceBackendPort:
  .: {x-crdc-exclusive: [{fields: [name, number], required: true}]}
  name: {format: port}
  number: {format: port}
networking.v1.IngressClass:
  metadata: *metadata
networking.v1.IngressClassSpec:
  controller: {required: true, format: domain-path, maxLength: 250, x-crdc-immutable: true}
  parameters: *local-object
networking.v1.IngressClassParametersReference:
  namespace: {format: dns-label}
  scope: {enum: [Cluster, Namespace]}

networking.v1.NetworkPolicy:
  metadata: *metadata
networking.v1.NetworkPolicySpec:
  policyTypes: {maxItems: 2}
networking.v1.NetworkPolicyPort:
  endPort: {format: port}
  port: {format: port}
networking.v1.NetworkPolicyPeer:
  .: {x-crdc-exclusive: [{fields: [podSelector, ipBlock]}, {fields: [namespaceSelector, ipBlock]}]}
networking.v1.IPBlock:
  cidr: {required: true, format: cidr}
  except: {items: {format: cidr}}

networking.v1.IPAddress:
  metadata: {named: canonical-ip, properties: {finalizers: {items: {format: finalizer}}}}
networking.v1.IPAddressSpec:
  parentRef: {required: true, x-crdc-immutable: true}
networking.v1.ParentReference:
  group: {format: dns-subdomain}
  name: {required: true, format: path-segment}
  namespace: {format: path-segment}
  resource: {required: true, format: path-segment}
networking.v1.ServiceCIDR:
  metadata: *metadata
networking.v1.ServiceCIDRSpec:
  cidrs: {required: true, maxItems: 2, ratchets: true, items: {format: canonical-cidr}}
