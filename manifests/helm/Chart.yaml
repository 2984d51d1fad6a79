apiVersion: v2
name: gangkeeper
description: Checks gang-scheduled jobs at admission, and reports those that are stuck
type: application
version: 0.1.0
appVersion: 0.1.0
# matchConditions, which keep ordinary pods away from the webhook, are stable from 1.30.
kubeVersion: ">=1.30.0-0"
