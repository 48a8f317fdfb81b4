#!/usr/bin/env bash
# Fetches the lexicon packs' sources into a folder. Needs Debian 12's apt, and micromamba.
set -euo pipefail
mkdir -p "${1:?usage: tools/fetch_sources.sh FOLDER}"
cd "$1"

micromamba create -y -q -p "$PWD/conda" -c conda-forge --no-deps nltk_data=2022.05.27
ln -sfn conda/lib/nltk_data/corpora corpora

wikdict=(
    eng-bul eng-fin eng-ind eng-jpn eng-nor ell-eng fin-eng pol-eng
    deu-spa ell-spa fra-spa ita-spa nld-spa pol-spa por-spa swe-spa
    ell-por fin-por fra-por ita-por nld-por pol-por por-fra swe-por
)
packages=(scowl=2020.12.07-2)
# Not mythes-pt-pt, which is under the GPL alone.
for name in hunspell-es hunspell-pt-br hunspell-pt-pt mythes-es mythes-pt-br; do
    packages+=("$name=1:7.5.0-1")
done
for pair in "${wikdict[@]}"; do packages+=("dict-freedict-$pair=2022.12.07-2"); done
apt-get download "${packages[@]}"
for package in *.deb; do dpkg -x "$package" debian; done
