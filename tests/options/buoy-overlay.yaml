# For the CRD that kube-derive makes in tests/options/derived.rs.
apiVersion: crdc/v1
kind: Overlay
crd: buoys.example.com
fields:
  spec.bay: {x-crdc-immutable: true}
