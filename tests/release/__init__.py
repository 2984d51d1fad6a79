"""`make dist`, and the tests of what a release is made of. Those in `slow` run in `make test-release`."""
