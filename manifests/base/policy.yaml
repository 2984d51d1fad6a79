# gangkeeper's policy file. Every key is optional, and {} means the defaults. For example:
#
# rules: {queue-not-found: warn}
# mutations: {scheduler-name: true}
{}
