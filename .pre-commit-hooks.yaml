- id: gangkeeper-check
  name: gangkeeper check
  description: Refuse gang-scheduled Kubernetes jobs that can never run
  entry: gangkeeper check --skip-other-yaml
  language: python
  types: [yaml]
  # One process sees all the files, since they are each other's context.
  require_serial: true
