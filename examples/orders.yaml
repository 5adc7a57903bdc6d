apiVersion: accounts.example.com/v1
kind: Tenant
metadata:
  name: shop
spec:
  account: "204917"
  contact: shop@example.com
---
apiVersion: messaging.example.com/v1
kind: Topic
metadata:
  name: orders
  annotations:
    messaging.example.com/cluster: blue
spec:
  tenantRef: {name: shop}
  region: eu-west
  partitions: 12
  retention: 72h
  schemas:
  - {version: 1, encoding: json, deprecated: true}
  - {version: 2, encoding: protobuf}
# As in a dump from a cluster, so that `resolve` finds the topic ready.
status:
  conditions:
  - {type: Ready, status: "True", reason: Provisioned, message: "", lastTransitionTime: "2026-01-05T09:30:00Z"}
