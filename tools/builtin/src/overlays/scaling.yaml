# Autoscalers and disruption budgets.

autoscaling.v1.HorizontalPodAutoscaler:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
autoscaling.v1.HorizontalPodAutoscalerSpec:
  maxReplicas: &positive {required: true, minimum: 1}
  minReplicas: &fewest {minimum: 0}
  targetCPUUtilizationPercentage: {minimum: 1}
autoscaling.v1.CrossVersionObjectReference: &reference
  kind: {required: true, format: path-segment}
  name: {required: true, format: path-segment}

autoscaling.v2.HorizontalPodAutoscaler:
  metadata: *metadata
autoscaling.v2.HorizontalPodAutoscalerSpec:
  maxReplicas: *positive
  minReplicas: *fewest
autoscaling.v2.CrossVersionObjectReference: *reference
autoscaling.v2.MetricSpec:
  .: {x-crdc-exclusive: [{fields: [containerResource, external, object, pods, resource]}]}
  type: {required: true, enum: [ContainerResource, External, Object, Pods, Resource]}
autoscaling.v2.MetricIdentifier:
  name: {required: true, format: path-segment}
  selector: {unchecked: true}
autoscaling.v2.MetricTarget:
  averageUtilization: {minimum: 1}
  averageValue: {minimum: 1}
  type: {required: true, enum: [AverageValue, Utilization, Value]}
  value: {minimum: 1}
autoscaling.v2.ResourceMetricSource:
  name: {required: true}
  target: &usage {x-crdc-exclusive: [{fields: [averageUtilization, averageValue], required: true}]}
autoscaling.v2.ContainerResourceMetricSource:
  container: {required: true, format: dns-label}
  name: {required: true}
  target: *usage
autoscaling.v2.ExternalMetricSource:
  target: {x-crdc-exclusive: [{fields: [value, averageValue], required: true}]}
autoscaling.v2.PodsMetricSource:
  target: {properties: {averageValue: {required: true}}}
autoscaling.v2.HPAScalingRules:
  policies: {required: true}
  selectPolicy: {enum: [Disabled, Max, Min]}
  stabilizationWindowSeconds: {minimum: 0, maximum: 3600}
  tolerance: {minimum: 0}
autoscaling.v2.HPAScalingPolicy:
  periodSeconds: {required: true, minimum: 1, maximum: 1800}
  type: {required: true, enum: [Percent, Pods]}
  value: *positive

policy.v1.PodDisruptionBudgetSpec:
  .: {x-crdc-exclusive: [{fields: [minAvailable, maxUnavailable]}]}
  maxUnavailable: {format: percent-to-hundred}
  minAvailable: {format: percent-to-hundred}
