apiVersion: v2
name: gangkeeper
description: Checks gang-scheduled jobs at admission, and reports those that are stuck
type: application
version: 0.2.0
appVersion: 0.2.0
# matchConditions, which keep ordinary pods away from the webhook, are stable from 1.30.
kubeVersion: ">=1.30.0-0"
