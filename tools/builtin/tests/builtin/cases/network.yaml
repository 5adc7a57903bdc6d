plural: services
object:
  apiVersion: v1
  kind: Service
  metadata: {name: web, namespace: default}
  spec: {ports: [{port: 80}]}
creates:
- {}
- metadata.name: 1st
- spec.ports: []
- spec: {clusterIP: None}
- spec: {clusterIP: None, type: NodePort, ports: [{port: 80}]}
- spec.clusterIP: none
- spec.clusterIPs: [10.0.0.9]
- spec.ports: [{port: 80}, {port: 81}]
- spec.ports: [{name: a, port: 80}, {name: b, port: 80}]
- spec.ports: [{name: a, port: 80}, {name: b, port: 80, protocol: UDP}]
- spec.ports[0].targetPort: "8080"
- spec.ports[0].targetPort: 0
- spec.ports[0].nodePort: 30080
- spec.ports[0].nodePort: 30080
  spec.type: NodePort
- spec.externalTrafficPolicy: Local
- spec.externalTrafficPolicy: Local
  spec.externalIPs: [192.0.2.1]
- spec.externalIPs: [127.0.0.1]
- spec.loadBalancerSourceRanges: [10.0.0.0/8]
- spec.loadBalancerSourceRanges: [" 10.0.0.1/8"]
  spec.type: LoadBalancer
- spec: {type: ExternalName, externalName: db.example.com.}
- spec: {type: ExternalName, externalName: "https://db.example.com"}
- spec: {type: ExternalName}
updates:
- spec.type: NodePort
- spec.clusterIP: ""
- spec.clusterIP: None
---
plural: services
object:
  apiVersion: v1
  kind: Service
  metadata: {name: fixed, namespace: default}
  spec: {type: NodePort, externalTrafficPolicy: Local, clusterIP: 10.0.0.77, ports: [{port: 80, nodePort: 30077}]}
updates:
- spec.type: ClusterIP
- spec.clusterIP: 10.0.0.78
- spec.type: ExternalName
  spec.externalName: db.example.com
---
plural: endpoints
object:
  apiVersion: v1
  kind: Endpoints
  metadata: {name: web, namespace: default}
  subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}]
creates:
- {}
- subsets[0].addresses[0].ip: 127.0.0.1
- subsets[0].addresses: []
---
plural: ingresses
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: web, namespace: default}
  spec:
    rules:
    - host: shop.example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
creates:
- {}
- spec.rules: []
- spec.rules[0].host: "*.example.com"
- spec.rules[0].host: "*"
- spec.rules[0].host: 192.0.2.1
- spec.rules[0].http.paths[0].pathType: null
- spec.rules[0].http.paths[0].path: shop
- spec.rules[0].http.paths[0].path: /a//b
- spec.rules[0].http.paths[0].path: null
  spec.rules[0].http.paths[0].pathType: ImplementationSpecific
- spec.rules[0].http.paths[0].backend.service.port.name: http
- spec.rules[0].http.paths[0].backend.service.port: null
- spec.tls: [{secretName: Shop}]
- spec.ingressClassName: a
  metadata.annotations: {kubernetes.io/ingress.class: b}
---
plural: networkpolicies
object:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: web, namespace: default}
  spec: {ingress: [{}]}
creates:
- {}
- spec.ingress[0].from: [{}]
- spec.ingress[0].from: [{podSelector: {}, namespaceSelector: {}}]
- spec.ingress[0].from: [{podSelector: {}, ipBlock: {cidr: 10.0.0.0/8}}]
- spec.ingress[0].from: [{ipBlock: {cidr: 10.0.0.1}}]
- spec.ingress[0].from: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]
- spec.ingress[0].from: [{ipBlock: {cidr: 10.0.0.0/8, except: [11.1.0.0/16]}}]
- spec.ingress[0].ports: [{port: 80, endPort: 90}]
- spec.ingress[0].ports: [{port: http, endPort: 90}]
---
plural: services
object:
  apiVersion: v1
  kind: Service
  metadata: {name: outer, namespace: default}
  spec:
    type: LoadBalancer
    clusterIP: 10.0.0.17
    externalTrafficPolicy: Local
    healthCheckNodePort: 30047
    loadBalancerClass: example.com/metal
    selector: {app: web}
    ports: [{name: web, port: 80, nodePort: 30048}]
creates:
- metadata.annotations: {service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: auto}
- metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.0/8, 10.1.0.0/16"}
- metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.0/8,"}
- spec: {ports: [{port: 80}]}
  metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: ""}
- spec.ports[1]: {name: quic, port: 80, protocol: UDP, nodePort: 30048}
- spec.ports[1]: {name: quic, port: 81, protocol: UDP, nodePort: 30048}
- {spec.clusterIPs: [10.0.0.17, 10.0.0.18], spec.ipFamilyPolicy: PreferDualStack}
- spec.clusterIPs: [10.0.0.17, "fd00::1"]
- spec.ipFamilies: [IPv6]
- spec.ipFamilies: [IPv4, IPv6]
- spec.trafficDistribution: PreferSameNode
- spec: {clusterIP: None, ipFamilies: [IPv4, IPv6]}
- spec: {clusterIP: None, clusterIPs: [None, 10.0.0.18]}
- spec: {type: ExternalName, externalName: example.com, ports: [{port: 80, nodePort: 70000}]}
- spec: {type: ExternalName, externalName: .}
updates:
- spec.loadBalancerClass: null
- spec.healthCheckNodePort: 30049
- spec.healthCheckNodePort: null
- spec.externalTrafficPolicy: Cluster
- spec.type: ClusterIP
- {spec.type: ClusterIP, "spec.ports[0].nodePort": 30049}
- {spec.type: ExternalName, spec.externalName: example.com}
- spec.clusterIP: 10.0.0.18
- spec.ipFamilies: [IPv6]
---
plural: endpointslices
object:
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: web, namespace: default}
  addressType: IPv4
  endpoints: [{addresses: [10.1.0.1], hints: {forZones: [{name: a}]}}]
  ports: [{port: 80}]
creates:
- {}
- endpoints[0].addresses: [127.0.0.1]
- endpoints[0].addresses: [010.1.0.1]
- endpoints[0].addresses: ["fd00::1"]
- {addressType: IPv6, "endpoints[0].addresses": ["fd00::1"]}
- {addressType: IPv6, "endpoints[0].addresses": ["FD00:0::1"]}
- addressType: IPv6
- {addressType: FQDN, "endpoints[0].addresses": [example.com.]}
- {addressType: FQDN, "endpoints[0].addresses": [example]}
- endpoints[0].deprecatedTopology: {not a key: a}
- endpoints[0].hints.forZones[1]: {name: a}
- endpoints[0].hints.forZones: {times: [{name: "z#"}, 9]}
- endpoints[0].hints.forNodes: [{name: One}]
- ports[1]: {port: 81}
- ports[0].port: 70000
updates:
- {addressType: FQDN, endpoints: []}
---
plural: ingressclasses
object:
  apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata: {name: web}
  spec: {controller: example.com/web, parameters: {kind: Settings, name: web}}
creates:
- spec.parameters.namespace: web
- spec.parameters.scope: Namespace
- {spec.parameters.scope: Namespace, spec.parameters.namespace: web}
updates:
- spec.controller: example.com/shop
---
plural: ipaddresses
object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: "fd00::1"}, spec: {parentRef: {resource: things, name: a}}}
creates:
- {}
- metadata.name: "fd00:0::1"
- spec.parentRef: null
- spec.parentRef.name: a/b
updates:
- spec.parentRef.name: b
---
plural: servicecidrs
object: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: more}, spec: {cidrs: [10.9.0.0/24]}}
creates:
- spec.cidrs: []
- spec.cidrs: [10.9.0.1/24]
- spec.cidrs: [10.9.0.0/24, 10.8.0.0/24]
updates:
- spec.cidrs: [10.9.0.0/24, "fd00::/112"]
- spec.cidrs: [10.8.0.0/24]
