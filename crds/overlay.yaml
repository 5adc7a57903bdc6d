# Adds to a CRD without editing it, as for one that someone else owns.
apiVersion: crdc/v1
kind: Overlay
crd: tenants.accounts.example.com
fields:
  spec.contact:
    maxLength: 254
    x-crdc-immutable: {forbid: [unset], action: warn, message: a tenant should keep a contact}
  metadata.labels[accounts.example.com/region]: {x-crdc-immutable: true}
