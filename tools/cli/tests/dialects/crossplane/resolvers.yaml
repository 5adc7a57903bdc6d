apiVersion: crdc/v1
kind: Resolvers
kinds:
  Pier.harbour.sea.example.com:
    bayIdRef: external-name
    craneRefs: external-name
    keeperArnRef: status.atProvider.arn
