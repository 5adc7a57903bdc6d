plural: deployments
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: web, image: web}]}
creates:
- {}
- spec.replicas: -1
- spec.replicas: three
- spec.replicas: 1.5
- spec.selector: {}
- spec.selector: null
- spec.template.metadata.labels.app: shop
- spec.template.metadata.labels.tier: front
- spec.selector: {matchExpressions: [{key: app, operator: In, values: [web, shop]}]}
- spec.selector: {matchExpressions: [{key: app, operator: DoesNotExist}]}
- spec.template.spec.restartPolicy: Never
- spec.template.spec.activeDeadlineSeconds: 10
- spec.minReadySeconds: 600
- spec.strategy: {type: Recreate, rollingUpdate: {}}
- spec.strategy.rollingUpdate: {maxSurge: 0}
- spec.strategy.rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}
- spec.strategy.rollingUpdate: {maxSurge: 200%}
- spec.strategy.rollingUpdate: {maxUnavailable: 200%}
- spec.strategy.rollingUpdate: {maxSurge: "1"}
updates:
- spec.template.spec.containers[0].image: web:2
- spec.strategy: {type: Recreate}
- spec.selector.matchLabels.tier: front
  spec.template.metadata.labels.tier: front
- spec.selector.matchExpressions: []
---
plural: daemonsets
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: web, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: web, image: web}]}
creates:
- {}
- spec.updateStrategy.rollingUpdate: {maxSurge: 1}
- spec.updateStrategy.rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
- spec.updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: 0}}
---
plural: statefulsets
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: web, image: web, volumeMounts: [{name: data, mountPath: /data}]}]}
    volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
creates:
- {}
- metadata.name: web.shop
- spec.serviceName: Web
- spec.volumeClaimTemplates: []
- spec.volumeClaimTemplates[0].spec.accessModes: null
- spec.volumeClaimTemplates[0].metadata: null
- spec.template.spec.containers[0].name: Web
- spec.template.spec.containers[0].image: null
- spec.template.spec.containers: []
- spec.template.spec.restartPolicy: Never
- spec.template.spec.activeDeadlineSeconds: 5
- spec.template.metadata.annotations: {"a b": c}
- spec.updateStrategy: {type: OnDelete, rollingUpdate: {partition: 1}}
updates:
- spec.replicas: 2
- spec.serviceName: shop
- spec.podManagementPolicy: Parallel
- spec.podManagementPolicy: OrderedReady
- spec.volumeClaimTemplates[0].spec.resources.requests.storage: 2Gi
- spec.volumeClaimTemplates[0].spec.resources.requests.storage: 1024Mi
- spec.volumeClaimTemplates[0].kind: PersistentVolumeClaim
---
plural: replicationcontrollers
object:
  apiVersion: v1
  kind: ReplicationController
  metadata: {name: web, namespace: default}
  spec:
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: web, image: web}]}
creates:
- {}
- spec.selector: {app: shop}
- spec.template.metadata: null
---
plural: jobs
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: web, namespace: default}
  spec:
    template:
      spec: {restartPolicy: Never, containers: [{name: web, image: web}]}
creates:
- {}
- spec.template.spec.restartPolicy: null
- metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
- spec.selector: {matchLabels: {app: web}}
  spec.template.metadata.labels.app: web
- spec.selector: {matchLabels: {app: web}}
  spec.template.metadata.labels.app: web
  spec.manualSelector: true
- spec.template.metadata.labels.job-name: shop
- spec.completionMode: Indexed
- spec.completionMode: Indexed
  spec.parallelism: 2
- spec.backoffLimitPerIndex: 1
- spec.podFailurePolicy.rules: [{action: FailJob, onExitCodes: {operator: In, values: [1, 2]}}]
- spec.podFailurePolicy.rules: [{action: FailJob, onExitCodes: {operator: In, values: [2, 1]}}]
- spec.podFailurePolicy.rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]
updates:
- spec.parallelism: 2
  spec.completions: 1
- spec.completions: 2
- spec.template.spec.containers[0].image: web:2
- spec.template.spec.containers[0].imagePullPolicy: Always
- spec.template.spec.containers[0].imagePullPolicy: Never
- spec.template.spec.nodeSelector: {disk: ssd}
---
plural: jobs
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: waiting, namespace: default}
  spec:
    suspend: true
    template:
      spec: {restartPolicy: Never, containers: [{name: web, image: web}]}
updates:
- spec.template.spec.nodeSelector: {disk: ssd}
- spec.template.spec.containers[0].image: web:2
---
plural: cronjobs
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: web, namespace: default}
  spec:
    schedule: 0 3 * * *
    jobTemplate:
      spec:
        template:
          spec: {restartPolicy: Never, containers: [{name: web, image: web}]}
creates:
- {}
- metadata.name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
- spec.schedule: "*/5 1-3,22 ? JAN-mar Mon"
- spec.schedule: 0 3 * * 7
- spec.schedule: 0 0 3 * * *
- spec.schedule: "*/0 * * * *"
- spec.schedule: "@every 90m"
- spec.schedule: "@reboot"
- spec.schedule: TZ=UTC 0 3 * * *
- spec.timeZone: Europe/Paris
- spec.timeZone: Paris
- spec.jobTemplate.spec.manualSelector: true
---
plural: statefulsets
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: claiming, namespace: default}
  spec:
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
creates:
- {spec.template.spec.hostname: Not_A_Label, spec.template.spec.subdomain: a.b}
- spec.template.spec.volumes: [{name: data, persistentVolumeClaim: {}}]
- spec.template.spec.volumes: [{name: other, persistentVolumeClaim: {}}]
- spec.volumeClaimTemplates[0].metadata.name: da.ta
- spec.volumeClaimTemplates[0].metadata.labels: {not a key: a}
- spec.updateStrategy.rollingUpdate.maxUnavailable: 0
- metadata.name: a.b
updates:
- spec.revisionHistoryLimit: 2
- spec.ordinals.start: 2
- spec.serviceName: db
- spec.podManagementPolicy: Parallel
- spec.volumeClaimTemplates[0].spec.resources.requests.storage: 1024Mi
---
plural: deployments
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: rolling, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 1}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
creates:
- metadata.annotations: {deprecated.deployment.rollback.to: "-1"}
- spec.template.metadata.annotations.note: {repeat: [a, 262141]}
- spec.template.spec.overhead: {cats: 1}
- spec.template.metadata.annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}
  spec.template.spec.securityContext.appArmorProfile.type: RuntimeDefault
- {spec.template.spec.terminationGracePeriodSeconds: -1, "spec.template.spec.containers[0].lifecycle.preStop.sleep.seconds": 1}
updates:
- spec.strategy.type: Recreate
- spec.strategy: {type: Recreate}
---
plural: jobs
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: paused, namespace: default}
  spec:
    suspend: true
    completionMode: Indexed
    completions: 5
    template: {spec: {restartPolicy: Never, containers: [{name: work, image: work}]}}
creates:
- spec.parallelism: 100000
- spec.parallelism: 100001
- {spec.completions: 100001, spec.backoffLimitPerIndex: 1}
- {spec.completions: 100001, spec.backoffLimitPerIndex: 1, spec.maxFailedIndexes: 10000}
- {spec.completions: 100001, spec.backoffLimitPerIndex: 1, spec.maxFailedIndexes: 10001}
- spec.successPolicy.rules: [{succeededIndexes: "0,2-4", succeededCount: 4}]
- spec.successPolicy.rules: [{succeededIndexes: "0,2-4", succeededCount: 5}]
- spec.successPolicy.rules: [{succeededIndexes: "5"}]
- spec.successPolicy.rules: [{succeededIndexes: 1-1}]
- spec.successPolicy.rules: [{succeededCount: 6}]
- spec.managedBy: nobody
- spec.selector: {matchLabels: {job-name: paused}}
- spec.selector: {matchLabels: {job-name: other}}
- spec.selector: {matchExpressions: [{key: app, operator: Exists}]}
- spec.selector: {matchExpressions: [{key: app, operator: DoesNotExist}]}
updates:
- spec.template.metadata.annotations: {note: a}
- spec.template.metadata.labels.job-name: other
- spec.template.spec.affinity.nodeAffinity: {}
- spec.template.spec.affinity.podAffinity: {}
- spec.template.spec.containers[0].securityContext: {}
- spec.podFailurePolicy: {rules: []}
