# A tag such as v1.2.3 publishes the image, the chart and the files of `make dist`, under this repository's name.
name: release

on:
  push:
    tags: ["v*"]

permissions: {}

env:
  REGISTRY: ghcr.io

jobs:
  dist:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    outputs:
      image: ${{ steps.names.outputs.image }}
      version: ${{ steps.names.outputs.version }}
    steps:
    - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1  # v7.0.1
      with:
        persist-credentials: false
    - name: Check the tag, and name the image
      id: names
      run: |
        version=$(make version)
        if [ "$GITHUB_REF_NAME" != "v$version" ]; then
          echo "::error::pyproject.toml has version $version, so the tag must be v$version."
          exit 1
        fi
        # A registry takes no capital letters.
        image=$(echo "$REGISTRY/$GITHUB_REPOSITORY" | tr '[:upper:]' '[:lower:]')
        printf 'version=%s\nimage=%s\n' "$version" "$image" >> "$GITHUB_OUTPUT"
    - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97  # v7.0.0
      with:
        python-version: "3.11"
    - run: make dist IMAGE="$IMAGE"
      env:
        IMAGE: ${{ steps.names.outputs.image }}
    - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f  # v7.0.0
      with:
        name: dist
        path: dist
        if-no-files-found: error

  ci:
    needs: dist
    permissions:
      contents: read
    uses: ./.github/workflows/ci.yaml

  image-and-chart:
    needs: [dist, ci]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    env:
      IMAGE: ${{ needs.dist.outputs.image }}
      VERSION: ${{ needs.dist.outputs.version }}
    steps:
    - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1  # v7.0.1
      with:
        persist-credentials: false
    - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c  # v8.0.1
      with:
        name: dist
        path: dist
    - uses: docker/setup-qemu-action@96fe6ef7f33517b61c61be40b68a1882f3264fb8  # v4.2.0
      with:
        platforms: arm64
    - uses: docker/setup-buildx-action@37fe631027851001ddb9b187196cc803df7f5f0e  # v4.3.0
    - name: Log in to the registry
      env:
        TOKEN: ${{ github.token }}
      run: |
        echo "$TOKEN" | docker login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin
        echo "$TOKEN" | helm registry login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin
    # The image goes first, so that nothing is published that names an image which isn't there.
    - name: Publish the image, with its SBOM and provenance
      run: |
        docker buildx build --push --tag "$IMAGE:$VERSION" \
          --platform linux/amd64,linux/arm64 --sbom=true --provenance=mode=max \
          --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
          --label "org.opencontainers.image.revision=$GITHUB_SHA" \
          --label "org.opencontainers.image.version=$VERSION" \
          --label org.opencontainers.image.licenses=Apache-2.0 .
    - name: Publish the chart
      run: helm push "dist/gangkeeper-$VERSION.tgz" "oci://$IMAGE/charts"

  files:
    needs: [dist, image-and-chart]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
    - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c  # v8.0.1
      with:
        name: dist
        path: dist
    - name: Publish the files
      env:
        GH_TOKEN: ${{ github.token }}
        IMAGE: ${{ needs.dist.outputs.image }}
        VERSION: ${{ needs.dist.outputs.version }}
      run: |
        gh release create "v$VERSION" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag \
          --title "gangkeeper $VERSION" --notes-file - <<NOTES
        The [changelog]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/v$VERSION/CHANGELOG.md) says what changed, and how to upgrade.

        - Image: \`$IMAGE:$VERSION\`
        - Chart: \`oci://$IMAGE/charts/gangkeeper\`
        NOTES
