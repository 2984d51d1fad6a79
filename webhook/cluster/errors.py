"""Why the API server gave no answer. Each message is one line that can be shown as it is."""


class ApiError(Exception):
    def __init__(self, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """The seconds for which the API server asked not to be asked again."""


class NoCredentials(ApiError):
    """There is no usable service account or kubeconfig."""


class NotInstalled(ApiError):
    """The kind isn't served, which says nothing about any one object."""


class Forbidden(ApiError):
    pass


class Conflict(ApiError):
    """Someone else has created or changed the object first."""


class Expired(ApiError):
    """The version that a watch or a paged list was following is gone. List again."""

    resume_at = ""
    """For a paged list: where it can go on, as of a later moment."""


class Unreachable(ApiError):
    """No connection, no answer in time, refused credentials, or an error on the server's side."""


class Unreadable(Unreachable):
    """The API server answers, but can't read this custom kind from its storage. Other kinds may be fine."""


class ConversionFailed(Unreadable):
    """The conversion webhook of the kind's CRD is down."""
