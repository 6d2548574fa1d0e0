# shellcheck shell=bash
# What the checks share. They need x86-64 Debian or a relative, and micromamba.

set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$root/target/ci
mkdir -p "$work"
# Most builds here happen once, so a cache of their parts would only cost time.
export CARGO_INCREMENTAL=0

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

# in_parallel COMMAND ITEM...: runs the command on each item, as many at once as there are cores.
# Each one's output is printed whole when it ends. A failure does not stop the others.
in_parallel() {
  local command=$1 logs item log failed count=0
  shift
  logs=$(mktemp --directory --tmpdir="$work")
  for item; do
    while (($(jobs -pr | wc -l) >= $(nproc))); do wait -n || true; done
    log=$logs/$((count += 1))
    # An item has failed until it says otherwise, so that one that is killed counts too.
    echo "$item" >"$log.failed"
    (
      start=$SECONDS
      # As the condition itself, the command would ignore its own errors.
      "$command" "$item" >"$log" 2>&1 &
      if wait $!; then rm "$log.failed"; fi
      printf '\n--- %s (%d s)\n%s\n' "$item" $((SECONDS - start)) "$(<"$log")"
    ) &
  done
  wait
  failed=$(find "$logs" -name '*.failed' -exec cat {} +)
  rm -r "$logs"
  [[ -z $failed ]] || fail "${failed//$'\n'/ }"
}

# run_parts COMMAND PART...: `in_parallel`, for a script that takes its parts as arguments. With
# LIST_PARTS set, the script only names them, so that `run` can put all parts in one queue.
run_parts() {
  if [[ -v LIST_PARTS ]]; then
    printf '%s\n' "${@:2}"
    exit
  elif (($# == 2)); then
    "$@"
  else
    in_parallel "$@"
  fi
}

# lock NAME: holds it until the subshell ends, since checks that run at once may want the same tool.
lock() {
  exec 9>"$work/$1.lock"
  flock 9
}

need_packages() (
  lock install
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    local as_root=()
    [[ $EUID == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends "$@" >/dev/null
  fi
)

# conda_package NAME=VERSION [OPTION...]: prints where it is installed.
conda_package() (
  lock install
  local prefix=$work/conda/${1/=/-}
  if [[ ! -e $prefix/installed ]]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
    touch "$prefix/installed"
  fi
  echo "$prefix"
)

# The newest Rust whose library's source conda-forge has. Other targets are checked with this one.
cross_rust=1.96.0

# cross_toolchain TARGET: prints where that Rust is, with a standard library for the target. The
# library is built from source, once, and installed as if it had been downloaded.
cross_toolchain() (
  local target=$1 crates=std,panic_abort,test rust library part
  local build=$work/standard-library/$target
  rust=$(conda_package {rust,rust-src,rust-std-x86_64-unknown-linux-gnu}=$cross_rust --no-deps)
  library=$rust/lib/rustlib/$target/lib
  lock "$target"
  if [[ ! -e $library/installed ]]; then
    [[ $target =~ linux|windows-gnu|wasm ]] || crates=core,alloc
    local with_rust=(env --unset RUSTC_WORKSPACE_WRAPPER --unset CARGO_TARGET_DIR
      "PATH=$rust/bin:$PATH" RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes)
    rm -rf "$build"
    mkdir -p "$library" "$build"
    echo '#![no_std]' >"$build/lib.rs"
    printf '[workspace]\n[package]\nname = "empty"\nedition = "2024"\n[lib]\npath = "lib.rs"\n' \
      >"$build/Cargo.toml"
    "${with_rust[@]}" cargo build --quiet --release "-Zbuild-std=$crates" --target "$target" \
      --manifest-path "$build/Cargo.toml" >&2
    cp "$build/target/$target"/release/deps/*.{rlib,rmeta} "$library"
    if [[ $target == *-windows-gnu ]]; then
      for part in rsbegin rsend; do
        "${with_rust[@]}" rustc --target "$target" --emit "obj=$library/$part.o" --cap-lints allow \
          "$rust/lib/rustlib/src/rust/library/rtstartup/$part.rs"
      done
    fi
    touch "$library/installed"
  fi
  echo "$rust"
)

# cargo_for TARGET SUBCOMMAND ARGUMENT...: cargo for another target.
cargo_for() (
  local target=$1 subcommand=$2 rust gnu
  shift 2
  case $target in
  *-linux-*)
    gnu=$(gnu_triple "$target")
    need_linux_tools "$target"
    export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$target")_LINKER=$gnu-gcc"
    ;;
  *-windows-gnu) need_packages gcc-mingw-w64-x86-64-win32 >&2 ;;
  esac
  rust=$(cross_toolchain "$target")
  PATH=$rust/bin:$PATH cargo "$subcommand" --quiet --ignore-rust-version --target "$target" "$@"
)

need_linux_tools() {
  need_packages qemu-user "gcc-$(gnu_triple "$1")" "libc6-dev-$(debian_architecture "$1")-cross" >&2
}

# under_wine PROGRAM ARGUMENT...
under_wine() {
  local stand_in=$work/wine/$windows/release
  export WINEPREFIX=$work/wine/prefix WINEPATH=$stand_in WINEDEBUG=-all
  need_packages wine wine64
  (
    lock wine
    cargo_for $windows build --release "${probes[@]}" --target-dir "$work/wine" --package wine-rng
    [[ -e $WINEPREFIX ]] || { wineboot --init && wineserver --wait; } >/dev/null 2>&1
  )
  wine "$@"
}

gnu_triple() {
  sed 's/-unknown//; s/^armv7/arm/; s/^i586/i686/' <<<"$1"
}

debian_architecture() {
  case $1 in
  aarch64-*) echo arm64 ;;
  armv7-*) echo armhf ;;
  i?86-*) echo i386 ;;
  powerpc64-*) echo ppc64 ;;
  esac
}

# shellcheck disable=SC2034 # The scripts that source this use it.
aarch64='aarch64-unknown-linux-gnu'
windows='x86_64-pc-windows-gnu'

# The tests that are run again in other kinds of build. The rest only show that other crates fit.
# shellcheck disable=SC2034 # The scripts that source this use it.
cipher_tests=(--test falcon --test ocb --test siv --test many --test mystrium --test rc6)

# This makes an unoptimised build quicker. The probes keep their debug information, because it makes
# frames as large as users get them.
# shellcheck disable=SC2034 # The scripts that source this use it.
no_debug_info=(--config profile.dev.debug=false)

# The probes are programs that use the crate from outside.
# shellcheck disable=SC2034 # The scripts that source this use it.
probes=(--locked --manifest-path "$root/.ci/probes/Cargo.toml")

# build_probe PROFILE NAME [TARGET]: prints the path of the program. Cargo locks its directory, so
# each target has its own.
build_probe() {
  local profile=$1 name=$2 target=${3:-} cargo=(cargo --quiet)
  [[ -z $target ]] || cargo=(cargo_for "$target")
  "${cargo[@]}" build --profile "$profile" "${probes[@]}" --target-dir "$work/build/${target:-host}" \
    --bin "$name" --message-format json-render-diagnostics | executables
}

# Picks the paths of the programs out of cargo's messages.
executables() {
  grep -oP '"executable":"\K[^"]+'
}

# copy_library DIRECTORY: copies the crate as its users build it, with no tests or examples.
copy_library() {
  rm -rf "$1"
  mkdir -p "$1"
  cp -r Cargo.lock src "$1"
  awk '/^\[/ { unwanted = /^\[\[|^\[workspace|dev-dependencies/ } !unwanted
    END { print "[workspace]" }' Cargo.toml >"$1/Cargo.toml"
}

# Prints the crate's features, one to a line.
features() {
  sed -n '/^\[features]/,/^\[/ s/^\([a-z0-9-]*\) = .*/\1/p' Cargo.toml
}

# shellcheck source=.ci/backends.sh
source .ci/backends.sh
