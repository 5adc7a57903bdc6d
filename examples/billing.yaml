apiVersion: messaging.example.com/v1
kind: Subscription
metadata:
  name: billing
spec:
  topicRef: {name: orders}
  endpoint: https://billing.example.com/hooks/orders
  routes:
  - match: {currency: unknown}
    forwardPath: accounts/204917/eu-west/topics/manual-review
