# Kueue 0.17, from v1beta1 to v1beta2. An entry applies to each of the CRDs that has its fields.
apiVersion: crdc/v1
kind: Conversion
crd:
- clusterqueues.kueue.x-k8s.io
- cohorts.kueue.x-k8s.io
- localqueues.kueue.x-k8s.io
- multikueueclusters.kueue.x-k8s.io
- workloads.kueue.x-k8s.io
from: v1beta1
to: v1beta2
fields:
# Kueue's converter writes a quantity as a string, and an absent amount of usage as zero.
- {from: "**.fairSharing.weight", to: "**.fairSharing.weight", up: "string(self)", down: self}
- {from: "**.total", to: "**.total"}
- {to: "**.total", up: "'0'"}
- {from: "**.borrowed", to: "**.borrowed"}
- {to: "**.borrowed", up: "'0'"}

# ClusterQueue and Cohort
- {from: spec.cohort, to: spec.cohortName}
- from: spec.admissionChecks
  to: spec.admissionChecksStrategy
  up: "self.size() > 0 ? optional.of({'admissionChecks': self.map(name, {'name': name})}) : optional.none()"
- {from: spec.admissionChecksStrategy, to: spec.admissionChecksStrategy}
- {from: "**.whenCanBorrow", to: "**.whenCanBorrow", values: {MayStopSearch: MayStopSearch, Borrow: MayStopSearch}}
- {from: "**.whenCanPreempt", to: "**.whenCanPreempt", values: {MayStopSearch: MayStopSearch, Preempt: MayStopSearch}}
- {from: "**.admissionFairSharingStatus"}
- {from: status.pendingWorkloadsStatus}

# LocalQueue
- {from: status.flavorUsage, to: status.flavorsUsage}
- {from: status.flavors}

# MultiKueueCluster
- {from: spec.kubeConfig, to: spec.clusterSource.kubeConfig}
- {from: spec.clusterProfileRef, to: spec.clusterSource.clusterProfileRef}

# Workload
- to: spec.priorityClassRef
  up: >-
    {'kueue.x-k8s.io/workloadpriorityclass': 'WorkloadPriorityClass', 'scheduling.k8s.io/priorityclass': 'PriorityClass'}
    [?self.priorityClassSource]
    .optMap(kind, {'group': self.priorityClassSource.split('/')[0], 'kind': kind, ?'name': self.?priorityClassName})
- {from: spec.priorityClassName, down: self.priorityClassRef.name}
- {from: spec.priorityClassSource, down: "self.priorityClassRef.group + '/' + self.priorityClassRef.kind.lowerAscii()"}
- {from: status.accumulatedPastExexcutionTimeSeconds, to: status.accumulatedPastExecutionTimeSeconds}
- {to: "**.podsetSliceRequiredTopologyConstraints"}
- {to: "**.preemptionGates"}
# A table of domains becomes one slice of columns. Kueue also factors out common prefixes, which means the same.
- to: "**.topologyAssignment.slices"
  up: >-
    self.domains.size() == 0 ? [] : [{
      'domainCount': self.domains.size(),
      'podCounts': self.domains.all(domain, domain.count == self.domains[0].count)
        ? dyn({'universal': self.domains[0].count})
        : dyn({'individual': self.domains.map(domain, domain.count)}),
      'valuesPerLevel': self.levels.transformList(level, _, self.domains.map(domain, domain.values[level])).map(values,
        values.all(value, value == values[0]) ? dyn({'universal': values[0]}) : dyn({'individual': {'roots': values}}))
    }]
- from: "**.topologyAssignment.domains"
  down: >-
    self.slices.map(slice, lists.range(slice.domainCount).map(row, {
      'count': has(slice.podCounts.universal) ? slice.podCounts.universal : slice.podCounts.individual[row],
      'values': slice.valuesPerLevel.map(level, has(level.universal) ? level.universal :
        level.individual.?prefix.orValue('') + level.individual.roots[row] + level.individual.?suffix.orValue(''))
    })).flatten()
