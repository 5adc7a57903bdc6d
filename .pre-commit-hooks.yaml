- id: crdc-validate
  name: crdc validate
  description: Checks Kubernetes manifests as kube-apiserver would.
  entry: integrations/crdc validate --output=text
  language: script
  files: (\.(ya?ml|json)|(^|/)(crdc\.toml|Kustomization))$
  # A change to a CRD or a base can break a file that was not touched.
  pass_filenames: false

- id: crdc-check
  name: crdc check
  description: Says whether Kubernetes installs the CRDs.
  entry: integrations/crdc check
  language: script
  files: (\.(ya?ml|json)|(^|/)crdc\.toml)$
  pass_filenames: false
