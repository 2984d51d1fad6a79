"""The part of a file's text that is in memory. It moves on as objects are read."""

from collections.abc import Iterable

from webhook.files.problem import ReadError

# Ten times the largest request that an API server takes, and room for thousands of jobs.
MAX_AT_ONCE = 32 * 2**20
# libyaml reads ahead, and a syntax error is explained by the lines around it.
_MARGIN = 64 * 2**10


class Window:
    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self.text = ""
        self.first_line = 1
        self.position = 0
        """How much of `text` has been handed out."""
        self.is_last = False
        self._done = 0
        self.move_on()

    def release(self) -> None:
        """What has been handed out is no longer needed."""
        self._done = max(self.position - _MARGIN, 0)

    def move_on(self) -> bool:
        """Drops what was released and reads on. False if that can't bring more."""
        if self.is_last or (self.text and not self._done):
            return False
        self.first_line += self.text.count("\n", 0, self._done)
        parts = [self.text[self._done :]]
        self.text, self.position, self._done = "", self.position - self._done, 0
        size = len(parts[0])
        for piece in self._pieces:
            parts.append(piece)
            if (size := size + len(piece)) > MAX_AT_ONCE + _MARGIN:
                break
        else:
            self.is_last = True
        # Files that were joined with `cat` each bring their byte-order mark.
        self.text = "".join(parts).replace("\n\ufeff", "\n")
        return True

    def read(self, size: int = _MARGIN) -> str:
        """As of a file."""
        if self.position == len(self.text) and not self.move_on() and not self.is_last:
            raise ReadError(
                None,
                f"has a document past the limit of {MAX_AT_ONCE // 2**20} MiB. Only a List may be "
                "larger, if each item has its apiVersion and kind, and none has an anchor.",
            )
        piece = self.text[self.position : self.position + size]
        self.position += len(piece)
        return piece

    def put_back(self, text: str) -> None:
        """Makes `text`, which has no line break, the next thing to be read."""
        self.text = self.text[: self.position] + text + self.text[self.position :]

    def line_at(self, position: int) -> int:
        return self.first_line + self.text.count("\n", 0, position)
