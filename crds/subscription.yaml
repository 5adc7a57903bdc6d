apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: subscriptions.messaging.example.com
spec:
  group: messaging.example.com
  scope: Namespaced
  names: {kind: Subscription, plural: subscriptions}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        description: Delivers a topic's messages to an endpoint.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [endpoint]
            x-kubernetes-validations:
            - rule: "!has(self.tokenSecret) || self.endpoint.startsWith('https://')"
              message: a token may be sent only over HTTPS
              fieldPath: .endpoint
            properties:
              topicRef:
                description: The topic to read.
                type: object
                properties: &reference
                  name: {type: string}
                  namespace: {type: string}
                x-crdc-immutable: true
                x-crdc-reference:
                  literal: topicPath
                  required: true
                  to: &topic
                  - kind: Topic
                    ready: Ready
                    template: accounts/{{tenant}}/{{region}}/topics/{{value}}
              topicPath:
                description: The full path of a topic that is not in this cluster.
                type: string
              endpoint:
                type: string
                maxLength: 2048
                x-kubernetes-validations:
                - rule: isURL(self)
                  message: must be a URL
              tokenSecret:
                description: The name of a Secret that holds a bearer token.
                type: string
                x-crdc-reference:
                  to:
                  - {group: "", kind: Secret}
              signingKeyRef:
                description: The entry of a Secret with which deliveries are signed.
                type: object
                required: [name, key]
                properties:
                  name: {type: string}
                  key: {type: string}
                x-crdc-reference:
                  key: key
                  to:
                  - {group: "", kind: Secret}
              routes:
                description: Sends the messages that match elsewhere.
                type: array
                maxItems: 16
                items:
                  type: object
                  required: [match]
                  properties:
                    match:
                      type: object
                      maxProperties: 8
                      additionalProperties: {type: string, maxLength: 256}
                    forwardRef:
                      type: object
                      properties: *reference
                      x-crdc-reference:
                        literal: forwardPath
                        aliases: [forward]
                        crossNamespace: false
                        to: *topic
                    forwardPath: {type: string}
                    forward:
                      description: The older name of `forwardPath`.
                      type: string
          status:
            type: object
            properties:
              topicPath:
                description: What `topicRef` resolved to.
                type: string
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type, status, reason, message, lastTransitionTime]
                  properties:
                    type: {type: string}
                    status: {type: string, enum: ["True", "False", Unknown]}
                    reason: {type: string}
                    message: {type: string}
                    lastTransitionTime: {type: string, format: date-time}
                    observedGeneration: {type: integer, format: int64}
