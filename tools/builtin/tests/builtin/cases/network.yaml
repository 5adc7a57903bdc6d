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
