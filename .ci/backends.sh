# shellcheck shell=bash
# The back ends: which a CPU should have, and which this one lacks.

# Fastest first: the name, the architecture, and the features that it needs, as Linux names them.
backend_table='avx512-gfni x86 avx512bw avx512vl bmi2 gfni
avx2-gfni x86 avx2 gfni
avx512-aes x86 avx512bw avx512vl bmi2 aes
avx2-vaes x86 avx2 vaes
avx2-aes x86 avx2 aes
ssse3-aes x86 ssse3 aes
ssse3 x86 ssse3
neon-aes aarch64 aes
neon aarch64
simd128 wasm32 simd128
portable any'

# backends ARCHITECTURE FEATURE...: prints the back ends of such a CPU.
backends() {
  local name architecture needs feature found=()
  while read -r name architecture needs; do
    [[ $architecture == "$1" || $architecture == any ]] || continue
    for feature in $needs; do
      [[ " ${*:2} " == *" $feature "* ]] || continue 2
    done
    found+=("$name")
  done <<<"$backend_table"
  echo "${found[*]}"
}

# optional_backends ARCHITECTURE: prints those that only some of its CPUs have.
optional_backends() {
  awk -v architecture="$1" '$2 == architecture && NF > 2 { print $1 }' <<<"$backend_table"
}

# has_code_for ARCHITECTURE BINARY: each optional back end has a function that names its token.
has_code_for() {
  local symbols name token
  symbols=$(nm --demangle "$2")
  for name in $(optional_backends "$1"); do
    token=$(sed -E 's/(^|-)(.)/\u\2/g' <<<"$name")
    grep -qw "$token" <<<"$symbols" || fail "no code for $token in $2"
  done
}

host_features=$(grep -m1 '^flags' /proc/cpuinfo)

# The tests and the probes fail unless they find exactly these.
EXPECTED_BACKENDS=$(backends x86 "$host_features")
export EXPECTED_BACKENDS

# No emulator runs GFNI, VAES or AVX-512 correctly, so a pass says less on a CPU without them.
warn_of_missing_backends() {
  local name missing=()
  for name in $(optional_backends x86); do
    [[ " $EXPECTED_BACKENDS " == *" $name "* ]] || missing+=("$name")
  done
  if ((${#missing[@]} > 0)); then
    echo "WARNING: THESE BACK ENDS DID NOT RUN, because this CPU lacks them: ${missing[*]}"
  else
    echo 'This CPU has every x86 back end.'
  fi
}
