apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tenants.accounts.example.com
spec:
  group: accounts.example.com
  scope: Cluster
  names: {kind: Tenant, plural: tenants}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A team that owns topics.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [account]
            properties:
              account:
                description: The number of the tenant's billing account.
                type: string
                pattern: ^[0-9]{6}$
                x-crdc-immutable: true
              contact:
                type: string
                format: email
