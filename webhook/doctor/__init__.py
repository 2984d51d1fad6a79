"""`gangkeeper doctor`: whether gangkeeper is in effect on a cluster, and if not, why.

`install` reads what is installed, `dry_run` has the API server call each webhook, and each of the other
modules checks one part of the webhook, or `watch`.
`examine` puts them in order.
"""
