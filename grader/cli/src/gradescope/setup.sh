#!/usr/bin/env bash
# Gradescope runs this once, as root and online, when it builds the autograder's image.
set -euo pipefail
umask 022
source=$(cd "$(dirname "$0")" && pwd)
rust=$(dirname "$source")/rust

if ! command -v cc || ! command -v curl || [ ! -d /usr/share/zoneinfo ]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    ca-certificates curl gcc libc6-dev tzdata
fi

if [ ! -d "$rust/toolchain" ]; then
  curl --proto '=https' --tlsv1.2 --fail --silent --show-error https://sh.rustup.rs |
    RUSTUP_HOME=$rust/rustup CARGO_HOME=$rust/cargo \
      sh -s -- -y --no-modify-path --profile minimal --default-toolchain @RUST_VERSION@
  ln -s "$rust"/rustup/toolchains/* "$rust/toolchain"
fi

cd "$source/workspace"
PATH=$rust/toolchain/bin:$PATH \
  cargo build --release --locked --package queens-grader --bin queens-grader --target-dir target
mv target/release/queens-grader "$source/"
rm -r target
