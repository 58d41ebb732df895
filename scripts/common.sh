# What the shell scripts share. Source it from the top of the checkout.

node_version=26.10.0
# Outside the checkout, because a binary that is linked to the packaged V8 needs it for good.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tinynode
conda_node=$cache/node-$node_version

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }
have() { command -v "$1" >/dev/null; }

find_conda() {
  command -v micromamba || command -v mamba || command -v conda
}

# conda-forge's Node is both the reference for the tests and a V8 in a shared library.
install_conda_node() {
  [ -e "$conda_node/.complete" ] && return
  say "Installing conda-forge's Node $node_version into $conda_node"
  rm -rf "$conda_node"
  "$(find_conda)" create --quiet --yes --prefix "$conda_node" --override-channels --channel conda-forge \
    "nodejs=$node_version" >&2
  touch "$conda_node/.complete"
}
