"""Why the API server gave no answer. Each message is one line that can be shown as it is."""


class ApiError(Exception):
    pass


class NoCredentials(ApiError):
    """There is no usable service account or kubeconfig."""


class NotInstalled(ApiError):
    """The kind isn't served, which says nothing about any one object."""


class Forbidden(ApiError):
    pass


class Expired(ApiError):
    """The version that a watch or a paged list was following is gone. List again."""


class Unreachable(ApiError):
    """No connection, no answer in time, refused credentials, or an error on the server's side."""
