FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src

# The build's own tools are pinned too, and stay out of the image.
COPY requirements-build.lock ./
RUN python -m venv /opt/build \
 && /opt/build/bin/pip install --require-hashes --only-binary :all: -r requirements-build.lock

# pip compiles bytecode as it installs. With a read-only root, Python couldn't cache it later.
COPY requirements.lock ./
RUN python -m venv --without-pip /opt/gangkeeper \
 && /opt/build/bin/pip --python /opt/gangkeeper install --require-hashes --only-binary :all: -r requirements.lock

COPY pyproject.toml README.md LICENSE ./
COPY webhook webhook
RUN /opt/build/bin/pip wheel --no-index --no-deps --no-build-isolation . \
 && /opt/build/bin/pip --python /opt/gangkeeper install --no-index ./gangkeeper-*.whl

FROM python:3.11-slim
COPY --from=build /opt/gangkeeper /opt/gangkeeper
# Proves that both servers import, and compiles the standard modules they use: the base image has no bytecode.
RUN /opt/gangkeeper/bin/python -c "import uvloop, webhook.cli.serve, webhook.server.lifecycle, webhook.observer.lifecycle"

# A number, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
EXPOSE 8443 8080
# Exec form: the server is PID 1, and gets the SIGTERM that starts its drain.
ENTRYPOINT ["/opt/gangkeeper/bin/gangkeeper"]
CMD ["serve"]
