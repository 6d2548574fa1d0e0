# shellcheck shell=bash
# What the checks share. They need x86-64 Debian or a relative, and micromamba.

set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$root/target/ci
mkdir -p "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# must_fail PATTERN COMMAND...: a control. The command has to fail, and for the reason given.
must_fail() {
  local pattern=$1 output
  shift
  if output=$("$@" 2>&1); then
    fail "the control passed: $*"
  fi
  grep -qE -- "$pattern" <<<"$output" || fail "the control failed without /$pattern/: $output"
  echo "control failed, as it must: /$pattern/"
}

need_packages() {
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    local as_root=()
    [[ $EUID == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends "$@" >/dev/null
  fi
}

# conda_package NAME=VERSION [OPTION...]: prints where it is installed.
conda_package() {
  local prefix=$work/conda/${1/=/-}
  if [[ ! -e $prefix/installed ]]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
    touch "$prefix/installed"
  fi
  echo "$prefix"
}

# cargo_for TARGET SUBCOMMAND ARGUMENT...: cargo for another target. Its standard library is built
# from source, so that no toolchain has to be downloaded.
cargo_for() (
  local target=$1 subcommand=$2 library=std,panic_abort source gnu
  shift 2
  case $target in
  *-none*) library=core ;;
  *-linux-*)
    gnu=$(gnu_triple "$target")
    need_packages qemu-user "gcc-$gnu" "libc6-dev-$(debian_architecture "$target")-cross" >&2
    export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$target")_LINKER=$gnu-gcc"
    ;;
  esac
  source=$(conda_package "rust-src=$(rustc --version | cut -d' ' -f2)" --no-deps)
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library \
    cargo "$subcommand" --quiet "-Zbuild-std=$library" --target "$target" "$@"
)

gnu_triple() {
  sed 's/-unknown//; s/^armv7/arm/' <<<"$1"
}

debian_architecture() {
  case $1 in
  aarch64-*) echo arm64 ;;
  armv7-*) echo armhf ;;
  i686-*) echo i386 ;;
  powerpc64-*) echo ppc64 ;;
  esac
}

# The probes are programs that use the crate from outside.
# shellcheck disable=SC2034 # The scripts that source this use it.
probes=(--locked --manifest-path "$root/.ci/probes/Cargo.toml" --target-dir "$work/build")

# Prints the back ends of this CPU, from the kernel's list of its features.
host_backends() {
  local flags backend needs flag found=()
  flags=$(grep -m1 '^flags' /proc/cpuinfo)
  while read -r backend needs; do
    for flag in $needs; do
      grep -qw "$flag" <<<"$flags" || continue 2
    done
    found+=("$backend")
  done <<'END'
avx512-gfni avx512bw avx512vl bmi2 gfni
avx2-gfni avx2 gfni
avx2-vaes avx2 vaes
avx2-aes avx2 aes
ssse3-aes ssse3 aes
portable
END
  echo "${found[*]}"
}

# The tests and the probes fail unless they find exactly these.
EXPECTED_BACKENDS=$(host_backends)
export EXPECTED_BACKENDS

# Prints the manifest of a view of the crate without the libraries that only the benchmarks and
# examples use. They are slow to build, and some do not build for other targets.
slim_manifest() {
  local view=$work/slim
  mkdir -p "$view"
  ln -sf "$root"/{src,tests,benches,examples,docs,README.md} "$view"
  grep -vE '^(adiantum|aes|chacha20|criterion|getrandom|plotters.*|xts-mode) =' Cargo.toml \
    >"$view/Cargo.toml"
  cp Cargo.lock "$view"
  echo "$view/Cargo.toml"
}
